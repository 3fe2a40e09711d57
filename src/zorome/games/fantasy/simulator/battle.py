"""A whole fantasy fight, played on a board by the tactics. The simulator compiles this as it stands.

It rolls the same dice in the same order as the table's commands, and settles them with the same `rules`.
"""

from zorome.core import battles
from zorome.core.battles import LOST, MOST_ROUNDS, NOBODY, ROUNDS, UNDECIDED, WON, Board, die
from zorome.games.fantasy import rules
from zorome.games.fantasy.simulator import battle_board as at
from zorome.games.fantasy.simulator import tactics


def _bonus(b: Board, me: int, bonus: int) -> int:
    """With the GM's modifier, which this uses up."""
    modifier, b[me + at.MODIFIER] = b[me + at.MODIFIER], 0
    return bonus + modifier


def _resists(b: Board, me: int, ability: int) -> bool:
    first, second = die(b, 6), die(b, 6)
    tn = rules.USUAL_TN + rules.wound_penalty(b[me + at.WOUND])
    return rules.check(first, second, _bonus(b, me, ability), tn).success


def _settle_checks(b: Board, me: int, poison: bool, panic: bool) -> None:
    """F43, F36."""
    if poison and not b[me + at.POISONED] and not _resists(b, me, b[me + at.LIF_CHECK]):
        b[me + at.POISONED] = 1
    if panic and not _resists(b, me, b[me + at.MEP_CHECK]):
        b[me + at.STANDS], b[me + at.PANICKED], b[at.SHAKEN] = 0, 1, 1


def _wound(b: Board, target: int, blow: int, poisonous: bool) -> None:
    """F37, F44."""
    wound = rules.worsened(b[target + at.WOUND], blow, b[at.WOUNDS_STACK] != 0)
    b[target + at.WOUND] = wound
    if rules.is_out(wound, not b[target + at.IS_FOE], b[target + at.FIGHTS_ON] != 0, b[at.DROP_AT_FATAL] != 0):
        b[target + at.STANDS], b[at.SHAKEN] = 0, 1
    elif poisonous or b[target + at.CIVILIAN]:
        panic = rules.may_panic(b[target + at.CIVILIAN] != 0, blow)
        _settle_checks(b, target, rules.may_poison(poisonous, blow), panic)


def _attack(b: Board, me: int, target: int) -> None:
    """F29."""
    first, second = die(b, 6), die(b, 6)
    penalty = rules.wound_penalty(b[me + at.WOUND]) + rules.row_penalty(b[me + at.MISSILE] != 0, b[me + at.ROW])
    bonus, tn = _bonus(b, me, b[me + at.BONUS]), b[target + at.EVASION] + penalty
    strike = rules.strike(first, second, bonus, tn, b[me + at.POWER], b[target + at.ARMOUR], b[target + at.LIF])
    if b[me + at.SLOW]:
        b[me + at.LOADED_ON] = rules.loaded_on(b[at.TURN], True)
    _wound(b, target, strike.wound, b[me + at.POISONOUS] != 0)


def _cast(b: Board, me: int, spell: int) -> None:
    """F33 to F35."""
    first, second = die(b, 6), die(b, 6)
    heals, resisted = b[spell + at.HEALS] != 0, b[spell + at.RESISTED] != 0
    bonus = _bonus(b, me, b[me + at.MEP_CHECK] + b[spell + at.CASTING])
    penalty = rules.wound_penalty(b[me + at.WOUND]) + rules.row_penalty(not heals, b[me + at.ROW])
    aim = b[at.AIMS]
    while b[aim] != NOBODY:
        target = b[aim]
        tn = rules.spell_tn(resisted, b[target + at.MAGIC_DEFENCE], b[at.SPELL_TN]) + penalty
        if not heals:
            armour = rules.armour_against_spell(resisted, b[target + at.ARMOUR], b[target + at.MAGIC_ARMOUR])
            strike = rules.strike(first, second, bonus, tn, b[spell + at.SPELL_POWER], armour, b[target + at.LIF])
            _wound(b, target, strike.wound, False)
        elif rules.check(first, second, bonus, tn).success:
            b[target + at.WOUND] = rules.healed(b[target + at.WOUND])
        aim += 1
    if rules.drains(first, second, b[spell + at.DRAIN]):
        b[me + at.MAGIC] = rules.more_drained(b[me + at.MAGIC])


def _act(b: Board, me: int) -> None:
    """F27."""
    b[me + at.ACTED] = 1
    deed, what = tactics.decide(b, me)
    if deed == tactics.ATTACK:
        _attack(b, me, what)
    elif deed == tactics.CAST:
        _cast(b, me, what)
    elif deed == tactics.GIVE_POTION:
        b[me + at.POTIONS] -= 1
        b[what + at.WOUND] = rules.healed(b[what + at.WOUND])
    elif deed == tactics.MOVE:
        b[me + at.ROW], b[at.SHAKEN] = what, 1
    elif deed == tactics.TAKE_SPARE:
        for cell in range(at.WEAPON_CELLS):
            b[me + at.BONUS + cell], b[me + at.SPARE + cell] = b[me + at.SPARE + cell], 0


def _close_ranks(b: Board, first: int, end: int, rows: int) -> int:
    """F23, F24, for one side. Counts its rows into the cells from `rows`, and returns how many stand."""
    front = middle = standing = 0
    me = first
    while me < end:
        standing += b[me + at.STANDS]
        front += b[me + at.STANDS] & (b[me + at.ROW] == rules.FRONT)
        middle += b[me + at.STANDS] & (b[me + at.ROW] == rules.MIDDLE)
        me += at.RECORD
    b[rows + rules.FRONT], b[rows + rules.MIDDLE], b[rows + rules.BACK] = front, middle, standing - front - middle
    row = rules.advancing_row(front, middle)
    if row != rules.FRONT:
        b[rows + rules.FRONT], b[rows + row] = b[rows + row], 0
        me = first
        while me < end:
            if b[me + at.STANDS] and b[me + at.ROW] == row:
                b[me + at.ROW] = rules.FRONT
            me += at.RECORD
    return standing


