"""Choosing real dice, entering their faces, and showing a secret roll."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.dice import check_faces
from zorome.core.events import Noted
from zorome.core.model import Id
from zorome.core.refusal import Forbidden, Refused
from zorome.core.seats import Viewer
from zorome.core.serialising import read_one_of
from zorome.core.text import Text
from zorome.storage.record import Draw, Need, Waiting
from zorome.table.catalogue import game_events
from zorome.table.playing import Step, play, sender_of, settle
from zorome.table.recorded_dice import MOST_BY_HAND
from zorome.table.rollers import require_real_dice
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction


def entered(need: Need, faces: list[int]) -> Draw:
    if len(faces) != need.count:
        raise Refused(Text("Enter exactly {n} faces.", "出目をちょうど{n}個入力してください。").format(n=need.count))
    check_faces(faces, need.sides)
    return Draw(need=need, faces=tuple(faces), entered=True)


def may_answer(viewer: Viewer, waiting: Waiting) -> bool:
    stands_in = waiting.asked in viewer.stands_in_for and not waiting.secret
    return viewer.is_gm or viewer.seat == waiting.asked or stands_in


def _take(tx: Transaction, key: str) -> Waiting:
    waiting = tx.edit().waiting.pop(key, None)
    if waiting is None or not may_answer(tx.viewer, waiting):
        raise Refused(Text("No roll is waiting for those dice.", "その出目を待っているロールはありません。"))
    return waiting


class UseOwnDice(TableCommand):
    type: Literal["use_own_dice"] = "use_own_dice"
    sender: ClassVar[Sender] = "player"
    own: bool

    def run(self, tx: Transaction) -> None:
        if self.own:
            require_real_dice(tx.record, tx.viewer)
        tx.seat(tx.viewer.seat).own_dice = self.own


class AllowRealDice(TableCommand):
    type: Literal["allow_real_dice"] = "allow_real_dice"
    allowed: bool

    def run(self, tx: Transaction) -> None:
        tx.edit().real_dice = self.allowed
        allowed = Text("Real dice are now allowed.", "手元のダイスを使えるようになりました。")
        forbidden = Text("Real dice are no longer allowed.", "手元のダイスは使えなくなりました。")
        tx.note(allowed if self.allowed else forbidden)


class EnterFaces(TableCommand):
    """Give a waiting command its dice. With no faces, the machine rolls them."""

    type: Literal["enter_faces"] = "enter_faces"
    sender: ClassVar[Sender] = "player"
    waiting: Id
    faces: Annotated[list[int], Field(max_length=MOST_BY_HAND)] = Field(default_factory=list)

    def run(self, tx: Transaction) -> None:
        waiting = _take(tx, self.waiting)
        need = waiting.need
        if self.faces:
            require_real_dice(tx.record, tx.viewer)
            draw = entered(need, self.faces)
        else:
            draw = Draw(need=need, faces=tx.sources.dice.roll(need.count, need.sides))
        known = [*waiting.draws, draw]
        if waiting.sender:
            play(tx, Step(sender_of(tx.record, waiting), waiting.order, known=known, seed=waiting.seed))
        else:
            settle(tx, known)


class CancelRoll(TableCommand):
    type: Literal["cancel_roll"] = "cancel_roll"
    sender: ClassVar[Sender] = "player"
    waiting: Id

    def run(self, tx: Transaction) -> None:
        waiting = _take(tx, self.waiting)
        if not may_cancel(tx.viewer, waiting):
            raise Forbidden(Text("This roll has to be made.", "このロールは取りやめられません。"))


def may_cancel(viewer: Viewer, waiting: Waiting) -> bool:
    """Only whoever asked for a roll, or the GM, can call it off; and nobody can call off a follow-up."""
    return bool(waiting.sender) and (viewer.is_gm or viewer.seat == waiting.sender)


class Show(TableCommand):
    """Show everyone a secret roll."""

    type: Literal["show"] = "show"
    sender: ClassVar[Sender] = "gm"
    entry: Id

    def run(self, tx: Transaction) -> None:
        entry = tx.journal.entry(self.entry)
        if entry is None or not entry.body.showable or entry.id in tx.record.shown:
            raise Refused(Text("That is not a secret roll.", "それはシークレットロールではありません。"))
        tx.edit().shown.append(entry.id)
        tx.retold = True
        # Told again here, since the roll's own card may be far up the log.
        notice = Text("The GM showed an earlier secret roll.", "GMが、先ほどのシークレットロールを公開しました。")
        events = [read_one_of(game_events(tx.position.game), event).shown() for event in entry.body.events]
        tx.add("table", [Noted(headline=notice), *events])


COMMANDS = (Show, UseOwnDice, AllowRealDice, EnterFaces, CancelRoll)
