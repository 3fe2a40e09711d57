"""Running a game's or a feature's command at the table: staleness, real dice, secrecy, and what follows by itself."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from zorome.core.commands import Command
from zorome.core.model import Model
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import REFEREE, THE_GM, Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.registry import FEATURES
from zorome.features.talk import speaking
from zorome.storage.entries import Kind
from zorome.storage.record import Draw, Order, Record, Waiting
from zorome.table.catalogue import next_step, read_command
from zorome.table.recorded_dice import FacesNeeded, RecordedDice
from zorome.table.rollers import OwnDice, Rollers, machine_alone, require_real_dice, seat_of
from zorome.table.transaction import Transaction

MOST_FOLLOW_UPS = 300
MOST_WAITING = 50
BLIND_RECEIPT = Text(
    "You rolled blind. Only the GM sees the result.", "ブラインドで振りました。結果はGMだけに見えます。"
)


class Stale(Refused):
    """A turn action that was made against an outdated screen."""


def order_for(command: Model, **how: Any) -> Order:
    return Order(command=command.model_dump(mode="json", by_alias=True), **how)


@dataclass
class Step:
    """One run of a command."""

    viewer: Viewer
    order: Order
    kind: Kind = "play"
    known: list[Draw] = field(default_factory=list)
    machine_rolls: bool = False  # nobody is asked for real dice
    # For a step that is made again: it makes the same ids, and goes past the same objections.
    seed: str = ""
    waived: Collection[str] = ()
    ahead_of: Order | None = None  # the follow-up that it cut in on


def _check_moment(state: GameState[Any], command: Command[Any], order: Order) -> None:
    if command.on_turn and order.at and order.at != state.moment():
        raise Stale(
            Text(
                "Play has moved on since that was offered. Here is how things stand now.",
                "その間に手番が進みました。いまの状況を確かめてください。",
            )
        )


def _check_pause(record: Record, command: Command[Any], step: Step) -> None:
    if record.paused and command.is_step and not (command.while_paused or (step.order.overrule and step.viewer.is_gm)):
        raise Objection("paused", Text("The scene is paused.", "シーンは一時停止中です。"))


def play(tx: Transaction, step: Step) -> None:
    """Run a command that a seat has sent."""
    command = read_command(tx.position.game, step.order)
    # Permission comes first, so that nobody learns anything from a command that was never theirs to send.
    command.examine(tx.position.state, step.viewer)
    _check_pause(tx.record, command, step)
    _check_moment(tx.position.state, command, step.order)
    if step.order.by_hand:
        require_real_dice(tx.record, step.viewer)
    if (tx.record.waiting or tx.record.paused) and (due := next_step(tx.position.game, tx.position.state)):
        step.ahead_of = order_for(due)
    carry_out(tx, step, command)


def _rollers(record: Record, state: GameState[Any], command: Command[Any], step: Step) -> Rollers:
    if step.machine_rolls:
        return machine_alone
    return OwnDice(record, state, step.viewer.seat, command.acts_for(), step.order.by_hand)


def carry_out(tx: Transaction, step: Step, command: Command[Any]) -> bool:
    """False means that it now waits for someone's real dice."""
    state = tx.position.state_for_step() if command.is_step else tx.position.state_for_writing()
    dice = RecordedDice(tx.sources.dice, step.known, _rollers(tx.record, state, command, step))
    run = Play(state, step.viewer, dice, step.seed or tx.next_id(), dice.take_modifier)
    try:
        command.perform(run, step.order.overrule, step.waived)
    except FacesNeeded as needed:
        _wait(tx, replace(step, seed=run.id), dice.draws, needed, secret=run.secrecy != "open")
        return False
    _add_entry(tx, step, command, run, dice.draws)
    return True


