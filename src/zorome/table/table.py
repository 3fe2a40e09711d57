"""A table: where requests come in, and what they did is stored before anyone hears of it."""

import json
import re
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field, model_validator
from pydantic_core import PydanticSerializationError, to_json

from zorome.core.commands import require
from zorome.core.game import Game
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.seats import Person, Role, Viewer
from zorome.core.serialising import dump, read_one_of, restore
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.features.adventure.held import title_now
from zorome.features.editor.history import History
from zorome.storage.entries import Body, Entry
from zorome.storage.failures import DamagedFile, StorageFailed
from zorome.storage.journal import Change, Journal
from zorome.storage.patches import diff
from zorome.storage.record import INVITATION, Order, Record, Seat
from zorome.table.catalogue import upgrader_of
from zorome.table.commands import TABLE_COMMANDS, TABLE_TYPES
from zorome.table.commands.standing_in import keep_time
from zorome.table.earlier_writing import keep_earlier
from zorome.table.last_line import LastLine
from zorome.table.playing import Step, play, settle
from zorome.table.position import Position
from zorome.table.remaking import resume
from zorome.table.renewals import allow_retry, is_retry
from zorome.table.sources import Sources
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction


class Request(Order):
    # Built late, as a request's body, it makes pydantic warn about FastAPI's own annotations.
    model_config = ConfigDict(defer_build=False)

    id: Annotated[str, Field(min_length=1, max_length=80, description="Yours to choose. A repeated id is done once.")]

    @model_validator(mode="before")
    @classmethod
    def _whole_characters(cls, data: Any) -> Any:
        """JSON can hold half a character, such as an emoji that was cut. It becomes U+FFFD, as in a browser's form."""
        try:
            to_json(data)
        except PydanticSerializationError:
            mended, halves = re.subn("[\ud800-\udfff]", "\ufffd", json.dumps(data, ensure_ascii=False))
            if not halves:
                raise Refused(Text("That is nested too deeply.", "入れ子が深すぎます。")) from None
            return cls._whole_characters(json.loads(mended))  # type: ignore[operator]
        return data


