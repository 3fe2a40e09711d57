"""A whole Kult fight, played on a board by the tactics. The simulator compiles this as it stands.

It rolls the same dice in the same order as the table's commands, and settles them with the same `rules`.
"""

from zorome.core import battles
from zorome.core.battles import LOST, MOST_ROUNDS, NOBODY, ROUNDS, UNDECIDED, WON, Board, die
from zorome.games.kult import rules
from zorome.games.kult.simulator import battle_board as at
from zorome.games.kult.simulator import tactics


def _modified(b: Board, me: int, level: int) -> int:
    """With the GM's modifier, which this uses up."""
    modifier, b[me + at.MODIFIER] = b[me + at.MODIFIER], 0
    return level + modifier


def _check(b: Board, me: int, level: int) -> rules.Check:
    return rules.check(die(b, rules.SIDES), _modified(b, me, level), b[at.ONE_BONUS])


def _next_unspent(b: Board, me: int) -> int:
    return rules.next_unspent((b[me + at.LEFT], b[me + at.LEFT + 1], b[me + at.LEFT + 2]))


def _is_down(b: Board, me: int) -> bool:
    return rules.is_down(b[me + at.FATAL], b[me + at.FAINTED] != 0)


def _fall(b: Board, me: int) -> None:
    b[me + at.STANDS] = b[me + at.DEED] = b[me + at.LEFT] = b[me + at.LEFT + 1] = b[me + at.LEFT + 2] = 0
    b[at.SHAKEN] = 1
    if b[at.GRANTED] == me:
        b[at.GRANTED] = NOBODY


def _stay_conscious(b: Board, me: int) -> None:
    """K28."""
    if not _is_down(b, me) and not _check(b, me, b[me + at.CON]).success:
        b[me + at.FAINTED] = 1
        _fall(b, me)


def _wound(b: Board, me: int, wound: int) -> None:
    """K22, K28."""
    before = rules.Wounds(b[me + at.SCRATCHES], b[me + at.LIGHT], b[me + at.SERIOUS], b[me + at.FATAL])
    injury = rules.take_wound(before, wound, (b[me + at.CARRY], b[me + at.CARRY + 1], b[me + at.CARRY + 2]))
    b[me + at.SCRATCHES], b[me + at.LIGHT], b[me + at.SERIOUS], b[me + at.FATAL] = injury.wounds
    if injury.grade == rules.FATAL:
        b[me + at.STEADIED] = 0
        _fall(b, me)
    elif rules.may_faint(injury):
        _stay_conscious(b, me)


def _defence_target(b: Board, me: int, defence: int) -> int:
    weapon_skill = b[b[me + at.WEAPON] + at.SKILL]
    return rules.defence_target(defence, b[me + at.DODGE_LEVEL], weapon_skill, b[at.FREE_PARRY_PENALTY])


def _faces(b: Board, me: int, defence: int, melee: bool, has_action: bool, effect: int) -> int:
    if not rules.fits_attack(defence, melee) or (rules.costs_action(defence) and not has_action):
        return 0
    return rules.defending_faces(_defence_target(b, me, defence), effect, b[at.ONE_BONUS])


def _answer(b: Board, me: int, weapon: int, effect: int) -> None:
    """K23 to K27."""
    wound = b[weapon + at.WOUND_BY_EFFECT + min(effect, b[weapon + at.TOP_EFFECT])]
    if not (b[me + at.RECKLESS] or _is_down(b, me)):
        melee, phase = b[weapon + at.MELEE] != 0, _next_unspent(b, me)
        defence = rules.sensible_defence(
            wound,
            _faces(b, me, rules.DODGE, melee, phase >= 0, effect),
            _faces(b, me, rules.PARRY, melee, phase >= 0, effect),
            _faces(b, me, rules.FREE_PARRY, melee, phase >= 0, effect),
        )
        if rules.costs_action(defence):
            b[me + at.LEFT + phase] -= 1
        if defence != rules.TAKE and rules.defended(_check(b, me, _defence_target(b, me, defence)), effect):
            return
    save = b[me + at.SAVES + b[weapon + at.SAVE]]
    if not (rules.rolls_save(save) and rules.saved(die(b, rules.SIDES), _modified(b, me, save))):
        _wound(b, me, wound)


def _completes(b: Board, me: int, deed: int, cost: int) -> bool:
    """K18."""
    spent = 1 + b[me + at.SPENT] * (b[me + at.DEED] == deed)
    done = rules.deed_resolves(spent, cost)
    b[me + at.DEED], b[me + at.SPENT] = at.NOTHING if done else deed, spent
    return done


def _act(b: Board, me: int) -> None:
    deed, whom = tactics.decide(b, me)
    weapon = b[me + at.WEAPON]
    if deed == tactics.ATTACK:
        if _completes(b, me, at.AIMING, b[weapon + at.COST]):
            attack = _check(b, me, b[weapon + at.SKILL])
            if attack.success:
                _answer(b, whom, weapon, attack.effect)
    elif deed == tactics.DRAW:
        if _completes(b, me, at.DRAWING, b[at.DRAW_ACTIONS]):
            b[me + at.WEAPON], b[me + at.SPARE] = b[me + at.SPARE], NOBODY
    else:
        b[me + at.DEED] = at.NOTHING
        if deed == tactics.ROUSE and _check(b, me, b[me + at.FIRST_AID_LEVEL]).success:
            b[whom + at.FAINTED], b[whom + at.STANDS], b[at.SHAKEN] = 0, 1, 1


