"""The fantasy game's rules, each once, over plain integers.

The table, the dice commands, the odds and the compiled simulator all call these, so they keep to what Numba compiles.
"""

from typing import NamedTuple

NONE, LIGHT, SERIOUS, FATAL, DEAD = range(5)  # wounds
FRONT, MIDDLE, BACK = range(3)  # rows
FRESH, DRAINED, DEPLETED = range(3)  # a caster's magic

POINTS = 45  # F2
LEAST_ABILITY = 5
MOST_ABILITY = 10
FIRST_SPECIALTIES = 2  # F3
GOLD_FOR_NO_WEAPON = 5  # F9
COPPER_IN_SILVER = 10  # F10
COPPER_IN_GOLD = 100
USUAL_TN = 15  # F14, and every check that the rules ask for themselves
SLEEP_HOURS = 6  # F34, F41
HOURS_TO_LIVE = 3  # F42


class Check(NamedTuple):
    total: int
    success: bool
    degree: int  # 0 on a failure
    critical: bool
    fumble: bool


class Strike(NamedTuple):
    check: Check
    damage: int  # 0 on a miss
    wound: int


# Characters


def specialty_bonus(level: int, enhanced: bool) -> int:
    """F3, F13: half the level, rounded up; the whole level once enhanced."""
    return level if enhanced else (level + 1) // 2


def evasion(dexterity: int, athletics: int, equipment: int) -> int:
    """F6, F8. `equipment` is the shield's bonus less the armour's penalty."""
    return dexterity + 5 + athletics + equipment


def magic_defence(mental_power: int) -> int:
    """F8."""
    return mental_power + 5


def coins(copper: int) -> tuple[int, int, int]:
    """F10: a sum as gold, silver and copper."""
    return copper // COPPER_IN_GOLD, copper % COPPER_IN_GOLD // COPPER_IN_SILVER, copper % COPPER_IN_SILVER


def level_cost(level: int) -> int:
    """F11: the experience spent to reach `level` from the one before."""
    return 100 * level


def grows_at(level: int) -> bool:
    """F12: an even level gives +1 to an ability, or new spells."""
    return level % 2 == 0


def trains_at(level: int) -> bool:
    """F13: a fifth level gives a specialty, or enhances one."""
    return level % 5 == 0


# Checks


def check(first: int, second: int, bonus: int, tn: int) -> Check:
    """F15 to F18. `bonus` is everything added to the dice, and `tn` has its penalties already."""
    total = first + second + bonus
    double = first == second
    fumble = double and first == 1
    if fumble or (total < tn and not (double and first == 6)):
        return Check(total, False, 0, False, fumble)
    degree = max(total - tn, 0)
    return Check(total, True, degree * 2 if double else degree, double, False)


def wound_penalty(wound: int) -> int:
    """F37 to F39: what the roller's own wound adds to every TN."""
    if wound >= FATAL:
        return 5
    return 2 if wound == SERIOUS else 0


# Rows


def may_declare(row: int, others_in_front: int) -> bool:
    """F20: the middle needs someone in front."""
    return row != MIDDLE or others_in_front > 0


def reaches(ranged: bool, from_row: int, to_row: int) -> bool:
    """F21, F24: hand weapons go from front to front; missiles and spells from any row to any."""
    return ranged or (from_row == FRONT and to_row == FRONT)


def row_penalty(ranged: bool, from_row: int) -> int:
    """F22: what attacking by missile or spell from the back adds to the TN."""
    return 2 if ranged and from_row == BACK else 0


def advancing_row(in_front: int, in_middle: int) -> int:
    """F23, F24: the row that becomes the front, given how many still stand in each. FRONT when nobody moves."""
    if in_front > 0:
        return FRONT
    return MIDDLE if in_middle > 0 else BACK


def is_one_step(from_row: int, to_row: int) -> bool:
    """F28."""
    return abs(from_row - to_row) == 1


def holds_the_front(row: int, in_front: int) -> bool:
    """F28: the only one in front cannot leave it."""
    return row == FRONT and in_front == 1


def within_arms_reach(row: int, other_row: int) -> bool:
    """F42: a potion can be given in the same row or the next."""
    return abs(row - other_row) <= 1


def must_check_to_flee(row: int) -> bool:
    """F43: from the front it takes a DEX check."""
    return row == FRONT


# Turns


def initiative(first: int, second: int, dexterity: int) -> int:
    """F25, F26, F39: no wound touches it."""
    return first + second + dexterity


def turn_order(rolled: int, is_adventurer: bool, dexterity: int, joined: int) -> int:
    """F25, F26: the highest key acts first. `joined` counts up as people enter the fight."""
    return ((rolled * 2 + (1 if is_adventurer else 0)) * 1000 + dexterity) * 1_000_000 - joined


