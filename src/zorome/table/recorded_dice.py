"""Dice that keep a record of one step's rolls, and stop for real ones."""

from zorome.core.dice import UNNAMED, Dice, Purpose
from zorome.core.state import Modifier
from zorome.storage.record import Draw, Need
from zorome.table.rollers import Rollers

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

    def __init__(self, machine: Dice, known: list[Draw], rollers: Rollers) -> None:
        self._machine = machine
        self._known = known
        self._rollers = rollers
        self.draws: list[Draw] = []
        self._modifier: Modifier | None = None

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        need = Need(by=by, purpose=purpose.label, purpose_id=purpose.id, count=count, sides=sides)
        first_by = self.draws[0].need.by if self.draws else by
        draw = next((known for known in self._known if known.need.key == need.key), None)
        if draw is not None:
            self._known.remove(draw)
        elif purpose.by_hand and count <= MOST_BY_HAND and (seat := self._rollers(by, first_by)):
            raise FacesNeeded(need, seat)
        else:
            draw = Draw(need=need, faces=self._machine.roll(count, sides, by, purpose))
        self._modifier = draw.modifier
        self.draws.append(draw.model_copy(update={"modifier": None}) if draw.modifier else draw)
        return draw.faces

    def take_modifier(self) -> Modifier | None:
        """The one that goes with the last dice. It is recorded with them only if the rules have taken it."""
        modifier, self._modifier = self._modifier, None
        if modifier:
            self.draws[-1].modifier = modifier
        return modifier
