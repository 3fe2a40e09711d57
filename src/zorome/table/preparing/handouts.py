"""Writing handouts, and giving them to everyone or to chosen players."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.model import Id, Name, Prose
from zorome.core.refusal import Refused
from zorome.core.text import COMMA, Text
from zorome.table.entries import THE_GM
from zorome.table.record import Handout
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

MOST_HANDOUTS = 100


def no_handout() -> Refused:
    """The one answer for a handout that is gone, made up or someone else's."""
    return Refused(Text("There is no such handout.", "そのハンドアウトはありません。"))


class AddHandout(TableCommand):
    """Nobody else sees it until it is given. Its id is the one in the answer."""

    type: Literal["add_handout"] = "add_handout"
    sender: ClassVar[Sender] = "gm"
    title: Name
    words: Prose = ""
    picture: Id = ""

    def run(self, tx: Transaction) -> None:
        if len(tx.record.handouts) >= MOST_HANDOUTS:
            full = Text("A table keeps at most {n} handouts.", "ハンドアウトは{n}枚までです。")
            raise Refused(full.format(n=MOST_HANDOUTS))
        tx.edit().handouts[tx.receipt] = Handout(title=self.title, words=self.words, picture=self.picture)


class _OnHandout(TableCommand):
    sender: ClassVar[Sender] = "gm"
    handout: Id

    def chosen(self, tx: Transaction) -> Handout:
        if self.handout not in tx.record.handouts:
            raise no_handout()
        return tx.edit().handouts[self.handout]


class EditHandout(_OnHandout):
    """Change the parts that are given, and leave the rest."""

    type: Literal["edit_handout"] = "edit_handout"
    title: Name | None = None
    words: Prose | None = None
    picture: Id | None = None

    def run(self, tx: Transaction) -> None:
        changes = self.model_dump(include={"title", "words", "picture"}, exclude_none=True)
        tx.edit().handouts[self.handout] = self.chosen(tx).model_copy(update=changes)


class GiveHandout(_OnHandout):
    """From now on it is these seats' and no other's, or else everyone's."""

    type: Literal["give_handout"] = "give_handout"
    seats: Annotated[list[Id], Field(max_length=50)] = Field(default_factory=list)
    everyone: bool = False

    def run(self, tx: Transaction) -> None:
        handout = self.chosen(tx)
        # A forgotten tick must never turn a secret into everyone's.
        if self.everyone == bool(self.seats):
            raise Refused(
                Text("Choose who gets it, or give it to everyone.", "渡す相手を選ぶか、全員に渡してください。")
            )
        seats = list(dict.fromkeys(self.seats))
        to = COMMA.join(tx.seat(seat).name for seat in seats) or Text("everyone", "全員")
        new = [seat for seat in seats if not (handout.given and seat in (handout.seats or seats))]
        handout.given, handout.seats = True, seats
        names = {"title": Text.same(handout.title)}
        given = Noted(headline=Text("Handout: {title}", "ハンドアウト：{title}"), names=names)
        whom = Noted(headline=Text("Given to {to}.", "{to}に渡しました。"), names={"to": to}, gm_only=True)
        # Those who have it already hear nothing, so they cannot tell who else does.
        tx.add("table", [given, whom] if seats else [given], audience=[THE_GM, *new] if seats else None)


class TakeBackHandout(_OnHandout):
    type: Literal["take_back_handout"] = "take_back_handout"

    def run(self, tx: Transaction) -> None:
        handout = self.chosen(tx)
        handout.given, handout.seats = False, []
        taken = Text(
            "{title} was taken back. Whoever had it may have read it.",
            "{title}を回収しました。渡していた相手は、すでに読んでいるかもしれません。",
        )
        tx.note(taken, [THE_GM], title=handout.title)


class DropHandout(_OnHandout):
    type: Literal["drop_handout"] = "drop_handout"

    def run(self, tx: Transaction) -> None:
        self.chosen(tx)
        del tx.edit().handouts[self.handout]


COMMANDS = (AddHandout, EditHandout, GiveHandout, TakeBackHandout, DropHandout)
