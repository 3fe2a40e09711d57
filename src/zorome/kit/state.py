"""The state that the kit keeps for a game, and the little that it must ask of the game's rules."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from zorome.core.faces import Crop, Face, Pictures
from zorome.core.figure_faces import FACES
from zorome.core.model import Model
from zorome.core.seats import Viewer
from zorome.core.state import FightResult, Figure, GameState, P, nobody
from zorome.core.text import Text
from zorome.kit.actors import Actor
from zorome.kit.questions import AskedCheck, Q, Verdict

MOST_CHARACTERS = 30
MOST_FOES = 60
MOST_REMOVED = MOST_CHARACTERS + MOST_FOES
MOST_ASKED = 20


@dataclass(frozen=True)
class Wording:
    """A game's own words for what the kit does, and the rules that it cites for them."""

    roll: Text  # on the button that answers a check
    newcomer: Text  # over the ways to get a character
    spared: Text  # what is left of a death that is not confirmed
    fight_begins: Text
    character_rules: tuple[str, ...]
    foe_rules: tuple[str, ...]
    fight_rules: tuple[str, ...]
    ending_rules: tuple[str, ...]
    death_rules: tuple[str, ...]


class BaseFight(Model):
    """Each game adds its own turns."""

    id: str
    proposals: dict[str, Text] = Field(default_factory=dict)  # each character's free action that awaits the GM's word

    @abstractmethod
    def has_left(self, who: str) -> bool:
        """Whether they have fled or given up."""


A = TypeVar("A", bound=Actor)
F = TypeVar("F", bound=BaseFight)


class PartyState(GameState[P], Generic[P, A, Q, F]):
    """A party of characters, who roll the checks that are asked of them and fight foes."""

    wording: ClassVar[Wording]

    actors: dict[str, A] = Field(default_factory=dict)  # in order of arrival
    removed: dict[str, A] = Field(default_factory=dict)  # they can be brought back
    asked: dict[str, AskedCheck[Q]] = Field(default_factory=dict)  # oldest first
    answered: dict[str, dict[str, Verdict]] = Field(default_factory=dict)  # by check, until its asker takes them
    fight: F | None = None
    fought: dict[str, FightResult] = Field(default_factory=dict)  # by fight; one that was called off is not here
    last_foes: list[str] = Field(default_factory=list)  # those that were seen in the last fight

    @abstractmethod
    def is_down(self, actor: A) -> bool:
        """Whether its wounds keep it from acting."""

    @abstractmethod
    def new_fight(self, fight_id: str) -> F: ...

    def join_fight(self, actor: A) -> None:
        """Enter the fight, if one is on. A game in which being there is enough has nothing to do."""

    @abstractmethod
    def leave_fight(self, actor: A) -> None:
        """Lose one's place in the fight, if one is on, as if one had never joined it."""

    def unseen(self, actor: A) -> bool:
        """Whether the players may not know that it is there."""
        return actor.hidden

    @property
    def characters(self) -> list[A]:
        return [actor for actor in self.actors.values() if not actor.is_foe]

    @property
    def foes(self) -> list[A]:
        return [actor for actor in self.actors.values() if actor.is_foe]

    @property
    def deaths(self) -> list[A]:
        """The characters whose death waits to be confirmed."""
        return [actor for actor in self.actors.values() if actor.at_deaths_door]

    def everyone(self) -> list[A]:
        return self.characters + self.foes

    def able(self) -> list[A]:
        """The characters who can attempt a check or stand in a fight."""
        return [character for character in self.characters if not self.is_down(character)]

    def stayed_behind(self) -> list[A]:
        """The characters who are out of the party until their player is back."""
        absences = [absence for seat, absence in self.absent.items() if seat in self.seats]
        return [self.removed[who] for absence in absences for who in absence.behind if who in self.removed]

    def sharers(self) -> list[A]:
        """Those who get what the whole party is given. For an absent player's character, the GM has said."""
        left_out = {seat for seat, absence in self.absent.items() if seat in self.seats and not absence.shares}
        return [one for one in (*self.able(), *self.stayed_behind()) if self.owners.get(one.id) not in left_out]

    def unbeaten(self) -> list[A]:
        """The foes that can still fight, the hidden included."""
        return [foe for foe in self.foes if not (self.is_down(foe) or (self.fight and self.fight.has_left(foe.id)))]

    def reserve(self) -> list[A]:
        """The hidden foes that keep a fight from being won, once no other is left in it."""
        fight, foes = self.fight, self.unbeaten()
        is_held = fight and all(foe.hidden for foe in foes) and any(not fight.has_left(one.id) for one in self.able())
        return foes if is_held else []

    def actor(self, who: str, viewer: Viewer | None = None) -> A:
        """With a viewer, only someone whom that viewer may know of."""
        actor = self.actors.get(who)
        if actor is None or (viewer is not None and not viewer.is_gm and self.unseen(actor)):
            raise nobody()
        return actor

    def _figure(self, actor: A) -> Figure:
        return Figure(actor.id, actor.label, actor.is_foe, self.unseen(actor), actor.is_dead)

    def figure(self, viewer: Viewer, figure_id: str) -> Figure:
        return self._figure(self.actor(figure_id, viewer))

    def figures(self) -> Iterable[Figure]:
        return [self._figure(actor) for actor in self.everyone()]

    def plain_name(self, figure: Figure) -> Text:
        return (self.actors.get(figure.id) or self.removed[figure.id]).name

    def face(self, actor: A) -> Face:
        """As it looks on a board or in a list."""
        return (self.writing[FACES].get(actor.id) or self.usual_face(actor.name, actor.is_foe)).showing()

    def face_in_file(self, who: str) -> dict[str, Any]:
        """The `face` key of a sheet or an encounter, if one was chosen. Uploads stay with their table."""
        if (face := self.writing[FACES].get(who)) is None:
            return {}
        return {"face": face.emblem or face.model_copy(update={"pictures": Pictures(), "crop": Crop()}).model_dump()}

    def owed_by(self, who: str) -> list[AskedCheck[Q]]:
        """The checks that they have yet to roll, oldest first."""
        return [check for check in self.asked.values() if who in check.to_roll]

    def rolls_asked(self, figure_id: str) -> list[str]:
        return [check.id for check in self.owed_by(figure_id)]

    def is_interrupted(self) -> bool:
        return bool(self.deaths)

    def to_roll(self) -> list[str]:
        """Everyone who has a check to roll."""
        return list(dict.fromkeys(who for check in self.asked.values() for who in check.to_roll))

    def stop_asking(self, check: AskedCheck[Q], who: str) -> None:
        check.to_roll.remove(who)
        if not check.to_roll:
            del self.asked[check.id]
            if check.keeps_answers:
                self.answered[check.id] = check.answers

    def excuse(self, actor: A) -> None:
        """Wait for no more rolls from it. A game whose rules call for rolls of their own drops those too."""
        for check in self.owed_by(actor.id):
            self.stop_asking(check, actor.id)

    def set_aside(self, actor: A) -> None:
        """Take it off the table, with everything that waits for it."""
        self.leave_fight(actor)
        self.excuse(actor)
        self.modifiers.pop(actor.id, None)
        self.removed[actor.id] = self.actors.pop(actor.id)

    def forget(self, who: str) -> None:
        """Let go of someone who was set aside. Whether their secrets were revealed stays, for the log."""
        del self.removed[who]
        self.automatic = [other for other in self.automatic if other != who]


State = PartyState[Any, Any, Any, Any]
S = TypeVar("S", bound=State)
