"""The rules of Kult, second edition, as plain functions over integers.

The table, the dice commands, the odds and the simulator all call these. A banded table is handed in as `starts`, the
lowest number of each row, beside that row's value; `tables.py` makes them from a pack.
"""

from collections.abc import Sequence
from typing import NamedTuple

SIDES = 20
PHASES = 3

NONE, SCRATCH, LIGHT, SERIOUS, FATAL = 0, 1, 2, 3, 4
WOUNDS = ("none", "scratch", "light", "serious", "fatal")
FATAL_TO_KILL = 2
MISSED, STOPPED, SAVED = -3, -2, -1  # beside the wounds, the other ways in which an attack can end

SAVES = ("ranged", "melee", "heat", "radiation")

TAKE, DODGE, PARRY, FREE_PARRY = 0, 1, 2, 3
DEFENCES = ("take", "dodge", "parry", "free_parry")

UNDECIDED, VICTORY, FLIGHT, DEFEAT = 0, 1, 2, 3

HUMAN_ACTIONS_IN_A_PHASE = 2


class Check(NamedTuple):
    success: bool
    effect: int  # on a failure, the target less the roll
    critical: bool  # a 1 that succeeded
    fumble: bool  # a 20


class DamageBands(NamedTuple):
    modifier_starts: Sequence[int]
    modifiers: Sequence[int]
    wound_starts: Sequence[int]


class Strike(NamedTuple):
    ending: int  # MISSED, STOPPED, SAVED or a wound
    damage: int  # what reached the armour


class Wounds(NamedTuple):
    scratch: int
    light: int
    serious: int
    fatal: int


class Injury(NamedTuple):
    wounds: Wounds
    grade: int  # what the wound became once it had carried


def band(number: int, starts: Sequence[int]) -> int:
    """The row of a table in which a number falls, or -1 below the first."""
    row = -1
    while row + 1 < len(starts) and starts[row + 1] <= number:
        row += 1
    return row


# Checks


def check(roll: int, target: int, one_bonus: int) -> Check:
    """K1: at or under the target succeeds. K2: a 20 never does. K3: a 1 that succeeds adds a bonus to the effect."""
    success = roll <= target and roll != SIDES
    critical = success and roll == 1
    return Check(success, target - roll + (one_bonus if critical else 0), critical, roll == SIDES)


def grade(effect: int, starts: Sequence[int]) -> int:
    """K4: the grade of a success, counted from 0."""
    return band(effect, starts)


def bad_failure(roll: int, target: int, margin: int) -> bool:
    """K5: a roll far over the target."""
    return roll - target >= margin


# Characters


def skill_points(base: int, advantages: int, disadvantages: int) -> int:
    """K8, K14: disadvantages add to the skill points, and advantages take from them."""
    return base - advantages + disadvantages


def mental_balance(advantages: int, disadvantages: int) -> int:
    """K9."""
    return advantages - disadvantages


def ability_cost(value: int, dear_above: int, dear_cost: int) -> int:
    """K11: a point apiece, and more for each one above the limit."""
    return min(value, dear_above) + max(0, value - dear_above) * dear_cost


def skill_ceiling(ability: int, free: int, allowance: int) -> int:
    """K12: the related ability, plus the table's allowance. K14: a basic skill keeps its free levels regardless."""
    return max(ability + allowance, free)


def skill_cost(level: int, free: int) -> int:
    """K14: a point for each level beyond the free ones."""
    return max(0, level - free)


def balance_hint(balance: int, starts: Sequence[int]) -> int:
    """K30: which hint the GM gets, by the distance from 0."""
    return band(abs(balance), starts)


# The round


def initiative_bonus(agility: int, low: int, high: int) -> int:
    """K15: nothing from `low` to `high`, and the difference beyond them."""
    return min(0, agility - low) + max(0, agility - high)


def initiative_rank(initiative: int, agility: int, is_character: bool) -> int:
    """K15: the higher rank acts first. Ties go to Agility, then to player characters, then to who joined first."""
    return (initiative * 1000 + agility) * 2 + (1 if is_character else 0)


