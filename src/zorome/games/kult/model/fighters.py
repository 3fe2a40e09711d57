"""Anyone with numbers: a player's character or a foe."""

from typing import Annotated, Self

from pydantic import Field

from zorome.core.model import Model
from zorome.core.packs import MAY_DANGLE
from zorome.core.text import BLANK, Text
from zorome.games.kult import rules
from zorome.games.kult.model.names import Side, Tactic
from zorome.games.kult.model.pack import MOST_GEAR, UNARMED, KultPack
from zorome.kit.actors import Actor

UNHURT = rules.Wounds(0, 0, 0, 0)
MOST_EXPERIENCE = 9999
MOST_CONTACTS = 30
MOST_CHANGES = 200  # of mental balance that a sheet keeps
BELONGINGS = "belongings"  # a page of the sheet


def secret_page(secret: str) -> str:
    return f"secret/{secret}"


def trait_page(trait: str) -> str:
    return f"trait/{trait}"


class BalanceChange(Model):
    """K34."""

    evening: int
    before: int
    after: int
    cause: Text


class Contact(Model):
    """K36, as they were found. What has been written of them since is on pages of the sheet."""

    name: Text
    about: Text = BLANK


class Past(Model):
    """What stays between a player and the GM."""

    secrets: list[str] = Field(default_factory=list)  # the particulars of each are on its `secret_page`
    advantages: dict[str, int] = Field(default_factory=dict)
    disadvantages: dict[str, int] = Field(default_factory=dict)
    history: list[BalanceChange] = Field(default_factory=list)  # oldest first
    cued: Annotated[dict[str, int], MAY_DANGLE] = Field(default_factory=dict)  # the evening of each trait's last cue

    def traits(self, side: Side) -> dict[str, int]:
        return self.advantages if side == "advantages" else self.disadvantages

    @property
    def balance(self) -> int:
        return rules.mental_balance(sum(self.advantages.values()), sum(self.disadvantages.values()))


class Fighter(Actor):
    human: bool = True
    source: Annotated[str, MAY_DANGLE] = ""  # the pack's opponent or ready character that this was made from
    tactic: Tactic = "sensible"
    defends_itself: bool = False

    abilities: dict[str, int]
    skills: dict[str, int] = Field(default_factory=dict)  # those that differ from their free level
    weapon: str = UNARMED
    armour: str = ""
    carried: list[str] = Field(default_factory=list)  # besides the weapon and the armour
    plan: list[int] = Field(default_factory=list)  # actions in each phase, as the owner last placed them

    wounds: rules.Wounds = UNHURT
    # For each grade, the days that its wounds have had to heal, oldest first. Those that have had none are left out.
    rested: list[list[int]] = Field(default_factory=lambda: [list[int]() for _ in UNHURT])
    wounded_at: list[int] = Field(default_factory=list)  # its `carry` when it was last wounded
    aid_failed: list[str] = Field(default_factory=list)  # who has tried first aid on it since it went down
    fainted: bool = False
    steadied: bool = False
    dead: bool = False
    shaken: bool = False
    calm_failed: list[str] = Field(default_factory=list)  # who has tried to calm it since it was shaken
    frozen: int = 0  # actions that it has yet to lose

    archetype: str = ""
    waive_lists: bool = False
    past: Past | None = None
    experience: int = 0  # not yet spent
    earned: tuple[int, int] = (0, 0)  # the last evening in which it was given any, and how much
    # By section and id, how far play has moved each number since creation, so that its limits can still be checked.
    grown: dict[str, dict[str, int]] = Field(default_factory=dict)
    contacts: dict[str, Contact] = Field(default_factory=dict)

    @property
    def is_dead(self) -> bool:
        return self.dead

    @property
    def things(self) -> list[str]:
        return [key for key in (self.weapon, self.armour, *self.carried) if key not in (UNARMED, "")]

    @property
    def has_things(self) -> bool:
        return bool(self.things)

    def leave_things_to(self, heir: Self) -> None:
        room, things = max(MOST_GEAR - 2 - len(heir.carried), 0), self.things
        heir.carried += things[:room]
        self.weapon, self.armour, self.carried = UNARMED, "", things[room:]

    def die(self) -> None:
        self.dead = True

    def survive(self) -> None:
        self.set_wounds(self.wounds._replace(fatal=1))
        self.steadied = True

    def set_wounds(self, wounds: rules.Wounds) -> None:
        """Those that stay go on healing, and new ones start from nothing."""
        self.wounds, self.rested = wounds, [days[:count] for days, count in zip(self.rested, wounds, strict=True)]

    def days_rested(self, grade: int) -> list[int]:
        """For each wound of that grade."""
        days = self.rested[grade - 1]
        return days + [0] * (self.wounds[grade - 1] - len(days))

    @property
    def down(self) -> bool:
        return self.dead or rules.is_down(self.wounds.fatal, self.fainted)

    @property
    def dying(self) -> bool:
        return self.wounds.fatal > 0 and not (self.steadied or self.dead)

    def level(self, pack: KultPack, ability_or_skill: str) -> int:
        if ability_or_skill in self.abilities:
            return self.abilities[ability_or_skill]
        if ability_or_skill in self.skills:
            return self.skills[ability_or_skill]
        return pack.free_level(ability_or_skill)

    def shock(self, pack: KultPack) -> int:
        """K33: what being shaken adds to each of its checks."""
        return -pack.tables.shaken_penalty if self.shaken else 0

    def target(self, pack: KultPack, ability_or_skill: str) -> int:
        return self.level(pack, ability_or_skill) + self.shock(pack)

    def calm_down(self) -> None:
        self.shaken, self.calm_failed, self.frozen = False, [], 0

    def earned_in(self, evening: int) -> int:
        return self.earned[1] if self.earned[0] == evening else 0

    def note_growth(self, section: str, key: str, by: int) -> None:
        moved = self.grown.get(section, {})
        moved = {other: n for other, n in (moved | {key: moved.get(key, 0) + by}).items() if n}
        self.grown = {name: each for name, each in (self.grown | {section: moved}).items() if each}

    def weapon_skill(self, pack: KultPack) -> int:
        return self.level(pack, pack.weapons[self.weapon].skill)

    def save(self, pack: KultPack, against: str) -> int:
        return pack.armour[self.armour].against(against) if self.armour else 0

    def initiative_bonus(self, pack: KultPack) -> int:
        return rules.initiative_bonus(self.abilities["AGL"], pack.tables.initiative_low, pack.tables.initiative_high)

    def unhurt_actions(self, pack: KultPack) -> int:
        return rules.actions(self.abilities["AGL"], pack.tables.action_starts, pack.tables.action_counts)

    def actions(self, pack: KultPack, serious_wound_costs_action: bool = False) -> int:
        count = rules.actions_when_wounded(self.unhurt_actions(pack), self.wounds.serious, serious_wound_costs_action)
        return rules.actions_that_fit(count, self.human)

    def carry(self, pack: KultPack) -> tuple[int, int, int]:
        t = pack.tables
        return rules.carries(self.abilities["CON"], t.carry_starts, t.carry_scratches, t.carry_light, t.carry_serious)

    def outgrown(self, pack: KultPack) -> list[int]:
        """K22: the grades whose carry has since been lowered to the wounds that it has, or below."""
        if not self.wounded_at or self.dead:
            return []
        tracks = enumerate(zip(self.wounds, self.carry(pack), self.wounded_at, strict=False), 1)
        return [grade for grade, (count, now, then) in tracks if now <= count and now < then]

    def archetype_name(self, pack: KultPack) -> Text:
        return pack.archetypes[self.archetype].name if self.archetype else BLANK