def _actions(b: Board, me: int) -> int:
    count = rules.actions_when_wounded(b[me + at.ACTIONS], b[me + at.SERIOUS], b[at.WOUNDS_COST_ACTIONS] != 0)
    return rules.actions_that_fit(count, b[me + at.HUMAN] != 0)


def _take_place(b: Board, me: int) -> None:
    """K15: roll initiative, and step into the order behind all who are as quick."""
    initiative = die(b, rules.SIDES) + b[me + at.INITIATIVE_BONUS]
    rank = b[me + at.RANK] = rules.initiative_rank(initiative, b[me + at.AGL], not b[me + at.IS_FOE])
    order, place = b[at.ORDER], 0
    while place < b[at.PLACES] and b[b[order + place] + at.RANK] >= rank:
        place += 1
    for later in range(b[at.PLACES], place, -1):
        b[order + later] = b[order + later - 1]
        b[b[order + later] + at.PLACE] = later
    b[order + place], b[me + at.PLACE] = me, place
    b[at.PLACES] += 1


def _plan(b: Board, me: int, first_phase: int) -> None:
    """K17."""
    placed = (b[me + at.PLAN], b[me + at.PLAN + 1], b[me + at.PLAN + 2])
    plan = rules.plan(_actions(b, me), b[me + at.HUMAN] != 0, placed)
    for phase in range(rules.PHASES):
        b[me + at.LEFT + phase] = plan[phase] * (phase >= first_phase)


def _next_in_order(b: Board, phase: int, place: int) -> tuple[int, int]:
    """The first turn from this one on for which an action is left. Past the last, the phase is PHASES."""
    while phase < rules.PHASES:
        while place < b[at.PLACES]:
            if b[b[b[at.ORDER] + place] + at.LEFT + phase]:
                return phase, place
            place += 1
        phase, place = phase + 1, 0
    return phase, place


def _new_round(b: Board) -> bool:
    """False when nobody has an action to take."""
    b[at.PLACES], anyone, me = 0, False, at.FIRST
    while me < b[at.END]:
        b[me + at.PLACE] = -1
        if b[me + at.STANDS]:
            _take_place(b, me)
            _plan(b, me, 0)
            anyone |= b[me + at.LEFT] > 0
        me += at.RECORD
    return anyone


def _place_newcomers(b: Board) -> None:
    """They get only the turns that have not yet gone by."""
    for me in range(at.FIRST, b[at.END], at.RECORD):
        if b[me + at.STANDS] and b[me + at.PLACE] < 0:
            _take_place(b, me)
            phase, place = _next_in_order(b, 0, 0)
            _plan(b, me, phase + (b[me + at.PLACE] < place))


def _take_stock(b: Board) -> int:
    """What the table does by itself after somebody has fallen or got up. Returns how the fight stands."""
    b[at.SHAKEN] = standing = foes = 0
    me = at.FIRST
    while me < b[at.END]:
        standing += b[me + at.STANDS]
        foes += b[me + at.STANDS] & b[me + at.IS_FOE]
        me += at.RECORD
    party = standing - foes
    if party and not foes:
        for me in range(at.FIRST, b[at.END], at.RECORD):
            if b[me + at.HIDDEN] and not _is_down(b, me):
                b[me + at.HIDDEN], b[me + at.STANDS] = 0, 1 - b[me + at.FLED]
                foes += b[me + at.STANDS]
    result = rules.fight_result(party, foes, 0)
    if result != rules.UNDECIDED:
        return WON if result == rules.VICTORY else LOST
    if b[at.GRANTED] != NOBODY or _next_in_order(b, 0, 0)[0] < rules.PHASES:
        _place_newcomers(b)
    return UNDECIDED


def _pick_up(b: Board) -> int:
    """Finish whatever the table was in the middle of."""
    for me in range(at.FIRST, b[at.END], at.RECORD):
        for _ in range(b[me + at.OWES_FAINT]):
            _stay_conscious(b, me)
    blow = b[at.BLOWS]
    while b[blow] != NOBODY:
        _answer(b, b[blow], b[blow + 1], b[blow + 2])
        blow += at.BLOW_RECORD
    return _take_stock(b)


def fight(b: Board) -> int:
    """Play to the end, and return it. The round that is under way counts as the first."""
    rounds = min(b[at.PLACES], 1)
    ending, phase, place = _pick_up(b), 0, 0
    while ending == UNDECIDED:
        me, b[at.GRANTED] = b[at.GRANTED], NOBODY
        if me == NOBODY:
            phase, place = _next_in_order(b, phase, place)
            if phase == rules.PHASES:
                if rounds == MOST_ROUNDS or not _new_round(b):
                    break
                rounds, phase, place = rounds + 1, 0, 0
                continue
            me = b[b[at.ORDER] + place]
            b[me + at.LEFT + phase] -= 1
        _act(b, me)
        if b[at.SHAKEN]:
            ending, place = _take_stock(b), 0
    b[ROUNDS] = rounds
    return ending


def fate(b: Board, hero: int) -> tuple[int, int, int]:
    """How a hero ends: one of the simulator's fates, a bit for each of its marks, and their plight."""
    if rules.is_killed(b[hero + at.FATAL]):
        return rules.FATAL + 1, 0, battles.DEAD
    worst = rules.FATAL
    while worst > rules.NONE and not b[hero + at.SCRATCHES + worst - 1]:
        worst -= 1
    if worst == rules.FATAL and not b[hero + at.STEADIED]:
        return worst, b[hero + at.FAINTED], battles.DYING
    return worst, b[hero + at.FAINTED], battles.DOWN if _is_down(b, hero) else battles.STANDING


BATTLE = battles.Battle(fight, fate, calls=(rules, at, tactics))