def actions(agility: int, starts: Sequence[int], counts: Sequence[int]) -> int:
    """K16: actions in a round."""
    return counts[max(0, band(agility, starts))]


def actions_when_wounded(unhurt: int, serious: int, serious_wound_costs_action: bool) -> int:
    """K32, counted at the start of each round."""
    return max(0, unhurt - serious) if serious_wound_costs_action else unhurt


def phase_limit(count: int, human: bool) -> int:
    """K17: the most of `count` actions that fit in one phase."""
    return HUMAN_ACTIONS_IN_A_PHASE if human else max(1, count - PHASES + 1)


def actions_in_phase(count: int, phase: int, human: bool) -> int:
    """K17: one action a phase while they last, with the extra ones spread from the first phase (0) onwards."""
    spread = count // PHASES + (1 if phase < count % PHASES else 0)
    return min(spread, phase_limit(count, human))


def actions_that_fit(count: int, human: bool) -> int:
    """K17: a human has no room for more than two in each phase."""
    return min(count, PHASES * phase_limit(count, human))


def plan(count: int, human: bool, placed: Sequence[int]) -> tuple[int, int, int]:
    """K17: the actions in each phase: as their owner has `placed` them, if that still fits."""
    first, second, third = placed[0], placed[1], placed[2]
    if first + second + third == count > PHASES and max(first, second, third) <= phase_limit(count, human):
        return first, second, third
    return actions_in_phase(count, 0, human), actions_in_phase(count, 1, human), actions_in_phase(count, 2, human)


def next_unspent(left: Sequence[int]) -> int:
    """K25: the phase of the next unspent action, or -1, given the actions left in each phase."""
    for phase in range(PHASES):
        if left[phase] > 0:
            return phase
    return -1


def deed_resolves(actions_spent: int, cost: int) -> bool:
    """K18: a deed resolves on its last action."""
    return actions_spent >= cost


# Attack and defence


def damage_modifier(effect: int, starts: Sequence[int], modifiers: Sequence[int]) -> int:
    """K20."""
    return modifiers[band(effect, starts)]


def damage(weapon: int, effect: int, starts: Sequence[int], modifiers: Sequence[int]) -> int:
    """K19: the weapon's value and the modifier for the effect, never below 0."""
    return max(0, weapon + damage_modifier(effect, starts, modifiers))


def wound(points: int, starts: Sequence[int]) -> int:
    """K21: the wound that so many points of damage make. `starts` is where a scratch, a light wound… begin."""
    return band(points, starts) + 1


def fits_attack(defence: int, melee: bool) -> bool:
    """K25: shots can be dodged, not parried."""
    return melee or defence in (TAKE, DODGE)


def costs_action(defence: int) -> bool:
    """K24, K25: every defence but the free parry spends an action."""
    return defence in (DODGE, PARRY)


def defence_target(defence: int, dodge: int, weapon_skill: int, free_parry_penalty: int) -> int:
    """K23: Dodge, or the held weapon's skill. K24: less the penalty for a free parry."""
    if defence == DODGE:
        return dodge
    return weapon_skill - (free_parry_penalty if defence == FREE_PARRY else 0)


def defended(defence: Check, attack_effect: int) -> bool:
    """K23: an effect equal to the attacker's, or higher, means no damage."""
    return defence.success and defence.effect >= attack_effect


def defending_faces(target: int, attack_effect: int, one_bonus: int) -> int:
    """How many of the die's faces would stop the attack."""
    faces = 0
    for roll in range(1, SIDES + 1):
        if defended(check(roll, target, one_bonus), attack_effect):
            faces += 1
    return faces


def sensible_defence(threat: int, dodge: int, parry: int, free_parry: int) -> int:
    """How a fighter defends by itself against a wound of grade `threat`.

    The other arguments are each defence's `defending_faces`, or 0 where it is not allowed. An action is spent only
    on a light wound or worse, and only where it buys a fair chance more than the free parry does.
    """
    if threat == NONE:
        return TAKE
    gain = max(dodge, parry) - free_parry
    if (threat == LIGHT and gain >= 8) or (threat == SERIOUS and gain >= 4) or (threat == FATAL and gain >= 1):
        return DODGE if dodge >= parry else PARRY
    return FREE_PARRY if free_parry > 0 else TAKE


