"""Who rolls each die of a step: the machine, or someone with real dice."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.storage.record import Record

MACHINE = ""


class Rollers(Protocol):
    def __call__(self, by: str, first_by: str) -> str:
        """The seat that is asked for the dice of `by`, or MACHINE. The step's first dice were for `first_by`."""


def machine_alone(by: str, first_by: str) -> str:
    return MACHINE


@dataclass(frozen=True, slots=True)
class OwnDice:
    """Whoever acts for a figure rolls for it. Other dice, such as the target's, stay with their owner."""

    record: Record
    state: GameState[Any]  # as the step changes it, so that a new character's first die is its player's
    sender: str  # "" for a follow-up
    acts_for: str | None
    by_hand: bool  # the sender asked to roll this once

    def __call__(self, by: str, first_by: str) -> str:
        if self.sender and by == (self.acts_for or first_by):
            if self.by_hand:
                return self.sender
            if self.acts_for:
                return self._if_own_dice(self.sender)
        sent_by_gm = bool(self.sender) and self.record.seats[self.sender].role == "gm"
        owners = {who: seat for who, seat in self.state.owners.items() if seat not in self.state.absent}
        return self._if_own_dice(seat_of(self.record, owners, by) or (self.sender if sent_by_gm else MACHINE))

    def _if_own_dice(self, seat_id: str) -> str:
        seat = self.record.seats.get(seat_id)
        # Someone whom the table stands in for is asked again only when they act themselves.
        is_here = seat is not None and not seat.removed and (seat_id == self.sender or not seat.absent)
        rolls = seat and is_here and seat.own_dice and (self.record.real_dice or seat.role == "gm")
        return seat_id if rolls else MACHINE


def seat_of(record: Record, owners: Mapping[str, str], by: str) -> str:
    """Whose dice they are: a figure's player's, or in the chat a seat's own. "" for the GM's side."""
    return by if by in record.seats else owners.get(by, "")


def require_real_dice(record: Record, viewer: Viewer) -> None:
    if not (record.real_dice or viewer.is_gm):
        raise Refused(Text("Real dice are not allowed at this table.", "この卓では、手元のダイスは使えません。"))
