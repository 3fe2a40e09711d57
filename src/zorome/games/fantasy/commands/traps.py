"""F49: a trap, a fall or a fire."""

from zorome.core.play import Play
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.model.events import Trapped
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_terms import armour_boost
from zorome.games.fantasy.model.scripted import ScriptedTrap
from zorome.games.fantasy.model.state import Owed, State


def strike(play: Play[State], fighter: Fighter, trap: ScriptedTrap) -> None:
    state, damage = play.state, trap.damage_to(play, fighter)
    armour, life = fighter.armour(state.pack) if trap.armour else 0, fighter.abilities["LIF"]
    blow = rules.wound_from(rules.damage(0, damage, armour), life)
    wounds.set_wound(state, fighter, rules.worsened(fighter.wound, blow, state.options.fatal_wounds_stack))
    play.tell(
        Trapped(
            who=fighter.label,
            trap=trap.name,
            damage=damage,
            armour=armour,
            life=life,
            blow=blow,
            now=fighter.wound,
            boost=armour_boost(state.pack, fighter) if trap.armour else None,
        )
    )
    if rules.may_poison(trap.poisonous, blow) and not (fighter.poisoned or state.is_down(fighter)):
        state.owed.append(Owed(who=fighter.id, against="poison"))
