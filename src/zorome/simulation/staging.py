"""Setting up a fight with no table around it."""

from collections.abc import Sequence
from typing import Any

from zorome import games
from zorome.core.arena import Arena
from zorome.core.commands import Command
from zorome.core.dice import KnownDice
from zorome.core.game import Data, Game
from zorome.core.packs import Pack
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.serialising import copy_of, restore
from zorome.core.state import GameState
from zorome.core.text import Text

State = GameState[Any]


def arena_of(game: Game[Any]) -> Arena[Any]:
    if not games.has_part(game.id, "arena"):
        raise Refused(
            Text("{game} cannot be simulated.", "{game}はシミュレーションできません。").format(game=game.title)
        )
    arena: Arena[Any] = games.part(game.id, "arena").ARENA
    return arena


def after(game: Game[Any], state: State, command: Command[Any]) -> State:
    """A copy of the state, once a command that rolls no dice has been carried out."""
    play = Play(copy_of(state), REFEREE, KnownDice(()), str(len(list(state.figures()))))
    play.perform(command, overrule=True)
    done: State = play.state
    return done


def stage(game: Game[Any], pack: Pack, party: Sequence[Data], foes: Sequence[Data], options: Data) -> State:
    state: State = restore(game, {}, pack)
    arena_of(game).seat(state, party, options)
    return after(game, state, game.muster(pack, foes))
