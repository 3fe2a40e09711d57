"""Amending a roll: play goes back to it, and is made again from there."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.events import Event
from zorome.core.model import Id, Remark
from zorome.core.refusal import Objection, Refused
from zorome.core.rulings import ModifierValue
from zorome.core.seats import Viewer
from zorome.core.serialising import read_one_of
from zorome.core.state import Modifier
from zorome.core.text import NEWLINE, Text
from zorome.storage.entries import Entry
from zorome.storage.journal import ABANDONED
from zorome.storage.record import Draw, Order
from zorome.table.catalogue import game_events, read_command
from zorome.table.commands.dice import entered
from zorome.table.commands.history import go_back
from zorome.table.playing import Step, carry_out, follow
from zorome.table.position import Position
from zorome.table.rewinding import since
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
        if not _can_be_made_again(tx, amended):
            raise Refused(Text("That is not a roll.", "それはロールではありません。"))
        marker, replaced = tx.next_id(), [entry.id for entry in entries]
        go_back(tx, "play", entries, Text("Amended.", "ロールを訂正しました。"), order=tx.order, replaces=replaced)
        tx.change.standings |= dict.fromkeys(replaced, ABANDONED)
        step = self._amended(tx, amended)
        objections = _new_objections(tx, step)
        step.waived = [*step.waived, *(objection.id for objection in objections)]
        _make_again(tx, amended, step)
        dropped = _replay(tx, later)
        for entry in tx.change.entries[1:]:
            entry.body.part_of = marker
        # One overrule answers both, so both are said at once.
        if (objections or dropped) and not tx.order.overrule:
            reasons = [*(objection.reason for objection in objections[:1]), *_losses(tx, dropped)]
            raise Objection(
                "would_not_fit", NEWLINE.join(reasons), *(rule for objection in objections for rule in objection.rules)
            )
        if dropped:
            tx.note(_DROPPED, [tx.viewer.seat], n=len(dropped))

    def _amended(self, tx: Transaction, entry: Entry) -> Step:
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
    # The first release kept only that a step overruled something, so such a step may do so again.
    order = Order(command=body.order.command, overrule=body.order.overrule)
    again: dict[str, Any] = {"seed": body.seed, "waived": body.overruled, "modifiers": body.modifiers}
    return Step(Viewer(body.seat, "gm"), order, entry.kind, list(body.draws), machine_rolls=True, **again)


def _can_be_made_again(tx: Transaction, entry: Entry) -> bool:
    """Not an earlier amendment's own line, nor writing from a release in which that was a step."""
    return not entry.body.replaces and read_command(tx.position.game, _as_before(entry).order).is_step


def _events(tx: Transaction, entry: Entry) -> list[Event[Any]]:
    return [read_one_of(game_events(tx.position.game), event) for event in entry.body.events]


def _new_objections(tx: Transaction, step: Step) -> list[Objection]:
    """Those that the GM did not overrule the first time."""
    objections = read_command(tx.position.game, step.order).examine(tx.position.state, step.viewer)
    return [objection for objection in objections if not (step.order.overrule or objection.id in step.waived)]


def _make_again(tx: Transaction, entry: Entry, step: Step) -> None:
    new_id, command = tx.next_id(), read_command(tx.position.game, step.order)
    if not command.is_step:
        raise Refused(Text("That is not a step of play.", "それは進行の操作ではありません。"))
    carry_out(tx, step, command)
    if entry.id in tx.record.shown:
        tx.edit().shown.append(new_id)


def _replay(tx: Transaction, entries: Sequence[Entry]) -> list[Entry]:
    """Returns the steps that no longer fit. Follow-ups come by themselves, and find their own dice again."""
    spare = [draw for entry in entries if entry.kind == "follow" for draw in entry.body.draws]
    dropped = []
    for entry in entries:
        if entry.kind == "play" and _can_be_made_again(tx, entry):
            follow(tx, spare, machine_rolls=True)
            try:
                _make_again(tx, entry, _as_before(entry))
            except Refused:
                dropped.append(entry)
    follow(tx, spare)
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
