"""A trap, a fall or a fire, which is harm."""

from zorome.core.play import Play
from zorome.games.kult.commands.wounds import Harm
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.scripted import ScriptedTrap
from zorome.games.kult.model.state import State


def strike(play: Play[State], fighter: Fighter, trap: ScriptedTrap) -> None:
    Harm(who=fighter.id, damage=trap.damage_to(play, fighter), save=trap.save or "none", cause=trap.name).run(play)