def _add_entry(tx: Transaction, step: Step, command: Command[Any], run: Play[Any], rolled: list[Draw]) -> None:
    state, viewer = run.state, step.viewer
    roller = state.owners.get(command.acts_for() or "", viewer.seat)
    audience = run.heard_by or {"open": None, "private": [THE_GM, roller], "blind": [THE_GM]}[run.secrecy]
    draws = [draw.model_copy(update={"seat": seat_of(tx.record, state.owners, draw.need.by)}) for draw in rolled]
    body: dict[str, Any] = {
        "seat": viewer.seat,
        "draws": draws,
        "audience": audience,
        "showable": run.secrecy != "open",
    }
    for feature in FEATURES:
        if add_to := feature.after_step if command.is_step else feature.after_writing:
            add_to(run, command)
    if command.is_step:
        order = Order(command=step.order.command)
        body["actor"] = speaking.roller(run, rolled[0].need.by) if rolled else None
        again = {"order": order, "seed": run.id, "overruled": run.overruled, "ahead_of": step.ahead_of}
        tx.add(step.kind, run.events, tx.position.after_step(state), **body, **again)
        tx.played = tx.change.clears_redo = True
    else:
        tx.add("table", run.events, tx.position.after_writing(state), **body)
    if run.secrecy == "blind" and not viewer.is_gm and tx.record.seats[roller].role != "gm":
        tx.note(BLIND_RECEIPT, [roller])


def _wait(tx: Transaction, step: Step, draws: list[Draw], needed: FacesNeeded, secret: bool) -> None:
    """Keep a command until its dice are entered. Sending it again replaces it."""
    record, sender, order = tx.edit(), step.viewer.seat, step.order
    record.waiting = {
        key: other
        for key, other in record.waiting.items()
        if (other.sender, other.order.command) != (sender, order.command)
    }
    if len(record.waiting) >= MOST_WAITING:
        raise Refused(Text("Too many rolls are waiting for their dice.", "出目の入力を待っているロールが多すぎます。"))
    record.waiting[tx.next_id()] = Waiting(
        sender=sender,
        stands_in_for=sorted(step.viewer.stands_in_for),
        order=order,
        draws=draws,
        need=needed.need,
        seed=step.seed,
        asked=needed.seat,
        secret=secret,
    )
    tx.add("table")


def sender_of(record: Record, waiting: Waiting) -> Viewer:
    """A host's right to answer for someone is not lost because they came back meanwhile."""
    return Viewer(waiting.sender, record.seats[waiting.sender].role, frozenset(waiting.stands_in_for))


def _still_wanted(tx: Transaction, waiting: Waiting) -> bool:
    command = read_command(tx.position.game, waiting.order)
    try:
        _check_moment(tx.position.state, command, waiting.order)
        return not list(command.examine(tx.position.state, sender_of(tx.record, waiting))) or waiting.order.overrule
    except Refused:
        return False


def follow(tx: Transaction, known: list[Draw], machine_rolls: bool = False, up_to: Order | None = None) -> None:
    """Run whatever follows by itself, or only what comes before the follow-up `up_to`."""
    for _ in range(MOST_FOLLOW_UPS):
        command = next_step(tx.position.game, tx.position.state)
        if command is None or (order := order_for(command)) == up_to:
            return
        if not carry_out(tx, Step(REFEREE, order, "follow", known, machine_rolls), command):
            return


def settle(tx: Transaction, known: list[Draw] | None = None) -> None:
    """Let play go on by itself, and forget the waiting commands that it has passed by."""
    tx.apply_record()
    known = known if known is not None else []
    for key, waiting in list(tx.record.waiting.items()):
        if not waiting.sender:
            known += tx.edit().waiting.pop(key).draws
    if not tx.record.paused:
        follow(tx, known)
    for key, waiting in list(tx.record.waiting.items()):
        if waiting.sender and not _still_wanted(tx, waiting):
            del tx.edit().waiting[key]
        elif waiting.asked not in (
            waiting.sender,
            owner := tx.position.state.owners.get(waiting.need.by, waiting.asked),
        ):
            tx.edit().waiting[key].asked = owner  # a character's dice go with it
