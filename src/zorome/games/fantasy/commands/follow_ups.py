"""What the table does next by itself."""

from zorome.core.commands import Command
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.actions import DeclareRow
from zorome.games.fantasy.commands.checks import Resist
from zorome.games.fantasy.commands.fights import EndFight
from zorome.games.fantasy.commands.turns import CloseRanks, NextTurn, PlaceNewcomers, advancing, newcomers
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.state import State
from zorome.kit.foes import springing


def follow_up(state: State) -> Command[State] | None:
    if state.owed:
        return Resist()
    fight = state.fight
    # Nothing follows from a death until it is confirmed, so that sparing someone has nothing to put back.
    if fight is None or state.deaths:
        return None
    party, foes = state.standing(False), state.standing(True)
    if not fight.turn:
        if all(foe.hidden for foe in state.foes):
            return EndFight()
        return NextTurn() if fight.starts_when_ready and party and not state.undeclared() else None
    if reserve := state.reserve():
        return springing(state, reserve)
    if rules.fight_is_over(len(party), len(foes)):
        return EndFight()
    if advancing(state):
        return CloseRanks()
    for late in state.latecomers():
        if late not in state.undeclared():
            return DeclareRow(who=late.id, row=names.ROW_IDS[late.row])
    if newcomers(state):
        return PlaceNewcomers()
    return None if state.acting() else NextTurn()
