"""Whose hand a die is in: the machine's, or that of someone with real dice."""

from collections.abc import Callable

from zorome.core.dice import UNNAMED, Dice, Purpose
from zorome.table.record import Draw, Need

# Nobody wants to type in more than this.
MOST_BY_HAND = 12


class FacesNeeded(Exception):
    def __init__(self, need: Need, seat: str) -> None:
        self.need = need
        self.seat = seat


class RecordedDice:
    """Dice for one run of a command, which keep a record of what they rolled.

    Faces that are `known` (entered, or kept from before an amendment) are used up first. They are matched by who
    rolls and what for, not by order, because the run may take another course than the one that drew them.
    """

    def __init__(self, machine: Dice, known: list[Draw], holder: Callable[[str], str]) -> None:
        self._machine = machine
        self._known = known
        self._holder = holder
        self.draws: list[Draw] = []

    def put_down(self) -> None:
        """`holder` knows the run, which knows these dice. Left so, each old state would wait for the collector."""
        del self._holder

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        need = Need(by=by, purpose=purpose.label, purpose_id=purpose.id, count=count, sides=sides)
        draw = next((known for known in self._known if known.need.key == need.key), None)
        if draw is not None:
            self._known.remove(draw)
        elif purpose.by_hand and count <= MOST_BY_HAND and (seat := self._holder(by)):
            raise FacesNeeded(need, seat)
        else:
            draw = Draw(need=need, faces=self._machine.roll(count, sides, by, purpose))
        self.draws.append(draw)
        return draw.faces
