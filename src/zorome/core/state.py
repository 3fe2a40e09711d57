"""What every game's state has in common. All of it can be undone."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import ConfigDict, Field, SkipValidation
from pydantic.json_schema import SkipJsonSchema

from zorome.core import clock
from zorome.core.faces import Face, face_for
from zorome.core.figure_faces import FACES, BundledFaces, emblem_in, named
from zorome.core.model import Model
from zorome.core.packs import Pack
from zorome.core.parts import Parts
from zorome.core.refusal import Refused
from zorome.core.seats import Member, Viewer
from zorome.core.speakers import Speaker
from zorome.core.text import Text
from zorome.core.writing import Writing

P = TypeVar("P", bound=Pack)
ALL_FOES = "foes"  # in `automatic`, in place of an id
FightResult = Literal["victory", "flight", "defeat"]


class Figure(NamedTuple):
    """A character or a foe, as far as the shared screens need to know."""

    id: str
    name: Text
    is_foe: bool
    hidden: bool = False
    dead: bool = False


class Modifier(Model):
    value: int
    reason: str = ""
    asked: str = ""  # the roll that its figure was being asked for when it was set, with which it lapses

    def plus(self, other: "Modifier | None") -> "Modifier":
        if other is None:
            return self
        return Modifier(value=self.value + other.value, reason=" / ".join(filter(None, (self.reason, other.reason))))


class Absence(Model):
    """A player who is not there this evening."""

    behind: list[str] = Field(default_factory=list)  # their characters that were set aside for it
    along: list[str] = Field(default_factory=list)  # those that were made automatic for it
    comes_along: bool = True
    shares: bool = True  # in what the whole party is given


def nobody() -> Refused:
    """The one answer for a figure that is gone, hidden or made up, so that a refusal betrays nobody."""
    return Refused(Text("There is nobody like that here now.", "その相手は、いまここにはいません。"))


class GameState(Model, Generic[P]):
    """Plain data: it is stored as JSON, so no sets, and nothing that depends on reordering a dict's keys."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    bundled_faces: ClassVar[BundledFaces | None] = None

    # These are handed in, and stored apart. A step of play changes `parts`, and may add to `writing` and `pack`.
    game_id: str = Field("", exclude=True)
    pack: SkipValidation[P] = Field(exclude=True)
    parts: SkipJsonSchema[Parts] = Field(default_factory=Parts, exclude=True)
    writing: SkipJsonSchema[Writing] = Field(default_factory=Writing, exclude=True)
    seats: SkipValidation[Mapping[str, Member]] = Field(default_factory=dict, exclude=True)  # those at the table
    # Each feature's `speakers`.
    casts: SkipJsonSchema[SkipValidation[Sequence[Callable[[Any, Viewer], Iterable[Speaker]]]]] = Field(
        (), exclude=True
    )

    owners: dict[str, str] = Field(default_factory=dict)  # character to seat
    revealed: list[str] = Field(default_factory=list)  # figures whose secrets everyone may know
    automatic: list[str] = Field(default_factory=list)  # figures that play by their tactic
    modifiers: dict[str, Modifier] = Field(default_factory=dict)  # waiting for each figure's next check
    show_odds: bool = True
    scripted: bool = False  # an adventure is being played
    newcomers_wait: bool = False  # the narrator is running a fight
    absent: dict[str, Absence] = Field(default_factory=dict)  # by seat
    evening: int = 1  # of play at this table
    hours: int = 0  # that have passed by the rules
    clock_shift: int = 0  # hours that no rule counts: the rest of a night, or the GM's setting of the clock

    @property
    def time(self) -> int:
        return clock.START + self.hours + self.clock_shift

    @property
    def when(self) -> Text:
        return clock.day_and_hour(self.time)

    def set_clock(self, time: int) -> None:
        self.clock_shift += time - self.time

    @abstractmethod
    def figures(self) -> Iterable[Figure]:
        """Everyone in play, hidden foes included."""

    @abstractmethod
    def awaited(self) -> list[str]:
        """The figures whose turn it is, or who owe an answer."""

    @abstractmethod
    def moment(self) -> str:
        """Names the present turn, from public facts alone, and changes after every turn action. "" out of a fight."""

    def rolls_asked(self, figure_id: str) -> list[str]:
        """An id for each roll that waits for this figure and may never be made, the most pressing first."""
        return []

    def is_interrupted(self) -> bool:
        """Whether the turns have stopped for an answer."""
        return False

    def drop_lapsed_modifiers(self) -> None:
        for figure_id, modifier in list(self.modifiers.items()):
            if modifier.asked and modifier.asked not in self.rolls_asked(figure_id):
                del self.modifiers[figure_id]

    def figure(self, viewer: Viewer, figure_id: str) -> Figure:
        for figure in self.figures():
            if figure.id == figure_id and (viewer.is_gm or not figure.hidden):
                return figure
        raise nobody()

    def usual_face(self, name: Text, is_foe: bool = False) -> Face:
        """What someone of this name wears, until a face is chosen for them."""
        bundled = self.bundled_faces
        if is_foe:
            return self.writing[FACES].get(named(name)) or (bundled and bundled.foe(name)) or emblem_in(name)
        return (bundled and bundled.character(name)) or face_for(name.en, self.game_id)

    def plain_name(self, figure: Figure) -> Text:
        """Without whatever tells it from its namesakes."""
        return figure.name

    def face_of(self, figure: Figure) -> Face:
        """The same for every seat that sees the figure."""
        return self.writing[FACES].get(figure.id) or self.usual_face(self.plain_name(figure), figure.is_foe)

    def member(self, seat: str) -> Member:
        if seat not in self.seats:
            raise Refused(Text("That person is not at this table.", "その人はこの卓にいません。"))
        return self.seats[seat]

    def characters_of(self, seat: str) -> list[Figure]:
        return [figure for figure in self.figures() if self.owners.get(figure.id) == seat]

    def companions(self) -> list[Figure]:
        """The living characters who belong to nobody."""
        return [one for one in self.figures() if not (one.is_foe or one.dead or one.id in self.owners)]

    def hand_over(self, figure_id: str, seat: str) -> None:
        """It stops playing itself if it did so for want of a player, and starts if its new one is absent."""
        before = self.absent.get(self.owners.get(figure_id, ""))
        if figure_id not in self.owners or (before and figure_id in before.along):
            self.automatic = [other for other in self.automatic if other != figure_id]
        if before:
            before.along = [other for other in before.along if other != figure_id]
        self.owners[figure_id] = seat
        if seat in self.absent and figure_id not in self.automatic:
            self.absent[seat].along.append(figure_id)
            self.automatic.append(figure_id)

    def is_automatic(self, figure_id: str) -> bool:
        if figure_id in self.automatic:
            return True
        return ALL_FOES in self.automatic and any(one.id == figure_id and one.is_foe for one in self.figures())

    def may_lurk_on(self, figure_id: str) -> bool:
        """Whether a foe that is still hidden stays after its fight. One that an adventure runs goes with its scene."""
        return not (self.scripted and self.is_automatic(figure_id))

    def owns(self, viewer: Viewer, figure_id: str) -> bool:
        return self.owners.get(figure_id) == viewer.seat

    def player_of(self, viewer: Viewer, figure_id: str) -> str:
        """The seat whose screen marks this figure as its own. The GM's marks none."""
        return "" if viewer.is_gm else self.owners.get(figure_id, "")

    def controls(self, viewer: Viewer, figure_id: str) -> bool:
        return viewer.is_gm or self.owns(viewer, figure_id) or self.owners.get(figure_id) in viewer.stands_in_for

    def knows(self, viewer: Viewer, figure_id: str) -> bool:
        """Whether the viewer may know this figure's secrets: a foe's numbers, or a character's hidden past."""
        return viewer.is_gm or self.owns(viewer, figure_id) or figure_id in self.revealed