def _ambush(b: Board) -> bool:
    """Hidden foes step out once no other foe stands."""
    found = False
    for me in range(b[at.FOES], b[at.END], at.RECORD):
        if b[me + at.HIDDEN]:
            b[me + at.HIDDEN], b[me + at.STANDS], found = 0, 1, True
    return found


def _roll_initiative(b: Board, me: int) -> int:
    """F25, F26."""
    total = b[me + at.TYPED_INITIATIVE]
    if total == at.ROLLED:
        first, second = die(b, 6), die(b, 6)
        total = rules.initiative(first, second, b[me + at.DEX])
    key = b[me + at.KEY] = rules.turn_order(total, not b[me + at.IS_FOE], b[me + at.DEX], me)
    return key


def _place_newcomers(b: Board) -> None:
    """F26: they act in this turn only if their place has not passed."""
    order, reached = b[at.ORDER], NOBODY
    for place in range(b[at.PLACES]):
        other = b[order + place]
        if b[other + at.ACTED]:
            reached = other
        elif b[other + at.STANDS]:
            reached = other
            break
    for me in range(at.FIRST, b[at.END], at.RECORD):
        if b[me + at.STANDS] and b[me + at.PLACE] < 0:
            key, place = _roll_initiative(b, me), 0
            while place < b[at.PLACES] and b[b[order + place] + at.KEY] > key:
                place += 1
            for later in range(b[at.PLACES], place, -1):
                b[order + later] = b[order + later - 1]
                b[b[order + later] + at.PLACE] = later
            b[order + place], b[me + at.PLACE] = me, place
            b[at.PLACES] += 1
            if reached != NOBODY and place < b[reached + at.PLACE] and me != b[at.GIVEN]:
                b[me + at.ACTED] = 1


def _next_turn(b: Board) -> None:
    b[at.TURN] += 1
    rolls = rules.rolls_initiative(b[at.TURN], b[at.INITIATIVE_EACH_TURN] != 0)
    keys, count, me = b[at.KEYS], 0, at.FIRST
    while me < b[at.END]:
        b[me + at.ACTED] = 0
        if rolls and b[me + at.STANDS]:
            b[keys + count] = _roll_initiative(b, me)
            count += 1
        me += at.RECORD
    if not rolls:
        return
    # Counting those who are quicker sorts without a branch, which the processor could only guess at.
    b[at.PLACES], me = count, at.FIRST
    while me < b[at.END]:
        if b[me + at.STANDS]:
            key, place = b[me + at.KEY], 0
            for other in range(count):
                place += b[keys + other] > key
            b[b[at.ORDER] + place], b[me + at.PLACE] = me, place
        me += at.RECORD


def _take_stock(b: Board) -> int:
    """What the table does by itself after somebody has left or moved. Returns how the fight stands."""
    b[at.SHAKEN] = 0
    party = _close_ranks(b, at.FIRST, b[at.FOES], at.IN_ROW)
    foes = _close_ranks(b, b[at.FOES], b[at.END], at.IN_ROW + 3)
    if party and not foes and _ambush(b):
        foes = _close_ranks(b, b[at.FOES], b[at.END], at.IN_ROW + 3)
        if b[at.TURN]:
            _place_newcomers(b)
    if rules.fight_is_over(party, foes):
        return WON if party else LOST
    return UNDECIDED


def _pick_up(b: Board) -> int:
    """Finish whatever the table was in the middle of."""
    for me in range(at.FIRST, b[at.END], at.RECORD):
        owes, b[me + at.OWES] = b[me + at.OWES], 0
        if owes:
            _settle_checks(b, me, owes & at.OWES_POISON != 0, owes & at.OWES_PANIC != 0 and b[me + at.STANDS] != 0)
    ending = _take_stock(b)
    if b[at.TURN] and ending == UNDECIDED:
        _place_newcomers(b)
    return ending


def fight(b: Board) -> int:
    """Play to the end, and return it. The turn that is under way counts as the first round."""
    ending = _pick_up(b)
    rounds, place = min(b[at.TURN], 1), 0
    while ending == UNDECIDED:
        me = b[at.GIVEN]
        if me != NOBODY and b[me + at.STANDS]:
            b[at.GIVEN] = NOBODY
        elif place < b[at.PLACES]:
            me = b[b[at.ORDER] + place]
            place += 1
            if b[me + at.ACTED] or not b[me + at.STANDS]:
                continue
        elif rounds < MOST_ROUNDS:
            rounds, place = rounds + 1, 0
            _next_turn(b)
            continue
        else:
            break
        _act(b, me)
        if b[at.SHAKEN]:
            places = b[at.PLACES]
            ending = _take_stock(b)
            if b[at.PLACES] != places:
                place = 0
    b[ROUNDS] = rounds
    return ending


def fate(b: Board, hero: int) -> tuple[int, int, int]:
    """How a hero ends: one of the simulator's fates, a bit for each of its marks, and their plight."""
    marks = b[hero + at.POISONED] + 2 * (not rules.can_cast(b[hero + at.MAGIC])) + 4 * b[hero + at.PANICKED]
    wound = b[hero + at.WOUND]
    if wound >= rules.FATAL:
        return wound, marks, battles.DEAD if wound == rules.DEAD else battles.DYING
    return wound, marks, battles.DOWN if b[hero + at.PANICKED] else battles.STANDING


BATTLE = battles.Battle(fight, fate, calls=(rules, at, tactics))
