"""A fantasy table at one moment."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from zorome.core.files import FileModel, Number
from zorome.core.model import Model
from zorome.core.play import Secrecy
from zorome.core.seats import Viewer
from zorome.core.state import Figure, GameState, nobody
from zorome.core.text import BLANK, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.names import Ability, Exit, Specialty
from zorome.games.fantasy.model.pack import Pack

MOST_ADVENTURERS = 30
MOST_FOES = 60


class Options(FileModel):
    """F44 to F48, and the TN that F33 leaves to the GM."""

    foes_drop_at_fatal: bool = True
    fatal_wounds_stack: bool = True
    magic_specialty_bonus: bool = True
    banish_is_attack_magic: bool = True
    initiative_each_turn: bool = True
    spell_tn: Annotated[Number, Field(ge=1, le=99)] = rules.USUAL_TN


class Fight(Model):
    id: str
    turn: int = 0  # 0 while rows are being declared
    starts_when_ready: bool = False  # or else when the GM says so
    joined: list[str] = Field(default_factory=list)  # in order of arrival; never a hidden foe
    declared: list[str] = Field(default_factory=list)
    initiative: dict[str, int] = Field(default_factory=dict)
    order: list[str] = Field(default_factory=list)
    acted: list[str] = Field(default_factory=list)  # this turn
    given: str = ""  # whom the GM lets act next, out of order
    left: dict[str, Exit] = Field(default_factory=dict)
    loaded_on: dict[str, int] = Field(default_factory=dict)  # F31: the turn on which a slow weapon can shoot again
    actions: int = 0


class Asked(Model):
    """A check that the GM has asked of someone."""

    who: str
    ability: Ability
    specialty: Specialty | None = None
    tn: int = rules.USUAL_TN
    reason: Text = BLANK
    secrecy: Secrecy = "open"


class Owed(Model):
    """A check that a rule asks for, which the table rolls next: F43's poison, F36's panic or F41's camp."""

    who: str
    against: Literal["poison", "panic", "camp"]


class Spoils(Model):
    """The experience that the GM has yet to hand out, and the last fight's foes."""

    experience: int
    foes: list[str]


class State(GameState[Pack]):
    adventurers: list[Fighter] = Field(default_factory=list)
    foes: list[Fighter] = Field(default_factory=list)
    removed: list[Fighter] = Field(default_factory=list)
    options: Options = Field(default_factory=Options)
    fight: Fight | None = None
    asked: list[Asked] = Field(default_factory=list)
    owed: list[Owed] = Field(default_factory=list)
    dying: list[str] = Field(default_factory=list)  # adventurers whose death waits for the GM's word
    spoils: Spoils | None = None
    hours: int = 0

    def figures(self) -> Iterable[Figure]:
        return [Figure(one.id, one.label, one.is_foe, one.hidden, self.is_dead(one)) for one in self.everyone()]

    def awaited(self) -> list[str]:
        if self.dying:
            return list(self.dying)
        actor = self.acting()
        waiting = [asked.who for asked in self.asked] + [one.id for one in self.undeclared()]
        return list(dict.fromkeys([*waiting, actor.id] if actor else waiting))

    def moment(self) -> str:
        fight, actor = self.running, self.acting()
        return f"{fight.id}.{fight.turn}.{fight.actions}.{actor.id if actor else ''}" if fight else ""

    @property
    def running(self) -> Fight | None:
        """The fight, once its first turn has begun."""
        return self.fight if self.fight and self.fight.turn else None

    def everyone(self) -> list[Fighter]:
        return self.adventurers + self.foes

    def find(self, fighter_id: str) -> Fighter | None:
        for fighter in self.everyone():
            if fighter.id == fighter_id:
                return fighter
        return None

    def actor(self, fighter_id: str, viewer: Viewer | None = None) -> Fighter:
        """With a viewer, only someone whom that viewer may know of."""
        fighter = self.find(fighter_id)
        if fighter is None or (fighter.hidden and viewer is not None and not viewer.is_gm):
            raise nobody()
        return fighter

    def is_dead(self, fighter: Fighter) -> bool:
        return fighter.wound == rules.DEAD and fighter.id not in self.dying

    def living(self) -> list[Fighter]:
        return [adventurer for adventurer in self.adventurers if adventurer.wound != rules.DEAD]

    def is_out(self, fighter: Fighter) -> bool:
        return rules.is_out(fighter.wound, not fighter.is_foe, fighter.fights_on, self.options.foes_drop_at_fatal)

    def stands(self, fighter: Fighter) -> bool:
        """Whether they are still in the fight."""
        fight = self.fight
        return bool(fight and fighter.id in fight.joined and fighter.id not in fight.left) and not self.is_out(fighter)

    def engaged(self) -> list[Fighter]:
        """Everyone who has joined the fight, in that order, the fallen included."""
        by_id = {fighter.id: fighter for fighter in self.everyone()}
        return [by_id[key] for key in self.fight.joined if key in by_id] if self.fight else []

    def standing(self, foes: bool) -> list[Fighter]:
        return [fighter for fighter in self.engaged() if fighter.is_foe == foes and self.stands(fighter)]

    def in_order(self) -> list[Fighter]:
        """Those who still stand, in the order of this turn."""
        order = self.running.order if self.running else []
        return [fighter for key in order if (fighter := self.find(key)) and self.stands(fighter)]

    def in_row(self, foes: bool, row: int) -> list[Fighter]:
        return [fighter for fighter in self.standing(foes) if fighter.row == row]

    def undeclared(self) -> list[Fighter]:
        """F20: the adventurers who have yet to say where they stand."""
        fight = self.fight
        if fight is None or fight.turn:
            return []
        return [one for one in self.standing(False) if one.id not in fight.declared and one.id not in self.automatic]

    def acting(self) -> Fighter | None:
        """Whose action it is."""
        fight = self.running
        if fight is None:
            return None
        if fight.given and (fighter := self.find(fight.given)) and self.stands(fighter):
            return fighter
        for key in fight.order:
            if key not in fight.acted and (fighter := self.find(key)) and self.stands(fighter):
                return fighter
        return None
