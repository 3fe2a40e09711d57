"""What goes into a roll, term by term. The odds beforehand and the roll itself are both made from these."""

from dataclasses import dataclass, field

from zorome.core.packs import Origin
from zorome.core.state import Modifier
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Pack, Spell
from zorome.games.fantasy.model.state import State


@dataclass(frozen=True, slots=True)
class Addend:
    value: int
    label: Text
    origin: Origin | None = None
    rule: str = ""  # of a penalty, or of a thing's bonus

    @classmethod
    def of(cls, modifier: Modifier) -> "Addend":
        return cls(modifier.value, Text.same(modifier.reason) or Text("GM", "GM修正"))


@dataclass(slots=True)
class RollTerms:
    """The roller's side: `bonus` goes on the dice and `terms` spell it out; `penalties` go on the TN."""

    bonus: int
    terms: list[Addend]
    penalties: list[Addend] = field(default_factory=list)

    def tn(self, base: int) -> int:
        return base + sum(penalty.value for penalty in self.penalties)

    def modified(self, modifier: Modifier | None) -> "RollTerms":
        if modifier is None:
            return self
        return RollTerms(self.bonus + modifier.value, [*self.terms, Addend.of(modifier)], self.penalties)


@dataclass(frozen=True, slots=True)
class Mark:
    """One target's side. `power` is None for a spell that does no harm.

    Each number is whole. `boosts` says how much of "defence", "power" or "armour" comes from a thing (F50).
    """

    defence: Addend
    power: Addend | None
    armour: Addend
    life: int
    boosts: dict[str, Addend] = field(default_factory=dict)


def boost(pack: Pack, fighter: Fighter, number: names.Boosted) -> Addend | None:
    """F50: under the name of the thing that gives it."""
    thing = fighter.booster(pack, number)
    return Addend(thing.bonuses[number], thing.name, thing.origin, "F50") if thing else None


def armour_boost(pack: Pack, fighter: Fighter) -> Addend | None:
    """A curse takes armour no lower than 0, and then there is no sum to show."""
    return boost(pack, fighter, "armour") if fighter.armour(pack) else None


def _boosts(**found: Addend | None) -> dict[str, Addend]:
    return {part: addend for part, addend in found.items() if addend}


def _attempt(
    pack: Pack, fighter: Fighter, ability: names.Ability, bonus: int, extras: list[Addend], ranged: bool
) -> RollTerms:
    of_wound = "F38" if fighter.wound >= rules.FATAL else "F37"
    penalties = [
        Addend(rules.wound_penalty(fighter.wound), Text("own wound", "自身の負傷"), "T", of_wound),
        Addend(rules.row_penalty(ranged, fighter.row), Text("from the back", "後衛から"), "T", "F22"),
    ]
    terms = [
        Addend(fighter.abilities[ability], names.SHORT_ABILITIES[ability]),
        *(t for t in (*extras, boost(pack, fighter, ability)) if t and t.value),
    ]
    return RollTerms(bonus, terms, [penalty for penalty in penalties if penalty.value])


def check(pack: Pack, fighter: Fighter, ability: names.Ability, specialty: names.Specialty | None = None) -> RollTerms:
    """F15."""
    extras = [Addend(fighter.bonus(specialty), names.SPECIALTIES[specialty])] if specialty else []
    bonus = fighter.for_checks(pack, ability) + fighter.bonus(specialty)
    return _attempt(pack, fighter, ability, bonus, extras, ranged=False)


def attack(state: State, fighter: Fighter) -> RollTerms:
    """F29."""
    weapon, shield = fighter.weapon(state.pack), fighter.shield(state.pack)
    extras = [Addend(fighter.bonus(weapon.specialty), names.SPECIALTIES[weapon.specialty])]
    if shield:
        extras.append(Addend(-shield.attack_penalty, shield.name))
    ability = fighter.attack_ability(state.pack)
    return _attempt(state.pack, fighter, ability, fighter.attack_bonus(state.pack), extras, weapon.missile)


def casting(state: State, fighter: Fighter, spell: Spell) -> RollTerms:
    """F33, F46."""
    bonus = fighter.casting_bonus(state.pack, spell.school, state.options.magic_specialty_bonus)
    extras = [Addend(bonus - fighter.for_checks(state.pack, "MEP"), names.SPECIALTIES[spell.school], "H")]
    return _attempt(state.pack, fighter, "MEP", bonus, extras, ranged=spell.effect == "damage")


def _armour(state: State, target: Fighter, value: int) -> Addend:
    suit = target.suit(state.pack)
    return Addend(value, names.ARMOUR, (suit.origin if suit else "H") if value else None)


def weapon_mark(state: State, attacker: Fighter, target: Fighter) -> Mark:
    pack = state.pack
    return Mark(
        Addend(target.evasion(pack), names.EVASION),
        Addend(attacker.attack_power(pack), names.POWER, attacker.weapon(pack).origin),
        _armour(state, target, target.armour(pack)),
        target.abilities["LIF"],
        _boosts(
            defence=boost(pack, target, "evasion"),
            power=boost(pack, attacker, "power"),
            armour=armour_boost(pack, target),
        ),
    )


def spell_mark(state: State, spell: Spell, target: Fighter) -> Mark:
    harms, options, pack = spell.effect == "damage", state.options, state.pack
    resisted = harms and rules.is_attack_magic(spell.school == "attack_magic", options.banish_is_attack_magic)
    armour = rules.armour_against_spell(resisted, target.armour(pack), target.magic_armour(pack))
    return Mark(
        Addend(
            rules.spell_tn(resisted, target.magic_defence(pack), options.spell_tn),
            names.MAGIC_DEFENCE if resisted else names.TN,
        ),
        Addend(spell.power, names.POWER, spell.origin) if harms else None,
        _armour(state, target, armour),
        target.abilities["LIF"],
        _boosts(
            defence=boost(pack, target, "magic_defence") if resisted else None,
            armour=armour_boost(pack, target) if harms and not resisted else None,
        ),
    )
