"""An adventurer or a foe, and the numbers that follow from what it is and holds."""

from collections import Counter
from typing import Self

from pydantic import Field

from zorome.games.fantasy import rules
from zorome.games.fantasy.model.holders import Holder
from zorome.games.fantasy.model.names import SCHOOL_IDS, Ability, Boosted, School, Specialty, Tactic
from zorome.games.fantasy.model.pack import MOST_OF_AN_ITEM, UNARMED, Armour, Goods, Pack, Shield, Weapon
from zorome.kit.actors import Actor


class Fighter(Holder, Actor):
    level: int = 1
    abilities: dict[Ability, int]
    specialties: list[Specialty] = Field(default_factory=list)
    enhanced: list[Specialty] = Field(default_factory=list)
    spells: list[str] = Field(default_factory=list)
    equipped: list[str] = Field(default_factory=list)
    put_away: list[str] = Field(default_factory=list)  # treasures that are in the backpack by choice
    experience: int = 0  # not yet spent on levels

    wound: int = rules.NONE
    hours_dying: int = 0  # since the wound became fatal
    magic: int = rules.FRESH
    poisoned: bool = False

    row: int = rules.FRONT  # out of a fight, the row last chosen
    tactic: Tactic = "sensible"
    typed_initiative: int | None = None  # F26: stands in for the roll

    natural_armour: int = 0
    poisonous: bool = False
    undead: bool = False
    civilian: bool = False
    fights_on: bool = False
    award: int = 0

    @property
    def is_dead(self) -> bool:
        return self.wound == rules.DEAD and not self.at_deaths_door

    @property
    def has_things(self) -> bool:
        return bool(self.items or self.equipped or self.copper)

    def carry(self, key: str, count: int = 1) -> None:
        super().carry(key, count)
        if key not in self.items and key in self.put_away:
            self.put_away.remove(key)

    def leave_things_to(self, heir: Self) -> None:
        for key, count in (Counter(self.items) + Counter(self.equipped)).items():
            heir.carry(key, min(count, heir.room_for(key)))
        heir.earn(self.copper)
        self.items, self.equipped, self.put_away, self.copper = {}, [], [], 0

    def die(self) -> None:
        self.wound, self.hours_dying = rules.DEAD, 0

    def survive(self) -> None:
        self.wound, self.hours_dying = rules.FATAL, 0

    @property
    def schools(self) -> list[School]:
        return [school for school in SCHOOL_IDS if school in self.specialties]

    @property
    def can_level_up(self) -> bool:
        return not self.is_foe and self.wound != rules.DEAD and self.experience >= rules.level_cost(self.level + 1)

    def bonus(self, specialty: str | None) -> int:
        """F3: 0 for a specialty that is not held."""
        return rules.specialty_bonus(self.level, specialty in self.enhanced) if specialty in self.specialties else 0

    def weapon(self, pack: Pack) -> Weapon:
        """F32: whoever holds none is unarmed."""
        return pack.weapons[next((key for key in self.equipped if key in pack.weapons), UNARMED)]

    def suit(self, pack: Pack) -> Armour | None:
        return next((pack.armour[key] for key in self.equipped if key in pack.armour), None)

    def shield(self, pack: Pack) -> Shield | None:
        return next((pack.shields[key] for key in self.equipped if key in pack.shields), None)

    def booster(self, pack: Pack, number: Boosted) -> Goods | None:
        """F50: of the equipped things with a bonus to this number, the one that counts."""
        best = None
        for key in self.equipped:
            thing = pack.goods[key]
            if thing.bonuses.get(number) and (best is None or thing.bonuses[number] > best.bonuses[number]):
                best = thing
        return best

    def boost(self, pack: Pack, number: Boosted) -> int:
        thing = self.booster(pack, number)
        return thing.bonuses[number] if thing else 0

    def for_checks(self, pack: Pack, ability: Ability) -> int:
        """F15, F50: what an ability adds to the dice, in attacks and spells too."""
        return self.abilities[ability] + self.boost(pack, ability)

    def with_equipped(self, pack: Pack, key: str) -> Self:
        """A copy, as it would be with this in place of whatever is in its way."""
        kept = [other for other in self.equipped if not pack.clash(key, other)]
        return self.model_copy(update={"equipped": [*kept, key]})

    def tidied(self, pack: Pack) -> Self:
        """A copy that a file can hold: a worn thing that the GM has stripped of its bonuses is put away."""
        spent = [key for key in self.equipped if not pack.slot(key)]
        items = self.items | {key: min(self.items.get(key, 0) + 1, MOST_OF_AN_ITEM) for key in spent}
        return self.model_copy(update={"equipped": [key for key in self.equipped if key not in spent], "items": items})

    def attack_ability(self, pack: Pack) -> Ability:
        return max(self.weapon(pack).abilities, key=lambda ability: self.for_checks(pack, ability))

    def attack_bonus(self, pack: Pack) -> int:
        shield = self.shield(pack)
        return rules.attack_bonus(
            self.for_checks(pack, self.attack_ability(pack)),
            self.bonus(self.weapon(pack).specialty),
            shield.attack_penalty if shield else 0,
        )

    def attack_power(self, pack: Pack) -> int:
        weapon = self.weapon(pack)
        return rules.attack_power(weapon.power, self.bonus(weapon.specialty)) + self.boost(pack, "power")

    def casting_bonus(self, pack: Pack, school: School, magic_specialty_bonus: bool) -> int:
        return rules.casting_bonus(self.for_checks(pack, "MEP"), self.bonus(school), magic_specialty_bonus)

    def evasion(self, pack: Pack) -> int:
        equipment = sum(piece.evasion for piece in (self.suit(pack), self.shield(pack)) if piece)
        return rules.evasion(self.abilities["DEX"], self.bonus("athletics"), equipment) + self.boost(pack, "evasion")

    def magic_defence(self, pack: Pack) -> int:
        return rules.magic_defence(self.abilities["MEP"]) + self.boost(pack, "magic_defence")

    def armour(self, pack: Pack) -> int:
        suit = self.suit(pack)
        return max(self.natural_armour + (suit.armour if suit else 0) + self.boost(pack, "armour"), 0)

    def magic_armour(self, pack: Pack) -> int:
        suit = self.suit(pack)
        return suit.armour if suit and suit.magic else 0
