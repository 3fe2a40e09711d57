"""Running a game's command at the table: staleness, real dice, secrecy, and what follows by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from zorome.adventures import narrator
from zorome.adventures.commands import COMMANDS as ADVENTURE_COMMANDS
from zorome.adventures.events import EVENTS as ADVENTURE_EVENTS
from zorome.core.commands import Command
from zorome.core.events import Event, Noted
from zorome.core.game import Game
from zorome.core.model import Model
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.rulings import RULINGS
from zorome.core.seats import REFEREE, Viewer
from zorome.core.serialising import read_one_of
from zorome.core.state import GameState, Modifier
from zorome.core.text import Text
from zorome.table.entries import THE_GM, Kind
from zorome.table.follow_ups import FOLLOW_UP_COMMANDS, next_step
from zorome.table.preparing import GAME_COMMANDS as PREPARING_COMMANDS
from zorome.table.record import Draw, Order, Record, Waiting
from zorome.table.recorded_dice import FacesNeeded, RecordedDice
from zorome.table.transaction import Transaction

MOST_FOLLOW_UPS = 300
MOST_WAITING = 50
BLIND_RECEIPT = Text(
    "You rolled blind. Only the GM sees the result.", "ブラインドで振りました。結果はGMだけに見えます。"
)


class Stale(Refused):
    """A turn action that was made against an outdated screen."""


@cache
def game_commands(game: Game[Any]) -> Sequence[type[Command[Any]]]:
    return (*game.commands, *RULINGS, *PREPARING_COMMANDS, *FOLLOW_UP_COMMANDS, *ADVENTURE_COMMANDS)


@cache
def game_events(game: Game[Any]) -> Sequence[type[Event[Any]]]:
    return (*game.events, *ADVENTURE_EVENTS, Noted)


def read_command(game: Game[Any], order: Order) -> Command[Any]:
    command: Command[Any] = read_one_of(game_commands(game), order.command)
    return command


def order_for(command: Model, **how: Any) -> Order:
    return Order(command=command.model_dump(mode="json", by_alias=True), **how)


@dataclass
class Step:
    """One run of a game command."""

    viewer: Viewer
    order: Order
    kind: Kind = "play"
    known: list[Draw] = field(default_factory=list)
    seed: str = ""  # a step that is made again makes the same ids
    modifiers: dict[str, Modifier] = field(default_factory=dict)


def holder_of(record: Record, seat_id: str) -> str:
    """The seat, if it rolls its own dice and may."""
    seat = record.seats.get(seat_id)
    if seat is None or seat.removed or not seat.own_dice:
        return ""
    return seat_id if record.real_dice or seat.role == "gm" else ""


def require_real_dice(record: Record, viewer: Viewer) -> None:
    if not (record.real_dice or viewer.is_gm):
        raise Refused(Text("Real dice are not allowed at this table.", "この卓では、手元のダイスは使えません。"))


def _check_moment(state: GameState[Any], command: Command[Any], order: Order) -> None:
    if command.on_turn and order.at and order.at != state.moment():
        raise Stale(
            Text(
                "Play has moved on since that was offered. Here is how things stand now.",
                "その間に手番が進みました。いまの状況を確かめてください。",
            )
        )


def _check_pause(tx: Transaction, step: Step) -> None:
    if tx.record.paused and not (step.order.overrule and step.viewer.is_gm):
        raise Objection("paused", Text("The scene is paused.", "シーンは一時停止中です。"))


def play(tx: Transaction, step: Step) -> bool:
    """Run a game command. False means that it now waits for someone's real dice."""
    viewer, order = step.viewer, step.order
    command = read_command(tx.position.game, order)
    state = tx.position.scratch_state()
    state.modifiers.update(step.modifiers)
    # Permission comes first, so that nobody learns anything from a command that was never theirs to send.
    command.examine(state, viewer)
    _check_pause(tx, step)
    _check_moment(state, command, order)
    if order.by_hand:
        require_real_dice(tx.record, viewer)

    def holder(by: str) -> str:
        if run.secrecy == "blind" or tx.replaying:
            return ""
        # Whoever acts for a figure rolls for it. Other dice, such as the target's, stay with their owner.
        actor = command.acts_for() or (dice.draws[0].need.by if dice.draws else by)
        if step.kind == "play" and by == actor and (order.by_hand or command.acts_for()):
            return viewer.seat if order.by_hand else holder_of(tx.record, viewer.seat)
        return holder_of(tx.record, state.owners.get(by) or (tx.record.leader() if gm_sent else ""))

    gm_sent = step.kind == "play" and viewer.is_gm
    seed = step.seed or tx.next_id()
    dice = RecordedDice(tx.sources.dice, step.known, holder)
    run = Play(state, viewer, dice, seed)
    try:
        run.perform(command, order.overrule)
    except FacesNeeded as needed:
        wait(tx, viewer.seat, order, dice.draws, needed, secret=run.secrecy != "open")
        return False
    finally:
        dice.put_down()

    narrator.teach(run)
    roller = state.owners.get(command.acts_for() or "", viewer.seat)
    audience = {"open": None, "private": [THE_GM, roller], "blind": [THE_GM]}[run.secrecy]
    draws = [draw.model_copy(update={"seat": state.owners.get(draw.need.by, "")}) for draw in dice.draws]
    after = tx.position.with_state(state)
    body = {"seat": viewer.seat, "order": order, "seed": seed, "draws": draws, "audience": audience}
    tx.add(step.kind, run.events, after, showable=audience is not None, modifiers=step.modifiers, **body)
    if run.secrecy == "blind" and not viewer.is_gm and roller != tx.record.leader():
        tx.note(BLIND_RECEIPT, [roller])
    if command.uses_draft and not tx.replaying and viewer.seat in tx.record.seats:
        tx.edit().seats[viewer.seat].draft = {}
    tx.played = tx.change.clears_redo = True
    return True


