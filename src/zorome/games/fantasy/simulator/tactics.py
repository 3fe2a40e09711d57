"""What a fighter does with its action when nobody chooses for it, at the table and in the simulator alike.

A tactic reads of an enemy only what anyone can see: its row, its wound and its place in the order. So a companion's
choice betrays no foe's numbers, and a forecast does not assume that the players know them.
"""

from zorome.core.battles import NOBODY, Board
from zorome.core.commands import Command
from zorome.core.seats import REFEREE
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.actions import ChangeRow, DeclareRow, Wait
from zorome.games.fantasy.commands.attacks import Attack
from zorome.games.fantasy.commands.belongings import Equip, UseItem
from zorome.games.fantasy.commands.magic import Cast
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.simulator import battle_board as at

# Each goes with one number: a fighter, a spell (whose targets are in the board's AIMS, ended by NOBODY) or a row.
WAIT, ATTACK, CAST, GIVE_POTION, MOVE, TAKE_SPARE = range(6)

_TURN_AROUND = 255  # more than the places in any order
# What an ordinary enemy takes off the sum of a roll's bonus and power. Armour does not stop spells.
_AGAINST_WEAPONS, _AGAINST_SPELLS = 6, 5


def _side(b: Board, foes: int) -> tuple[int, int]:
    return (b[at.FOES], b[at.END]) if foes else (at.FIRST, b[at.FOES])


def _appeal(b: Board, me: int, enemy: int) -> int:
    """The badly wounded first, then those furthest back, then whoever acts soonest. No two enemies tie."""
    wound = b[enemy + at.WOUND]
    # Foes leave the fatally wounded, who can hardly hit back, to the last. Adventurers finish them off.
    urgency = 1 + (wound >= rules.SERIOUS) + (wound == rules.FATAL) * (1 - 3 * b[me + at.IS_FOE])
    soon = (b[me + at.PLACE] - b[enemy + at.PLACE]) & _TURN_AROUND
    return (urgency * 3 + b[enemy + at.ROW]) * (_TURN_AROUND + 1) + soon


def _weapon_target(b: Board, me: int) -> int:
    if b[me + at.SLOW] and b[at.TURN] < b[me + at.LOADED_ON]:
        return NOBODY
    missile, row, reckless = b[me + at.MISSILE] != 0, b[me + at.ROW], b[me + at.RECKLESS]
    target, best = NOBODY, 0
    enemy, end = _side(b, 1 - b[me + at.IS_FOE])
    while enemy < end:
        within_reach = b[enemy + at.STANDS] & rules.reaches(missile, row, b[enemy + at.ROW])
        appeal = within_reach * (1 if reckless else _appeal(b, me, enemy))
        if appeal > best:
            target, best = enemy, appeal
        enemy += at.RECORD
    return target


def _need(b: Board, me: int, spell: int, other: int) -> int:
    """How much the spell is wanted on someone of the right side; 0 for not at all. No two tie."""
    if not b[other + at.STANDS]:
        return 0
    if b[spell + at.HEALS]:
        return (b[other + at.WOUND] << 16) - other if b[other + at.WOUND] >= rules.SERIOUS else 0
    return _appeal(b, me, other) if b[other + at.UNDEAD] >= b[spell + at.UNDEAD_ONLY] else 0


def _aim_at_some(b: Board, me: int, spell: int, first: int, end: int) -> int:
    count, ceiling = 0, 1 << 30
    while count < b[spell + at.TARGETS]:
        target, best, other = NOBODY, 0, first
        while other < end:
            need = _need(b, me, spell, other)
            if best < need < ceiling:
                target, best = other, need
            other += at.RECORD
        if target == NOBODY:
            break
        b[b[at.AIMS] + count] = target
        count, ceiling = count + 1, best
    b[b[at.AIMS] + count] = NOBODY
    return count


def _aim_at_row(b: Board, me: int, spell: int, first: int, end: int) -> int:
    chosen, most = 0, 0
    for row in range(3):
        wanted, allowed = 0, True
        for other in range(first, end, at.RECORD):
            if b[other + at.STANDS] and b[other + at.ROW] == row:
                wanted += _need(b, me, spell, other) > 0
                allowed &= b[other + at.UNDEAD] >= b[spell + at.UNDEAD_ONLY]
        if allowed and wanted > most:
            chosen, most = row, wanted
    aim = b[at.AIMS]
    for other in range(first, end, at.RECORD):
        if b[other + at.STANDS] and b[other + at.ROW] == chosen:
            b[aim] = other
            aim += 1
    b[aim] = NOBODY
    return most


def _aim(b: Board, me: int, spell: int) -> int:
    """Write the spell's best targets into AIMS, and return on how many it is wanted."""
    first, end = _side(b, b[me + at.IS_FOE] == b[spell + at.HEALS])
    if b[spell + at.WHOLE_ROW]:
        return _aim_at_row(b, me, spell, first, end)
    return _aim_at_some(b, me, spell, first, end)


