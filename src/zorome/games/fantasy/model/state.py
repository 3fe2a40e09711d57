"""A fantasy table at one moment."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.figure_faces import BundledFaces
from zorome.core.files import FileModel, Number
from zorome.core.model import Model
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.holders import Holder
from zorome.games.fantasy.model.names import Exit
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.questions import AbilityQuestion
from zorome.kit.state import BaseFight, PartyState, Wording


class Options(FileModel):
    """F44 to F48, and the TN that F33 leaves to the GM."""

    foes_drop_at_fatal: bool = True
    fatal_wounds_stack: bool = True
    magic_specialty_bonus: bool = True
    banish_is_attack_magic: bool = True
    initiative_each_turn: bool = True
    spell_tn: Annotated[Number, Field(ge=1, le=99)] = rules.USUAL_TN


class Fight(BaseFight):
    turn: int = 0  # 0 while rows are being declared
    starts_when_ready: bool = False  # or else when the GM says so
    joined: list[str] = Field(default_factory=list)  # in order of arrival; never a hidden foe
    declared: list[str] = Field(default_factory=list)
    arriving: list[str] = Field(default_factory=list)  # latecomers, who join once they have chosen a row
    initiative: dict[str, int] = Field(default_factory=dict)
    order: list[str] = Field(default_factory=list)
    acted: list[str] = Field(default_factory=list)  # this turn
    late: list[str] = Field(default_factory=list)  # those of them who only joined after their place had passed
    given: str = ""  # whom the GM lets act next, out of order
    left: dict[str, Exit] = Field(default_factory=dict)
    loaded_on: dict[str, int] = Field(default_factory=dict)  # F31: the turn on which a slow weapon can shoot again
    actions: int = 0

    def has_left(self, who: str) -> bool:
        return who in self.left


class Owed(Model):
    """A check that a rule asks for, which the table rolls next: F43's poison, F36's panic or F41's camp."""

    who: str
    against: Literal["poison", "panic", "camp"]


class State(PartyState[Pack, Fighter, AbilityQuestion, Fight]):
    bundled_faces: ClassVar[BundledFaces] = BundledFaces(Path(__file__).parents[1] / "data" / "faces.toml")
    wording: ClassVar[Wording] = Wording(
        roll=Text("Roll the dice", "サイコロを振る"),
        newcomer=Text("Choose your adventurer", "冒険者を選びましょう"),
        spared=Text("A fatal wound instead", "致命傷にとどめます"),
        fight_begins=Text("A fight breaks out!", "戦闘シーンです！"),
        character_rules=("F1",),
        foe_rules=("F19",),
        fight_rules=("F19", "F20"),
        ending_rules=("F43",),
        death_rules=("F30",),
    )

    options: Options = Field(default_factory=Options)
    pool: Holder = Field(default_factory=Holder)  # the party's purse and pack
    owed: list[Owed] = Field(default_factory=list)
    experience_due: int = 0  # for beaten foes, until the GM hands it out
    experience_paid: dict[str, int] = Field(default_factory=dict)  # how much of that some have had ahead of the rest

    def owed_experience(self) -> list[Fighter]:
        """Those who have had none of what is due."""
        return [one for one in self.sharers() if self.experience_due and one.id not in self.experience_paid]

    def pay_experience(self, winners: list[Fighter], points: int) -> None:
        paid = {one.id: self.experience_paid.get(one.id, 0) + points * (one in winners) for one in self.sharers()}
        settled = min([self.experience_due, *paid.values()])
        self.experience_due -= settled
        ahead = {key: min(had - settled, self.experience_due) for key, had in paid.items()}
        self.experience_paid = {key: had for key, had in ahead.items() if had}

    def awaited(self) -> list[str]:
        if deaths := self.deaths:
            return [one.id for one in deaths]
        actor = self.acting()
        waiting = self.to_roll() + [one.id for one in self.undeclared()]
        return list(dict.fromkeys([*waiting, actor.id] if actor else waiting))

    def moment(self) -> str:
        fight, actor = self.running, self.acting()
        return f"{fight.id}.{fight.turn}.{fight.actions}.{actor.id if actor else ''}" if fight else ""

    @property
    def running(self) -> Fight | None:
        """The fight, once its first turn has begun."""
        return self.fight if self.fight and self.fight.turn else None

    def is_down(self, actor: Fighter) -> bool:
        return rules.is_out(actor.wound, not actor.is_foe, actor.fights_on, self.options.foes_drop_at_fatal)

    def excuse(self, actor: Fighter) -> None:
        super().excuse(actor)
        self.owed = [owed for owed in self.owed if owed.who != actor.id]

    def new_fight(self, fight_id: str) -> Fight:
        return Fight(id=fight_id)

    def join_fight(self, actor: Fighter) -> None:
        """F26. Whoever has acted this turn stays marked, so that leaving and returning gains nothing."""
        if fight := self.fight:
            fight.left.pop(actor.id, None)
            if not (actor.is_foe or self.owners.get(actor.id) or actor.id in fight.declared):
                fight.declared.append(actor.id)
            fight.arriving = [other for other in fight.arriving if other != actor.id]
            if actor.id not in fight.joined:
                is_late = fight.turn and not (actor.is_foe or actor.id in fight.declared)
                (fight.arriving if is_late else fight.joined).append(actor.id)

    def leave_fight(self, actor: Fighter) -> None:
        if fight := self.fight:
            for ids in (fight.joined, fight.declared, fight.arriving, fight.order):
                ids[:] = [other for other in ids if other != actor.id]
            fight.initiative.pop(actor.id, None)
            if fight.given == actor.id:
                fight.given = ""

    def stands(self, fighter: Fighter) -> bool:
        """Whether they are still in the fight."""
        fight = self.fight
        return bool(fight and fighter.id in fight.joined and fighter.id not in fight.left) and not self.is_down(fighter)

    def engaged(self) -> list[Fighter]:
        """Everyone who has joined the fight, in that order, the fallen included."""
        return [self.actors[key] for key in self.fight.joined if key in self.actors] if self.fight else []

    def standing(self, foes: bool) -> list[Fighter]:
        return [fighter for fighter in self.engaged() if fighter.is_foe == foes and self.stands(fighter)]

    def in_order(self) -> list[Fighter]:
        """Those who still stand, in the order of this turn."""
        order = self.running.order if self.running else []
        return [fighter for key in order if (fighter := self.actors.get(key)) and self.stands(fighter)]

    def in_row(self, foes: bool, row: int) -> list[Fighter]:
        return [fighter for fighter in self.standing(foes) if fighter.row == row]

    def latecomers(self) -> list[Fighter]:
        """The fight goes on without them until they have a row."""
        return [one for one in self.able() if one.id in self.fight.arriving] if self.fight else []

    def undeclared(self) -> list[Fighter]:
        """F20: the adventurers who have yet to say where they stand."""
        fight = self.fight
        if fight is None:
            return []
        asked = self.latecomers() if fight.turn else self.standing(False)
        return [one for one in asked if one.id not in fight.declared and one.id not in self.automatic]

    def acting(self) -> Fighter | None:
        """Whose action it is."""
        fight = self.running
        if fight is None:
            return None
        if fight.given and (fighter := self.actors.get(fight.given)) and self.stands(fighter):
            return fighter
        for key in fight.order:
            if key not in fight.acted and (fighter := self.actors.get(key)) and self.stands(fighter):
                return fighter
        return None