class Table:
    def __init__(self, journal: Journal, sources: Sources) -> None:
        self.journal = journal
        self.sources = sources
        self.id = journal.path.stem
        try:
            self.position = Position.of(journal.document())
            self.links = journal.links()
        except (ValueError, LookupError, TypeError) as error:
            journal.close()
            raise (error if isinstance(error, StorageFailed) else DamagedFile(journal.path)) from None
        self.used_links: set[str] = set()
        self.last_line = LastLine(journal)
        self.edits = History()
        self.searched: tuple[object, dict[str, str]] | None = None  # see log_search.py

    @classmethod
    def open(cls, path: Path, sources: Sources) -> "Table":
        return cls(Journal(path, upgrader_of), sources)

    @classmethod
    def create(cls, path: Path, sources: Sources, game: Game[Any], title: Text, name: str, role: Role) -> "Table":
        seat_id = short_id(sources.token())
        document = {
            "version": FORMAT_VERSION,
            "record": Record(game=game.id, title=title, seats={seat_id: Seat(name=name, role=role)}).model_dump(
                mode="json"
            ),
            "state": dump(restore(game, {}, game.default_pack)),
            "pack": game.default_pack.model_dump(mode="json", by_alias=True),
            "play": {},
            "writing": {},
        }
        body = Body(version=FORMAT_VERSION, time=int(sources.clock()))
        first = Entry(short_id(seat_id), "table", body, forward=diff({}, document))
        journal = Journal(path, upgrader_of, create=True)
        try:
            journal.append(Change([first], links={seat_id: sources.token(), INVITATION: sources.token()}))
        except Refused:
            journal.close()
            raise
        return cls(journal, sources)

    def close(self) -> None:
        self.journal.close()

    @property
    def game(self) -> Game[Any]:
        return self.position.game

    @property
    def record(self) -> Record:
        return self.position.record

    @property
    def title(self) -> Text:
        return title_now(self.state, self.record.title, self.game.title)

    @property
    def state(self) -> GameState[Any]:
        return self.position.state

    def link_named_by(self, token: str) -> str | None:
        """The seat that this token opens, or INVITATION."""
        given = token.encode(errors="replace")
        return next((name for name, real in self.links.items() if secrets.compare_digest(real.encode(), given)), None)

    def renewed_by(self, seat_id: str, old_token: str, request: Request) -> bool:
        """Whether that request replaced that token, and the new one has not yet reached anybody."""
        receipt = self.receipt(Viewer(seat_id, "player"), request)
        unused = self.links.get(seat_id) not in self.used_links
        return unused and is_retry(self.journal, seat_id, old_token, receipt, self.sources.clock())

    def viewer(self, seat_id: str, present: Collection[str] = ()) -> Viewer:
        role = self.record.seats[seat_id].role
        if role == "host" and self.record.replaced_host:
            return Viewer(seat_id, role, caretaker=True)
        away = frozenset(self.record.seats.keys() - set(present) - {seat_id}) if role == "host" else frozenset()
        return Viewer(seat_id, role, away)

    def people(self, present: Collection[str] = ()) -> Mapping[str, Person]:
        return {key: Person(key, seat.name, seat.role, key in present) for key, seat in self.record.seated().items()}

    def receipt(self, viewer: Viewer, request: Request) -> str:
        return short_id(f"{viewer.seat}/{request.id}")

    def prepare(self, viewer: Viewer, request: Request, sets_up: bool = False) -> Transaction | None:
        """Work out what a request would do, or raise `Refused`. None means that it has been done already.

        A step that `sets_up` a new table is where its play starts, so Undo does not reach it.
        """
        receipt = self.receipt(viewer, request)
        if receipt in self.journal:
            return None
        order = Order(command=request.command, at=request.at, overrule=request.overrule, by_hand=request.by_hand)
        kind = order.command.get("type")
        if isinstance(kind, str) and kind in TABLE_TYPES:
            return self.prepare_command(viewer, read_one_of(TABLE_COMMANDS, order.command), order, receipt)
        self._refuse_if_archived()
        tx = Transaction(self.position, self.journal, self.sources, viewer, order, receipt)
        play(tx, Step(viewer, order, "table" if sets_up else "play"))
        return self._finish(tx)

    def prepare_command(
        self, viewer: Viewer, command: TableCommand, order: Order | None = None, receipt: str = ""
    ) -> Transaction:
        """For a table command that the server itself has built, such as a join or an upload."""
        require(viewer, command.sender)
        if not command.in_archive:
            self._refuse_if_archived()
        receipt = receipt or short_id(self.sources.token())
        tx = Transaction(self.position, self.journal, self.sources, viewer, order or Order(command={}), receipt)
        command.run(tx)
        return self._finish(tx)

    def _refuse_if_archived(self) -> None:
        if self.record.archived:
            raise Refused(
                Text("This table is archived, and can only be read.", "この卓はアーカイブ済みで、閲覧だけできます。")
            )

    def _finish(self, tx: Transaction) -> Transaction:
        if tx.played:
            resume(tx)
        if tx.played or tx.position.stored_pack != self.position.stored_pack:  # new numbers can set a rule off
            settle(tx)
        keep_earlier(tx, self.position)
        keep_time(tx)
        allow_retry(tx, self.links)
        tx.finish()
        return tx

    def store(self, tx: Transaction) -> None:
        """The slow step, which may run on another thread. If it fails, the table is as it was."""
        self.journal.append(tx.change, tx.position.document, snapshot=tx.ends_an_evening)

    def adopt(self, tx: Transaction) -> None:
        before, self.position = self.state.writing.stored, tx.position
        self.edits.follow(before, self.state.writing.stored, tx.order.command, self.sources.clock)
        self.last_line.follow(tx)
        if tx.change.links:
            self.links = self.journal.links()

    def commit(self, tx: Transaction | None) -> None:
        if tx is not None:
            self.store(tx)
            self.adopt(tx)

    def submit(self, viewer: Viewer, request: Request) -> None:
        self.commit(self.prepare(viewer, request))
