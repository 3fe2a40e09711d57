"""What the table does next by itself."""

from zorome.core.commands import Command
from zorome.core.state import FightResult
from zorome.games.kult import rules
from zorome.games.kult.commands.attacks import Defend, own_defence
from zorome.games.kult.commands.fights import EndFight
from zorome.games.kult.commands.shock import breakdowns
from zorome.games.kult.commands.turns import RollInitiative, newcomers
from zorome.games.kult.commands.wounds import CarryOver, StayConscious
from zorome.games.kult.model.state import State
from zorome.kit.foes import ShowFoes, springing

_RESULTS: dict[int, FightResult] = {rules.VICTORY: "victory", rules.FLIGHT: "flight", rules.DEFEAT: "defeat"}


def follow_up(state: State) -> Command[State] | None:
    """What happens without anyone being asked."""
    if state.faints:
        return StayConscious(who=state.faints[0])
    if state.shocks and not state.has_gm:
        return next(breakdowns(state, next(iter(state.shocks))))
    for fighter in state.actors.values():
        if fighter.outgrown(state.pack):
            return CarryOver(who=fighter.id)
    fight = state.fight
    if fight is None:
        return None
    if fight.blows:
        target = state.actor(fight.blows[0].target)
        asked = not (target.down or state.defends_itself(target))
        return None if asked else Defend(who=target.id, defence=own_defence(state, fight.blows[0]))
    standing = state.standing()
    foes = sum(fighter.is_foe for fighter in standing)
    fled = sum(state.has_fled(character) for character in state.characters)
    result = rules.fight_result(len(standing) - foes, foes, fled)
    if reserve := state.reserve():
        return springing(state, reserve) if fight.round else ShowFoes(who=[foe.id for foe in reserve])
    if result != rules.UNDECIDED:
        return EndFight(result=_RESULTS[result])
    if fight.turn() is None:
        # Under K32 everyone may have lost every action, and then no round could ever change anything.
        return RollInitiative() if any(state.actions(fighter) for fighter in standing) else EndFight(result="flight")
    return RollInitiative(joining=True) if newcomers(state) else None
