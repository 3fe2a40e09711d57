"""A seat's own drafts and notes, and the state of the table as a whole."""

import random
from typing import Any, ClassVar, Literal

from pydantic_core import to_json

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.files import parse
from zorome.core.model import Id, Name, Prose
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

DRAFT_LIMIT = 60_000


class SaveDraft(TableCommand):
    """Each key replaces that key of the sender's draft. With no keys, the draft is cleared."""

    type: Literal["save_draft"] = "save_draft"
    sender: ClassVar[Sender] = "player"
    draft: dict[str, Any]

    def run(self, tx: Transaction) -> None:
        seat = tx.seat(tx.viewer.seat)
        draft = parse(tx.position.game.draft, {**seat.draft, **self.draft} if self.draft else {})
        seat.draft = draft.model_dump(mode="json", by_alias=True)
        if len(to_json(seat.draft)) > DRAFT_LIMIT:
            raise Refused(Text("The draft is over the limit of 60 kB.", "下書きが上限の 60 kB を超えています。"))


class SuggestDraft(TableCommand):
    type: Literal["suggest_draft"] = "suggest_draft"
    sender: ClassVar[Sender] = "player"
    part: Id = ""

    def run(self, tx: Transaction) -> None:
        seat, position = tx.seat(tx.viewer.seat), tx.position
        draft = position.game.suggest(position.state.pack, seat.draft, self.part, random.Random(tx.receipt))
        seat.draft = draft.model_dump(mode="json", by_alias=True)


class SaveNotes(TableCommand):
    type: Literal["save_notes"] = "save_notes"
    sender: ClassVar[Sender] = "player"
    notes: Prose

    def run(self, tx: Transaction) -> None:
        tx.seat(tx.viewer.seat).notes = self.notes


class Retitle(TableCommand):
    type: Literal["retitle"] = "retitle"
    title: Name

    def run(self, tx: Transaction) -> None:
        tx.edit().title = Text.same(self.title)


class Pause(TableCommand):
    """Anyone can stop the scene. Not even the journal says who did."""

    type: Literal["pause"] = "pause"
    sender: ClassVar[Sender] = "player"

    def run(self, tx: Transaction) -> None:
        if not tx.record.paused:
            tx.edit().paused = True
            tx.add("table", [Noted(headline=Text("The scene was paused.", "シーンが一時停止されました。"))], seat="")
        else:
            tx.add("table", seat="")


class Resume(TableCommand):
    type: Literal["resume"] = "resume"

    def run(self, tx: Transaction) -> None:
        tx.edit().paused = False
        tx.note(Text("Play goes on.", "シーンを再開しました。"))
        tx.played = True


class Archive(TableCommand):
    type: Literal["archive"] = "archive"
    in_archive: ClassVar[bool] = True
    archived: bool

    def run(self, tx: Transaction) -> None:
        tx.edit().archived = self.archived


COMMANDS = (SaveDraft, SuggestDraft, SaveNotes, Retitle, Pause, Resume, Archive)
