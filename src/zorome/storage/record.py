"""The seats, the settings and the rolls that are waiting. Undo never touches them."""

from typing import Annotated, Any

from pydantic import Field

from zorome.core.model import Id, Model
from zorome.core.seats import Role
from zorome.core.state import Modifier
from zorome.core.text import Text

INVITATION = "invitation"  # the name of the one link that is no seat's


class Seat(Model):
    name: str
    role: Role
    own_dice: bool = False
    absent: bool = False  # the table has stood in for them, and they have not played since
    removed: bool = False  # kept, so that the log still has the name


class Order(Model):
    """A command, and how it is to be carried out."""

    command: Annotated[dict[str, Any], Field(description="One of the table's or the game's commands.")]
    at: Annotated[Id, Field(description="For a turn action, the `at` of the offer.")] = ""
    overrule: Annotated[bool, Field(description="For the GM: do it although a rule objects.")] = False
    by_hand: Annotated[bool, Field(description="Ask the sender for the faces of real dice.")] = False


class Need(Model):
    """Dice that a command rolls."""

    by: str
    purpose: Text
    purpose_id: str = ""
    count: int
    sides: int

    @property
    def key(self) -> tuple[str, str, int, int]:
        """What these dice are known by. The label is no part of it, so that it can be reworded."""
        return self.purpose_id, self.by, self.count, self.sides


class Draw(Model):
    need: Need
    faces: tuple[int, ...]
    entered: bool = False
    seat: str = ""  # the player whose dice these are; "" for the GM's side, whose dice can be secret
    modifier: Modifier | None = None  # from an amendment: it goes wherever these dice go


class Waiting(Model):
    """A command that waits for real dice, with the faces that it already has."""

    sender: str  # "" for a follow-up
    stands_in_for: list[str] = Field(default_factory=list)  # the seats that the sender could answer for at the time
    order: Order
    draws: list[Draw]
    need: Need
    seed: str = ""  # so that it makes the same ids when it is run again, since dice may be for one of them
    asked: str
    secret: bool


class Record(Model):
    game: str
    title: Text
    seats: dict[str, Seat] = Field(default_factory=dict)
    waiting: dict[str, Waiting] = Field(default_factory=dict)
    shown: list[str] = Field(default_factory=list)  # secret entries that the GM has since shown
    awaited_since: dict[str, float] = Field(default_factory=dict)  # with no GM: when each wait began, by its key
    proposed_host: str = ""  # the seat that takes over unless the host answers
    replaced_host: str = ""  # while others hold this seat's place, they do so as caretakers
    reworded: dict[str, str] = Field(default_factory=dict)  # edited lines, by entry; "" for one that is removed
    real_dice: bool = True
    spectators_talk: bool = False  # in the asides
    paused: bool = False
    archived: bool = False

    def seated(self) -> dict[str, Seat]:
        return {seat_id: seat for seat_id, seat in self.seats.items() if not seat.removed}

    def leader(self) -> str:
        """The seat of the GM, or of the host."""
        return next(seat_id for seat_id, seat in self.seats.items() if seat.role in ("gm", "host"))
