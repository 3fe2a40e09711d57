"""Setting up a fight with no table around it."""

from collections.abc import Sequence
from typing import Any

from zorome.core.commands import Command
from zorome.core.dice import KnownDice
from zorome.core.files import Data
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.serialising import copy_of, restore
from zorome.core.simulator import Simulator
from zorome.core.state import GameState
from zorome.core.text import Text

State = GameState[Any]


def simulator_of(game: Game[Any]) -> Simulator[Any]:
    if game.simulator is None:
        raise Refused(
            Text("{game} cannot be simulated.", "{game}はシミュレーションできません。").format(game=game.title)
        )
    return game.simulator


def state_after(game: Game[Any], state: State, command: Command[Any]) -> State:
    """A copy of the state, once a command that rolls no dice has been carried out."""
    play = Play(copy_of(state), REFEREE, KnownDice(()), str(len(list(state.figures()))))
    command.perform(play, overrule=True)
    done: State = play.state
    return done


def set_up(game: Game[Any], pack: Pack, party: Sequence[Data], foes: Sequence[Data], options: Data) -> State:
    state: State = restore(game, {}, pack)
    simulator_of(game).seat_party(state, party, options)
    return state_after(game, state, game.muster(pack, foes))
