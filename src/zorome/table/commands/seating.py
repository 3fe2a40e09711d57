"""Who sits at the table, and the links that let them in."""

from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.files import fold
from zorome.core.model import Id, Name
from zorome.core.play import short_id
from zorome.core.refusal import Forbidden, Refused, not_yours
from zorome.core.seats import Role, Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.table.playing import order_for
from zorome.table.record import INVITATION, Record, Seat
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

MOST_SEATS = 24


def _check_name(tx: Transaction, name: str, advice: Text) -> None:
    if any(fold(seat.name) == fold(name) for key, seat in tx.record.seated().items() if key != tx.viewer.seat):
        taken = Text(
            "Someone here is already called {name}. {advice}", "「{name}」さんはすでに参加しています。{advice}"
        )
        raise Refused(taken.format(name=name, advice=advice))


def _add_seat(tx: Transaction, name: str, role: Role) -> None:
    if len(tx.record.seated()) >= MOST_SEATS:
        raise Refused(Text("The table is full: it has {n} seats.", "満席です。席は{n}までです。").format(n=MOST_SEATS))
    seat_id = short_id(f"seat/{tx.receipt}")
    tx.edit().seats[seat_id] = Seat(name=name, role=role)
    tx.change.links[seat_id] = tx.sources.token()


class Join(TableCommand):
    """Sent by the server for whoever holds the invitation. The new seat is the one that the change links."""

    type: Literal["join"] = "join"
    name: Name

    def run(self, tx: Transaction) -> None:
        advice = Text(
            "If that is you, ask whoever runs the table for your personal link.",
            "ご本人なら、GMかホストに個人リンクをもらってください。",
        )
        _check_name(tx, self.name, advice)
        _add_seat(tx, self.name, "player")
        tx.note(Text("{who} joined the table.", "{who}さんが参加しました。"), who=self.name)


class AddSpectator(TableCommand):
    type: Literal["add_spectator"] = "add_spectator"

    def run(self, tx: Transaction) -> None:
        _add_seat(tx, "TV", "spectator")


class Rename(TableCommand):
    type: Literal["rename"] = "rename"
    sender: ClassVar[Sender] = "player"
    name: Name

    def run(self, tx: Transaction) -> None:
        _check_name(tx, self.name, Text("Choose another name.", "別の名前にしてください。"))
        tx.seat(tx.viewer.seat).name = self.name


class RemoveSeat(TableCommand):
    """Their characters stay, for the GM to play or hand on."""

    type: Literal["remove_seat"] = "remove_seat"
    seat: Id

    def run(self, tx: Transaction) -> None:
        if self.seat == tx.viewer.seat:
            raise Refused(Text("Hand over your seat before you leave it.", "先に、ほかの人へ席を譲ってください。"))
        seat = tx.seat(self.seat)
        seat.removed = True
        tx.change.links[self.seat] = None
        if seat.role != "spectator":
            tx.note(Text("{who} left the table.", "{who}さんが退席しました。"), who=seat.name)


def may_hold_link(record: Record, viewer: Viewer, seat_id: str) -> bool:
    """A link opens a player's secrets, so a host gets it only to bring back someone who has dropped out."""
    is_vacant = record.seats[seat_id].role == "spectator" or seat_id in viewer.stands_in_for
    return viewer.is_gm or seat_id == viewer.seat or (viewer.leads and is_vacant)


class RenewLink(TableCommand):
    """The old link stops working, and so does every device that came in by it. `seat` may be "invitation"."""

    type: Literal["renew_link"] = "renew_link"
    in_archive: ClassVar[bool] = True
    seat: Id

    def run(self, tx: Transaction) -> None:
        if self.seat != INVITATION:
            tx.seat(self.seat)
            if not may_hold_link(tx.record, tx.viewer, self.seat):
                raise Forbidden(Text("They are at the table now.", "その人は、いま卓にいます。"))
        tx.change.links[self.seat] = tx.sources.token()


class CloseInvitation(TableCommand):
    type: Literal["close_invitation"] = "close_invitation"
    in_archive: ClassVar[bool] = True

    def run(self, tx: Transaction) -> None:
        tx.change.links[INVITATION] = None


class HandOverTable(TableCommand):
    """Swap places with a player."""

    type: Literal["hand_over_table"] = "hand_over_table"
    seat: Id

    def run(self, tx: Transaction) -> None:
        mine, theirs = tx.seat(tx.viewer.seat), tx.seat(self.seat)
        if theirs.role != "player":
            raise Refused(Text("Choose one of the players.", "プレイヤーの中から選んでください。"))
        mine.role, theirs.role = theirs.role, mine.role
        tx.retold = True
        # A roll that the old GM had begun may be a hidden foe's, and nobody could finish it now.
        record = tx.edit()
        record.waiting = {key: roll for key, roll in record.waiting.items() if roll.sender != tx.viewer.seat}
        tx.note(Text("{who} now runs the table.", "{who}さんが卓の進行を引き継ぎました。"), who=theirs.name)


def may_hand_over(record: Record, state: GameState[Any], viewer: Viewer, figure_id: str) -> bool:
    """A character's secrets go with it, so a host cannot take a companion, or one whose player is at the table."""
    unclaimed = figure_id in state.owners and state.owners[figure_id] not in record.seated()
    return viewer.is_gm or (viewer.leads and (unclaimed or state.owns(viewer, figure_id)))


class HandOverCharacter(TableCommand):
    """Who plays a character is part of the game, so this can be undone."""

    type: Literal["hand_over_character"] = "hand_over_character"
    who: Id
    seat: Id

    def run(self, tx: Transaction) -> None:
        seat, figure = tx.seat(self.seat), tx.position.state.figure(tx.viewer, self.who)
        if figure.is_foe or seat.role == "spectator":
            raise Refused(
                Text(
                    "Only a character can be handed over, and only to someone who plays.",
                    "渡せるのはキャラクターだけで、観戦席には渡せません。",
                )
            )
        state = tx.position.scratch_state()
        if not may_hand_over(tx.record, state, tx.viewer, self.who):
            raise not_yours()
        state.owners[self.who] = self.seat
        names = {"who": figure.name, "seat": Text.same(seat.name)}
        handed = Noted(headline=Text("{seat} now plays {who}.", "{who}は{seat}さんが担当します。"), names=names)
        tx.add("play", [handed], tx.position.with_state(state), order=order_for(self))
        tx.change.clears_redo = True


COMMANDS = (AddSpectator, Rename, RemoveSeat, RenewLink, CloseInvitation, HandOverTable, HandOverCharacter)