def rolls_initiative(turn: int, initiative_each_turn: bool) -> bool:
    """F48. Turns count from 1."""
    return initiative_each_turn or turn == 1


def loaded_on(turn: int, slow: bool) -> int:
    """F31, F32: the first turn on which a weapon used on `turn` can be used again."""
    return turn + (2 if slow else 1)


# Attacks and wounds


def attack_bonus(ability: int, specialty: int, shield_penalty: int) -> int:
    """F4, F29, F31: what an attack adds to its dice."""
    return ability + specialty - shield_penalty


def attack_power(weapon_power: int, specialty: int) -> int:
    """F4: a fighting specialty adds to power too."""
    return weapon_power + specialty


def damage(degree: int, power: int, armour: int) -> int:
    """F29."""
    return max(degree + power - armour, 0)


def wound_from(dealt: int, life: int) -> int:
    """F30."""
    if dealt < 1:
        return NONE
    if dealt >= 2 * life:
        return DEAD
    if dealt >= life:
        return FATAL
    return SERIOUS if 2 * dealt >= life else LIGHT


def strike(first: int, second: int, bonus: int, tn: int, power: int, armour: int, life: int) -> Strike:
    """F29, F30, F33: a weapon or a spell against one target, from the dice to the wound."""
    result = check(first, second, bonus, tn)
    dealt = result.success * damage(result.degree, power, armour)
    return Strike(result, dealt, wound_from(dealt, life))


def least_damage(wound: int, life: int) -> int:
    """F30, read backwards: the least damage that is this wound or worse."""
    dealt = 0
    while wound_from(dealt, life) < wound:
        dealt += 1
    return dealt


def worsened(wound: int, new: int, fatal_wounds_stack: bool) -> int:
    """F37, F39, F45: the one wound track after a new wound."""
    if wound == SERIOUS and new == SERIOUS:
        return FATAL
    if wound == FATAL and new >= SERIOUS and fatal_wounds_stack:
        return DEAD
    return max(wound, new)


def healed(wound: int) -> int:
    """F35, F40, F41: one step, and never from death."""
    return wound if wound == DEAD else max(wound - 1, NONE)


def is_out(wound: int, is_adventurer: bool, fights_on: bool, foes_drop_at_fatal: bool) -> bool:
    """F44."""
    return wound == DEAD or (wound == FATAL and foes_drop_at_fatal and not is_adventurer and not fights_on)


def may_panic(civilian: bool, new: int) -> bool:
    """F36: a civilian who takes a light wound checks MEP."""
    return civilian and new == LIGHT


def may_poison(poisonous: bool, new: int) -> bool:
    """F43: a wound from a poisonous attack asks for a LIF check."""
    return poisonous and new >= LIGHT


def fight_is_over(adventurers_standing: int, foes_standing: int) -> bool:
    """F43."""
    return adventurers_standing == 0 or foes_standing == 0


# Magic


def casting_bonus(mental_power: int, specialty: int, magic_specialty_bonus: bool) -> int:
    """F33, F46: what a spell adds to its dice. Neither the specialty nor a shield touches its power."""
    return mental_power + (specialty if magic_specialty_bonus else 0)


def is_attack_magic(of_attack_school: bool, banish_is_attack_magic: bool) -> bool:
    """F33, F47: whether a spell that deals damage resolves as an attack spell."""
    return of_attack_school or banish_is_attack_magic


def spell_tn(attack_magic: bool, target_magic_defence: int, other_tn: int = USUAL_TN) -> int:
    """F33, F47, before penalties. The GM may change `other_tn`."""
    return target_magic_defence if attack_magic else other_tn


def armour_against_spell(attack_magic: bool, armour: int, magic_armour: int) -> int:
    """F33, F47. `armour` is all of it, the magic part included."""
    return magic_armour if attack_magic else armour


def drains(first: int, second: int, drain_number: int) -> bool:
    """F18, F34, F35: the natural dice, whether the cast succeeds or not."""
    return first + second >= drain_number


def more_drained(magic: int) -> int:
    """F34."""
    return min(magic + 1, DEPLETED)


def can_cast(magic: int) -> bool:
    """F34."""
    return magic < DEPLETED


# Rest


def dies_waiting(wound: int, hours_since_wounded: int) -> bool:
    """F38, F42."""
    return wound == FATAL and hours_since_wounded >= HOURS_TO_LIVE


def sleep_can_heal(wound: int, poisoned: bool) -> bool:
    """F41, F43."""
    return NONE < wound < DEAD and not poisoned