def wait(tx: Transaction, sender: str, order: Order, draws: list[Draw], needed: FacesNeeded, secret: bool) -> None:
    """Keep a command until its dice are entered. Sending it again replaces it."""
    record = tx.edit()
    record.waiting = {
        key: other
        for key, other in record.waiting.items()
        if (other.sender, other.order.command) != (sender, order.command)
    }
    if len(record.waiting) >= MOST_WAITING:
        raise Refused(Text("Too many rolls are waiting for their dice.", "出目の入力を待っているロールが多すぎます。"))
    record.waiting[tx.next_id()] = Waiting(
        sender=sender, order=order, draws=draws, need=needed.need, asked=needed.seat, secret=secret
    )
    tx.add("table")


def _still_wanted(tx: Transaction, waiting: Waiting) -> bool:
    if waiting.order.command["type"] == "say":
        return True
    command = read_command(tx.position.game, waiting.order)
    try:
        _check_moment(tx.position.state, command, waiting.order)
        return not list(command.examine(tx.position.state, REFEREE)) or waiting.order.overrule
    except Refused:
        return False


def settle(tx: Transaction, known: list[Draw] | None = None) -> None:
    """Run whatever follows by itself, and forget the waiting commands that play has passed by."""
    known = known if known is not None else []
    for key, waiting in list(tx.record.waiting.items()):
        if not waiting.sender:
            known += tx.edit().waiting.pop(key).draws
    for _ in range(0 if tx.record.paused else MOST_FOLLOW_UPS):
        step = next_step(tx.position.game, tx.position.state, tx.record.seated())
        if step is None or not play(tx, Step(REFEREE, order_for(step), "follow", known)):
            break
    for key, waiting in list(tx.record.waiting.items()):
        if waiting.sender and not _still_wanted(tx, waiting):
            del tx.edit().waiting[key]
