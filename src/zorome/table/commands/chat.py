"""Talk, whispers, and dice typed into the chat."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, StringConstraints

from zorome.core.commands import Sender
from zorome.core.events import Event
from zorome.core.lines import Line, Note
from zorome.core.model import Id, Prose, printable
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text
from zorome.notation.chat import ChatRoll, interpret, may_name_a_value, table_name
from zorome.table.entries import THE_GM
from zorome.table.playing import BLIND_RECEIPT, holder_of, require_real_dice, wait
from zorome.table.position import Position
from zorome.table.record import Draw, Order
from zorome.table.recorded_dice import FacesNeeded, RecordedDice
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

CHAT_LIMIT = 2_000
MOST_RANDOM_TABLES = 100


class Said(Event[Any]):
    type: Literal["said"] = "said"
    who: str
    words: str
    to: list[str] = Field(default_factory=list)

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line:
        headline = Text("{who} whispers to {to}", "{who}から{to}へのささやき") if self.to else Text.same("{who}")
        return Line(headline, {"who": Text.same(self.who), "to": COMMA.join(self.to)}, [Note(Text.same(self.words))])


def _sheet_values(position: Position, seat: str) -> Mapping[str, int]:
    living = [figure for figure in position.state.characters_of(seat) if not figure.dead]
    if not (living and position.game.palette):
        return {}
    return position.game.palette.values(position.state, living[0].id)


def read_roll(position: Position, viewer: Viewer, line: str) -> ChatRoll | None:
    """The roll that a line asks for, or None if it is talk."""
    values = _sheet_values(position, viewer.seat) if may_name_a_value(line) else {}
    # A table's very name can spoil the story.
    tables = position.record.random_tables if viewer.leads else {}
    return interpret(line, position.game.id, position.state.pack, values, tables)


class Say(TableCommand):
    type: Literal["say"] = "say"
    sender: ClassVar[Sender] = "player"
    words: Annotated[str, StringConstraints(max_length=CHAT_LIMIT), AfterValidator(printable)]
    to: Annotated[list[Id], Field(max_length=50)] = Field(default_factory=list)
    blind: bool = False

    def run(self, tx: Transaction) -> None:
        self.speak(tx, tx.viewer, tx.order, [])

    def speak(self, tx: Transaction, viewer: Viewer, order: Order, known: list[Draw]) -> None:
        words, name = self.words.strip(), tx.record.seats[viewer.seat].name
        if not words:
            raise Refused(Text("There is nothing to send.", "送る内容がありません。"))
        listeners = [tx.seat(seat).name for seat in self.to]
        audience = [viewer.seat, *self.to] if self.to else None
        roll = read_roll(tx.position, viewer, words)
        if roll is None:
            if self.blind:
                raise Refused(
                    Text("Only a dice command can be rolled blind.", "ブラインドにできるのはダイスコマンドだけです。")
                )
            tx.add("table", [Said(who=name, words=words, to=listeners)], audience=audience)
            return

        if self.blind or roll.secret:
            audience = [THE_GM] if self.blind else [THE_GM, viewer.seat, *self.to]
        if order.by_hand:
            require_real_dice(tx.record, viewer)
        holder = viewer.seat if order.by_hand else holder_of(tx.record, viewer.seat)
        dice = RecordedDice(tx.sources.dice, known, lambda _: "" if self.blind else holder)
        try:
            rolled = roll.roll(dice, viewer.seat, Text.same(name))
        except FacesNeeded as needed:
            wait(tx, viewer.seat, order, dice.draws, needed, secret=audience is not None)
            return
        draws = [draw.model_copy(update={"seat": viewer.seat}) for draw in dice.draws]
        tx.add("table", [rolled], seat=viewer.seat, audience=audience, draws=draws, showable=audience is not None)
        if self.blind and not viewer.is_gm:
            tx.note(BLIND_RECEIPT, [viewer.seat])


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
        tx.note(Text("The GM showed an earlier secret roll.", "GMが、先ほどのシークレットロールを公開しました。"))


class KeepRandomTable(TableCommand):
    type: Literal["keep_random_table"] = "keep_random_table"
    source: Prose

    def run(self, tx: Transaction) -> None:
        tables = tx.edit().random_tables
        tables[table_name(self.source)] = self.source
        if len(tables) > MOST_RANDOM_TABLES:
            full = Text("A table keeps at most {n} random tables.", "ランダム表は{n}個までです。")
            raise Refused(full.format(n=MOST_RANDOM_TABLES))


class DropRandomTable(TableCommand):
    type: Literal["drop_random_table"] = "drop_random_table"
    name: Prose

    def run(self, tx: Transaction) -> None:
        tx.edit().random_tables.pop(self.name, None)


COMMANDS = (Say, Show, KeepRandomTable, DropRandomTable)