def _best_spell(b: Board, me: int) -> tuple[int, int]:
    """The spell most worth casting, already aimed, and its worth. Any healing that is needed beats every attack."""
    chosen, best, aimed = NOBODY, 0, NOBODY
    spell = b[me + at.SPELLS]
    while spell < b[me + at.SPELLS_END]:
        casting = b[me + at.MEP_CHECK] + b[spell + at.CASTING]
        each = 1 << 20 if b[spell + at.HEALS] else casting + b[spell + at.SPELL_POWER] - _AGAINST_SPELLS
        worth, aimed = _aim(b, me, spell) * max(each, 1), spell
        if worth > best:
            chosen, best = spell, worth
        spell += at.SPELL_RECORD
    if chosen != NOBODY and chosen != aimed:
        _aim(b, me, chosen)
    return chosen, best


def _dying_friend(b: Board, me: int) -> int:
    """Someone in reach with a fatal wound and no potion of their own."""
    friend, end = _side(b, b[me + at.IS_FOE])
    while friend < end:
        helpless = b[friend + at.WOUND] == rules.FATAL and b[friend + at.STANDS] and not b[friend + at.POTIONS]
        if helpless and rules.within_arms_reach(b[me + at.ROW], b[friend + at.ROW]):
            return friend
        friend += at.RECORD
    return NOBODY


def decide(b: Board, me: int) -> tuple[int, int]:
    """The deed for this fighter's action, and what it is done to."""
    target = _weapon_target(b, me)
    if b[me + at.RECKLESS]:
        return (ATTACK if target != NOBODY else WAIT), target

    wound, row = b[me + at.WOUND], b[me + at.ROW]
    if b[me + at.POTIONS]:
        patient = me if wound >= rules.SERIOUS else _dying_friend(b, me)
        if patient != NOBODY:
            return GIVE_POTION, patient
    is_caster = b[me + at.SPELLS] < b[me + at.SPELLS_END]
    if is_caster and rules.can_cast(b[me + at.MAGIC]):
        spell, worth = _best_spell(b, me)
        if spell != NOBODY and (target == NOBODY or worth > b[me + at.BONUS] + b[me + at.POWER] - _AGAINST_WEAPONS):
            return CAST, spell
    in_danger = wound == rules.FATAL and row == rules.FRONT and not b[me + at.IS_FOE]
    if in_danger and not rules.holds_the_front(row, b[at.IN_ROW + rules.FRONT]):
        return MOVE, rules.MIDDLE
    if target != NOBODY:
        return ATTACK, target
    if row != rules.FRONT and not b[me + at.MISSILE]:
        if b[me + at.SPARE + at.MISSILE - at.BONUS]:
            return TAKE_SPARE, me
        if wound < rules.SERIOUS and not is_caster:
            return MOVE, row - 1
    return WAIT, NOBODY


def choose(state: State, figure_id: str) -> Command[State] | None:
    """What this fighter's tactic does now, or None when the action is not theirs."""
    fighter = state.acting()
    if fighter is None or fighter.id != figure_id or state.deaths:
        return None
    board, starts = at.lay_out(state).board, at.starts(at.on_the_board(state))
    ids, me = {start: key for key, start in starts.items()}, starts[figure_id]
    deed, what = decide(board, me)
    if deed == ATTACK:
        return Attack(who=figure_id, target=ids[what])
    if deed == CAST:
        spell = at.battle_spells(state.pack, fighter)[(what - board[me + at.SPELLS]) // at.SPELL_RECORD]
        aims = board[board[at.AIMS] : board.index(NOBODY, board[at.AIMS])]
        return Cast(who=figure_id, spell=spell, targets=[ids[aim] for aim in aims])
    if deed == GIVE_POTION:
        return UseItem(who=figure_id, item=at.potions(state.pack, fighter)[0], target=ids[what])
    if deed == MOVE:
        return ChangeRow(who=figure_id, row=names.ROW_IDS[what])
    if deed == TAKE_SPARE:
        return Equip(who=figure_id, item=at.spare_weapon(state.pack, fighter))
    return Wait(who=figure_id)


def stand_in(state: State, figure_id: str) -> Command[State]:
    """What the table does for an adventurer whom a fight awaits. It keeps to the row last chosen, if it may."""
    fighter = state.actor(figure_id)
    if fighter not in state.undeclared():
        return choose(state, figure_id) or Wait(who=figure_id)
    usual = DeclareRow(who=figure_id, row=names.ROW_IDS[fighter.row])
    return DeclareRow(who=figure_id, row="front") if any(usual.objections(state, REFEREE)) else usual
