"""What a fighter does with an action when nobody chooses for it, at the table and in the simulator alike.

A tactic reads of an enemy only its wounds, which anyone can see, so that a companion's choice betrays no foe's numbers.
How a fighter defends is `rules.sensible_defence`.
"""

from zorome.core.battles import NOBODY, Board
from zorome.core.commands import Command
from zorome.games.kult.commands.actions import Wait
from zorome.games.kult.commands.attacks import Attack, Defend, own_defence
from zorome.games.kult.commands.belongings import Draw
from zorome.games.kult.commands.wounds import FirstAid
from zorome.games.kult.model.state import State
from zorome.games.kult.simulator import battle_board as at

WAIT, ATTACK, DRAW, ROUSE = range(4)
# With less First Aid than this, an action is better spent on the enemy.
_FAIR_MEDIC = 10
_TURN_AROUND = 255  # more than the places in any order


def _target(b: Board, me: int) -> int:
    """The most seriously wounded enemy. Among equals, whoever acts soonest."""
    target, best, enemy = NOBODY, 0, at.FIRST
    side, picks = b[me + at.IS_FOE], 1 - b[me + at.RECKLESS]
    while enemy < b[at.END]:
        after_me = (b[enemy + at.PLACE] - b[me + at.PLACE]) & _TURN_AROUND
        appeal = (b[enemy + at.STANDS] & (b[enemy + at.IS_FOE] ^ side)) * (
            1 + picks * ((b[enemy + at.SERIOUS] + 1) * (_TURN_AROUND + 1) - after_me)
        )
        if appeal > best:
            target, best = enemy, appeal
        enemy += at.RECORD
    return target


def _fainted_friend(b: Board, me: int) -> int:
    friend = at.FIRST
    while friend < b[at.END]:
        can_wake = b[friend + at.FAINTED] and not (b[friend + at.FATAL] or b[friend + at.HIDDEN] or b[friend + at.FLED])
        if can_wake and friend != me and b[friend + at.IS_FOE] == b[me + at.IS_FOE]:
            return friend
        friend += at.RECORD
    return NOBODY


def decide(b: Board, me: int) -> tuple[int, int]:
    """The deed for this fighter's action, and whom it is done to."""
    if not b[me + at.RECKLESS] and b[me + at.DEED] != at.AIMING:
        if b[me + at.SPARE] != NOBODY:
            return DRAW, me
        friend = _fainted_friend(b, me) if b[me + at.FIRST_AID_LEVEL] >= _FAIR_MEDIC else NOBODY
        if friend != NOBODY:
            return ROUSE, friend
    target = _target(b, me)
    return (ATTACK if target != NOBODY else WAIT), target


def choose(state: State, figure_id: str) -> Command[State] | None:
    """What this fighter's tactic does now, or None when the action is not theirs."""
    turn = state.fight and not state.fight.blows and state.fight.turn()
    if not turn or turn.who != figure_id:
        return None
    starts = at.starts(state)
    deed, whom = decide(at.lay_out(state).board, starts[figure_id])
    ids = {start: key for key, start in starts.items()}
    if deed == ATTACK:
        return Attack(who=figure_id, targets=[ids[whom]])
    if deed == DRAW:
        return Draw(who=figure_id, weapon=at.better_weapon(state.pack, state.actor(figure_id)))
    return FirstAid(who=figure_id, patient=ids[whom]) if deed == ROUSE else Wait(who=figure_id)


def stand_in(state: State, figure_id: str) -> Command[State]:
    """What the table does for a character whom a fight awaits."""
    if state.fight and state.fight.blows:
        return Defend(who=figure_id, defence=own_defence(state, state.fight.blows[0]))
    return choose(state, figure_id) or Wait(who=figure_id)
