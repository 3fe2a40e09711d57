"""Making steps again, with their own dice, after an earlier roll has been amended.

Where the amendment raises a question that was never asked, such as a defence against what had been a miss, the rest
are held until it is answered.
"""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from zorome.core.events import Noted
from zorome.core.parts import Part
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import THE_GM, Viewer
from zorome.core.state import Modifier
from zorome.core.text import NEWLINE, Text
from zorome.storage.entries import Entry
from zorome.storage.record import Draw, Order
from zorome.table.catalogue import read_command
from zorome.table.playing import Step, carry_out, follow
from zorome.table.position import Position
from zorome.table.step_names import name_step
from zorome.table.transaction import Transaction

MOST_NAMED = 8
_HELD = Text(
    "The later steps ({n}) will be made again once this is answered.",
    "この応答がすんだら、その後の{n}件の操作をやり直します。",
)
_DROPPED = Text(
    "Later steps that no longer fit were taken back ({n}).",
    "その後の操作のうち、成り立たなくなった{n}件を取り消しました。",
)


class Held(Part):
    """It is play, so that undoing the answer holds the same steps again."""

    key: ClassVar[str] = "held_steps"
    steps: list[str] = Field(default_factory=list)  # entries' ids
    dice: list[Draw] = Field(default_factory=list)  # of what followed those steps by itself


def _draws(position: Position, entry: Entry) -> list[Draw]:
    """Version 1 kept an amendment's modifier by figure, summed with the one that had been set beforehand."""
    draws = list(entry.body.draws)
    for who, total in entry.body.modifiers.items():
        waiting = position.state.modifiers.get(who, Modifier(value=0))
        added = Modifier(
            value=total.value - waiting.value, reason=total.reason.removeprefix(waiting.reason).strip(" /")
        )
        for place in [place for place, draw in enumerate(draws) if draw.need.by == who][:1]:
            draws[place] = draws[place].model_copy(update={"modifier": added})
    return draws


def as_before(position: Position, entry: Entry) -> Step:
    body = entry.body
    assert body.order is not None  # every game entry has one
    # With no `at`: moments are counted, so one lost step would outdate the rest. The rules say whose turn it is.
    # The first release kept only that a step overruled something, so such a step may do so again.
    order = Order(command=body.order.command, overrule=body.order.overrule)
    known = _draws(position, entry)
    return Step(Viewer(body.seat, "gm"), order, entry.kind, known, True, body.seed, body.overruled, body.ahead_of)


def can_be_made_again(position: Position, entry: Entry) -> bool:
    """Not an amendment's own lines, nor writing from a release in which that was a step."""
    order = as_before(position, entry).order
    return order.command.get("type") != "amend" and read_command(position.game, order).is_step


def new_objections(position: Position, step: Step) -> list[Objection]:
    """Those that the GM did not overrule the first time."""
    objections = read_command(position.game, step.order).examine(position.state, step.viewer)
    return [objection for objection in objections if not (step.order.overrule or objection.id in step.waived)]


def _must_wait(position: Position, entry: Entry) -> bool:
    """A step that fits goes ahead even while a question is open, since it may be the answer."""
    if not position.state.is_interrupted():
        return False
    try:
        return bool(new_objections(position, as_before(position, entry)))
    except Refused:
        return True


def make_again(tx: Transaction, entry: Entry, step: Step) -> None:
    new_id, command = tx.next_id(), read_command(tx.position.game, step.order)
    if not command.is_step:
        raise Refused(Text("That is not a step of play.", "それは進行の操作ではありません。"))
    carry_out(tx, step, command)
    if entry.id in tx.record.shown:
        tx.edit().shown.append(new_id)


def _hold(tx: Transaction, held: Held, *notes: Noted) -> None:
    if held != tx.position.state.parts[Held]:
        state = tx.position.state_for_step()
        state.parts[Held].steps, state.parts[Held].dice = held.steps, held.dice
        after = tx.position.after_step(state)
        tx.add("follow", notes, after, seat="", audience=[THE_GM], order=Order(command={"type": "amend"}))


def replay(tx: Transaction, entries: Sequence[Entry], held: Held) -> list[Entry]:
    """Make the `entries` again and then the `held` steps, and return those that no longer fit.

    Follow-ups come by themselves, and find their own dice again.
    """
    spare = [*(draw for entry in entries if entry.kind == "follow" for draw in entry.body.draws), *held.dice]
    steps = [entry for entry in entries if entry.kind == "play" and can_be_made_again(tx.position, entry)]
    steps += filter(None, map(tx.journal.entry, held.steps))
    _hold(tx, Held())
    dropped: list[Entry] = []
    for place, entry in enumerate(steps):
        follow(tx, spare, machine_rolls=True, up_to=entry.body.ahead_of)
        if _must_wait(tx.position, entry):
            rest = [one.id for one in steps[place:]]
            _hold(tx, Held(steps=rest, dice=spare), Noted(headline=_HELD, names={"n": Text.same(len(rest))}))
            return dropped
        try:
            make_again(tx, entry, as_before(tx.position, entry))
        except Refused:
            dropped.append(entry)
    follow(tx, spare)
    return dropped


def listed(tx: Transaction, viewer: Viewer, dropped: Sequence[Entry]) -> Text:
    names = [name_step(tx.position, viewer, entry).words for entry in dropped[:MOST_NAMED]]
    lines = [Text("· {step}", "・{step}").format(step=name) for name in names]
    return NEWLINE.join([*lines, *["…"] * (len(dropped) > MOST_NAMED)])


def report(tx: Transaction, dropped: Sequence[Entry]) -> None:
    if dropped:
        steps = listed(tx, Viewer(tx.record.leader(), "gm"), dropped)
        tx.note(NEWLINE.join([_DROPPED, "{steps}"]), [THE_GM], n=len(dropped), steps=steps)


def resume(tx: Transaction) -> None:
    """Go on with the held steps, once what they waited for is answered."""
    held = tx.position.state.parts[Held]
    if not held.steps or tx.record.paused:
        return
    held = held.model_copy(deep=True)
    follow(tx, held.dice, machine_rolls=True)
    if (first := tx.journal.entry(held.steps[0])) and _must_wait(tx.position, first):
        _hold(tx, held)
    else:
        report(tx, replay(tx, (), held))