def rolls_save(save: int) -> bool:
    """K27: a save of 0 is not rolled."""
    return save > 0


def saved(roll: int, save: int) -> bool:
    """K26: at or under the save means no damage. K27: a 20 fails."""
    return roll <= save and roll != SIDES


def ending(points: int, armour_held: bool, wound_starts: Sequence[int]) -> int:
    """K21, K26: what damage from a weapon or a hazard comes to: SAVED, or a wound."""
    return SAVED if armour_held else wound(points, wound_starts)


def hit(effect: int) -> Check:
    """An attack of which only this is known: that it succeeded, and by how much."""
    return Check(True, effect, False, False)


def strike(attack: Check, weapon: int, bands: DamageBands, stopped: bool = False, armour_held: bool = False) -> Strike:
    """K19 to K27: an attack from its check to the wound, given how the defence and the armour save went."""
    if not attack.success:
        return Strike(MISSED, 0)
    if stopped:
        return Strike(STOPPED, 0)
    points = damage(weapon, attack.effect, bands.modifier_starts, bands.modifiers)
    return Strike(ending(points, armour_held, bands.wound_starts), points)


# Wounds


def carries(
    constitution: int, starts: Sequence[int], scratches: Sequence[int], light: Sequence[int], serious: Sequence[int]
) -> tuple[int, int, int]:
    """K22: how many scratches, light wounds and serious wounds make one of the next grade."""
    row = max(0, band(constitution, starts))
    return scratches[row], light[row], serious[row]


def take_wound(wounds: Wounds, taken: int, carry: Sequence[int]) -> Injury:
    """K22: add a wound, and carry it upwards for as long as a grade is full."""
    scratch, light, serious, fatal = wounds
    more = 1  # above 1 only where a track held more than it should
    if taken == SCRATCH:
        more, scratch = (scratch + more) // carry[0], (scratch + more) % carry[0]
        taken += more > 0
    if taken == LIGHT:
        more, light = (light + more) // carry[1], (light + more) % carry[1]
        taken += more > 0
    if taken == SERIOUS:
        more, serious = (serious + more) // carry[2], (serious + more) % carry[2]
        taken += more > 0
    if taken == FATAL:
        fatal += more
    return Injury(Wounds(scratch, light, serious, fatal), taken)


def may_faint(injury: Injury) -> bool:
    """K28: a new serious wound asks a Constitution check, unless a fatal one has already settled the matter."""
    return injury.grade == SERIOUS and injury.wounds.fatal == 0


def is_down(fatal: int, fainted: bool) -> bool:
    """K28: a fatal wound is down and dying."""
    return fatal > 0 or fainted


def is_killed(fatal: int) -> bool:
    """K28: death comes with a second fatal wound."""
    return fatal >= FATAL_TO_KILL


def fight_result(party_standing: int, foes_standing: int, party_fled: int) -> int:
    """K28: a fight ends when a side has nobody left standing in it."""
    if party_standing == 0:
        return FLIGHT if party_fled > 0 else DEFEAT
    return VICTORY if foes_standing == 0 else UNDECIDED


def has_healed(days_rested: int, days_needed: int) -> bool:
    """K31."""
    return days_rested >= days_needed


# The long game


def level_above(points: int, levels: Sequence[int]) -> int:
    """K33, K35: a trait's next level, which from 0 is its lowest. At the top it stays."""
    return min((level for level in levels if level > points), default=points)


def level_below(points: int, levels: Sequence[int]) -> int:
    """K35: the level under this one, or 0 from the lowest."""
    return max((level for level in levels if level < points), default=0)


def trait_cost(before: int, after: int, per_point: int) -> int:
    """K35: the experience that it takes to lower a disadvantage or buy an advantage."""
    return abs(after - before) * per_point
