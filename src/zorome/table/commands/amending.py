"""Amending a roll: play goes back to it, and is made again from there."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.events import Event, Noted
from zorome.core.model import Id, Remark
from zorome.core.refusal import Objection, Refused
from zorome.core.rulings import ModifierValue
from zorome.core.seats import Viewer
from zorome.core.serialising import read_one_of
from zorome.core.state import Modifier
from zorome.core.text import NEWLINE, Text
from zorome.table.commands.dice import entered
from zorome.table.commands.history import before, move, since
from zorome.table.commands.seating import HandOverCharacter
from zorome.table.entries import Entry
from zorome.table.journal import ABANDONED
from zorome.table.playing import Step, game_events, play, read_command, settle
from zorome.table.position import Position
from zorome.table.record import Draw, Order
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

MOST_AMENDED = 40
MOST_NAMED = 8
_WOULD_DROP = Text(
    "These later steps ({n}) would no longer fit, and would be lost for good:",
    "この訂正をすると、以下の操作（{n}件）が成り立たなくなり、元に戻せません。",
)
_DROPPED = Text(
    "Later steps that no longer fit were taken back ({n}).",
    "その後の操作のうち、成り立たなくなった{n}件を取り消しました。",
)


class Amend(TableCommand):
    """Make a roll again with other faces, another target or a forgotten modifier, and let the consequences follow.

    Later steps are made again with their own dice. Dropping those that no longer fit takes an overrule.
    """

    type: Literal["amend"] = "amend"
    sender: ClassVar[Sender] = "gm"
    entry: Id
    faces: Annotated[dict[int, list[int]], Field(max_length=100)] = Field(default_factory=dict)  # by the draw's index
    instead: dict[str, Any] | None = None  # another command
    modifier: ModifierValue = 0
    reason: Remark = ""

    def run(self, tx: Transaction) -> None:
        entries = since(tx.journal, self.entry, MOST_AMENDED)
        amended, *later = reversed(entries)
        move(tx, entries, ABANDONED, before(tx.position, entries), Text("Amended.", "ロールを訂正しました。"))
        spare = [draw for entry in later if entry.kind == "follow" for draw in entry.body.draws]
        # A pause, and the rolls that others are making, belong to the present.
        record = tx.edit()
        paused, waiting = record.paused, record.waiting
        record.paused, record.waiting, tx.replaying = False, {}, True
        step = self._attempt(tx, amended)
        objections = _new_objections(tx, amended, step)[:1]
        step.order.overrule |= bool(objections)
        _make_again(tx, amended, step)
        dropped = _replay(tx, later, spare)
        record.waiting, tx.replaying = waiting, False
        settle(tx, spare)
        record.paused = paused
        # One overrule answers both, so both are said at once.
        if (objections or dropped) and not tx.order.overrule:
            reasons = [*(objection.reason for objection in objections), *_losses(tx, dropped)]
            raise Objection(
                "would_not_fit", NEWLINE.join(reasons), *(rule for objection in objections for rule in objection.rules)
            )
        if dropped:
            tx.note(_DROPPED, [tx.viewer.seat], n=len(dropped))

    def _attempt(self, tx: Transaction, entry: Entry) -> Step:
        step = _as_before(entry)
        step.known = self._draws(entry)
        step.order.command = self.instead or step.order.command
        if self.modifier:
            step.modifiers = self._modifiers(tx.position, step)
        return step

    def _draws(self, entry: Entry) -> list[Draw]:
        draws = list(entry.body.draws)
        for index, faces in self.faces.items():
            if not 0 <= index < len(draws):
                raise Refused(Text("That roll had no such dice.", "そのロールに、該当するダイスはありません。"))
            if tuple(faces) != draws[index].faces:
                draws[index] = entered(draws[index].need, faces)
        return draws

    def _modifiers(self, position: Position, step: Step) -> dict[str, Modifier]:
        roller = read_command(position.game, step.order).acts_for()
        roller = roller or next((draw.need.by for draw in step.known if draw.need.by), None)
        if roller is None:
            raise Refused(Text("That roll takes no modifier.", "そのロールには修正を加えられません。"))
        earlier = (position.state.modifiers | step.modifiers).get(roller, Modifier(value=0))
        reason = " / ".join(filter(None, (earlier.reason, self.reason)))
        return {roller: Modifier(value=earlier.value + self.modifier, reason=reason)}


def _as_before(entry: Entry) -> Step:
    body = entry.body
    assert body.order is not None  # every game entry has one
    # With no `at`: moments are counted, so one lost step would outdate the rest. The rules say whose turn it is.
    order = Order(command=body.order.command, overrule=body.order.overrule)
    return Step(Viewer(body.seat, "gm"), order, entry.kind, list(body.draws), body.seed, body.modifiers)


def _events(tx: Transaction, entry: Entry) -> list[Event[Any]]:
    return [read_one_of(game_events(tx.position.game), event) for event in entry.body.events]


def _new_objections(tx: Transaction, entry: Entry, step: Step) -> list[Objection]:
    """Those that the GM did not overrule the first time."""
    overruled = [event.names.get("reason") for event in _events(tx, entry) if isinstance(event, Noted)]
    objections = read_command(tx.position.game, step.order).examine(tx.position.state, step.viewer)
    return [objection for objection in objections if objection.reason not in overruled]


def _make_again(tx: Transaction, entry: Entry, step: Step) -> None:
    new_id = tx.next_id()
    play(tx, step)
    if entry.id in tx.record.shown:
        tx.edit().shown.append(new_id)


def _replay_step(tx: Transaction, entry: Entry) -> None:
    step = _as_before(entry)
    # The one step of the game that is a command to the table, since it names a seat.
    if step.order.command["type"] == "hand_over_character":
        HandOverCharacter(**step.order.command).run(tx)
    elif objections := _new_objections(tx, entry, step):
        raise objections[0]
    else:
        _make_again(tx, entry, step)


def _replay(tx: Transaction, entries: Sequence[Entry], spare: list[Draw]) -> list[Entry]:
    """Returns the steps that no longer fit. Follow-ups come by themselves, and take their dice from `spare`."""
    dropped = []
    for entry in entries:
        if entry.kind == "play":
            settle(tx, spare)
            try:
                _replay_step(tx, entry)
            except Refused:
                dropped.append(entry)
    return dropped


def _losses(tx: Transaction, dropped: Sequence[Entry]) -> Iterator[Text]:
    if dropped:
        yield _WOULD_DROP.format(n=len(dropped))
    for entry in dropped[:MOST_NAMED]:
        lines = (event.tell(tx.position.state, tx.viewer) for event in _events(tx, entry))
        if line := next(filter(None, lines), None):
            yield Text("· {step}", "・{step}").format(step=line.words)
    if len(dropped) > MOST_NAMED:
        yield Text.same("…")


COMMANDS = (Amend,)
