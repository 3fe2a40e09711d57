"""With no GM, nobody is waited for without end: after a while, anyone can have the table take their step."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from zorome.core.commands import Sender
from zorome.core.model import Id
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.core.waits import THE_HOST, Wait
from zorome.storage.entries import Entry
from zorome.storage.record import Record
from zorome.table.catalogue import next_step, waits
from zorome.table.commands.dice import EnterFaces
from zorome.table.commands.seating import HandOverTable
from zorome.table.commands.settings import Resume
from zorome.table.playing import Step, order_for, play
from zorome.table.position import Position
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

PATIENCE = 30  # seconds
# For someone who has been waited for once and is not back. It is long enough that two taps at once take one step.
SHORT_PATIENCE = 3


class Holdup(NamedTuple):
    id: str
    wait: Wait
    due: float  # from this time on, the table may take the step


class _ReplaceHost(HandOverTable):
    """The host did not agree to it, so whoever follows gets no say over the others' links and characters."""

    def run(self, tx: Transaction) -> None:
        tx.edit().replaced_host = tx.record.replaced_host or tx.viewer.seat
        super().run(tx)


def has_host(record: Record) -> bool:
    return record.seats[record.leader()].role == "host"


def is_stalled(position: Position) -> bool:
    """Whether automatic play has gone on for so long that it has stopped, to be told to go on."""
    state = position.state
    return bool(state.automatic and not position.record.waiting and next_step(position.game, state))


def _in_play(position: Position) -> Iterator[Wait]:
    """Real dice come first, so that the table finishes the deed that was chosen rather than choosing another."""
    for key, roll in position.record.waiting.items():
        if not roll.secret:
            yield Wait(
                key, roll.asked, Text("Rolls their dice", "ダイスを自動で振ります"), partial(EnterFaces, waiting=key)
            )
    yield from waits(position.game, position.state)
    if is_stalled(position):
        yield Wait(position.state.moment(), THE_HOST, Text("Lets the fight go on", "戦いを続けます"), Resume)


def holdups(position: Position) -> list[Holdup]:
    """One for each seat that play waits for. A pause has no time limit, but a host who has gone can be replaced."""
    record = position.record
    if record.archived or not has_host(record):
        return []
    host, found = record.leader(), []

    def add(wait: Wait, patience: int) -> None:
        key = short_id(f"{wait.seat}/{wait.key}")
        found.append(Holdup(key, wait, record.awaited_since.get(key, 0) + patience))

    for wait in () if record.paused else _in_play(position):
        seat = host if wait.seat == THE_HOST else wait.seat
        if seat in record.seats and all(other.wait.seat != seat for other in found):
            is_gone = record.seats[seat].absent or record.seats[seat].removed
            add(wait._replace(seat=seat), SHORT_PATIENCE if is_gone else PATIENCE)
    if heir := record.seated().get(record.proposed_host):
        what = Text("Makes {who} the host", "{who}さんをホストにします").format(who=heir.name)
        add(Wait(record.proposed_host, host, what, partial(_ReplaceHost, seat=record.proposed_host)), PATIENCE)
    return found


def _come_back(tx: Transaction) -> None:
    seat = tx.record.seats[tx.viewer.seat]
    unseated = seat.role == "host" and tx.record.proposed_host
    if seat.absent or unseated:
        tx.note(Text("{who} is back.", "{who}さんが戻りました。"), who=seat.name)
        tx.seat(tx.viewer.seat).absent = False
    if unseated:
        tx.edit().proposed_host = ""


def _is_open_deed(tx: Transaction, entry: Entry) -> bool:
    """Only these count as coming back, so that no secret step is betrayed, nor who paused."""
    roll = tx.record.waiting.get(entry.id)
    is_open = not roll.secret if roll else entry.kind == "play" and entry.body.audience is None
    return is_open and entry.body.seat == tx.viewer.seat != ""


def keep_time(tx: Transaction) -> None:
    """Note who is back, and when each wait begins."""
    if any(_is_open_deed(tx, entry) for entry in tx.change.entries):
        _come_back(tx)
    tx.apply_record()
    known, now = tx.record.awaited_since, tx.sources.clock()
    since = {holdup.id: known.get(holdup.id, now) for holdup in holdups(tx.position)}
    if since != known:
        tx.edit().awaited_since = since


class StandIn(TableCommand):
    """Have the table take one step for someone who has been awaited long enough. `wait` is from the dock's view."""

    type: Literal["stand_in"] = "stand_in"
    sender: ClassVar[Sender] = "player"
    wait: Id

    def run(self, tx: Transaction) -> None:
        holdup = next((one for one in holdups(tx.position) if one.id == self.wait), None)
        if holdup is None:
            raise Refused(Text("Play has gone on already.", "すでに先へ進んでいます。"))
        seat = tx.edit().seats[holdup.wait.seat]
        if tx.sources.clock() < holdup.due:
            raise Refused(
                Text("Give {who} a little longer.", "もう少し{who}さんを待ちましょう。").format(who=seat.name)
            )
        if not (seat.absent or seat.removed):
            seat.absent = True
            began = Text("{by} had the table stand in for {who}.", "{by}さんが、{who}さんの分を自動で進めました。")
            tx.note(began, by=tx.record.seats[tx.viewer.seat].name, who=seat.name)
        # Should the same wait come back, its time starts again.
        tx.edit().awaited_since.pop(holdup.id, None)
        command, asker = holdup.wait.step(), tx.viewer
        tx.viewer = Viewer(holdup.wait.seat, seat.role)
        if isinstance(command, TableCommand):
            command.run(tx)
        else:
            play(tx, Step(tx.viewer, order_for(command), machine_rolls=True))
        tx.viewer = asker


class ComeBack(TableCommand):
    """Be waited for in full again. From the host, it also declines to be replaced."""

    type: Literal["come_back"] = "come_back"
    sender: ClassVar[Sender] = "player"

    def run(self, tx: Transaction) -> None:
        _come_back(tx)


class ProposeHost(TableCommand):
    """The host is asked, and like anyone else is waited for only so long."""

    type: Literal["propose_host"] = "propose_host"
    sender: ClassVar[Sender] = "player"
    seat: Id

    def run(self, tx: Transaction) -> None:
        if not has_host(tx.record):
            raise Refused(Text("Only the GM can hand this table over.", "この卓を譲れるのはGMだけです。"))
        heir = tx.seat(self.seat)
        if heir.role != "player":
            raise Refused(Text("Choose one of the players.", "プレイヤーの中から選んでください。"))
        if tx.record.proposed_host != self.seat:
            tx.edit().proposed_host = self.seat
            proposed = Text("{by} proposes {who} as the host.", "{by}さんが、{who}さんへのホスト交代を提案しました。")
            tx.note(proposed, by=tx.record.seats[tx.viewer.seat].name, who=heir.name)


COMMANDS = (StandIn, ComeBack, ProposeHost)
