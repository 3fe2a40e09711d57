"""What a running adventure does next by itself."""

from typing import Any

from zorome.core.commands import Command
from zorome.core.game import Game
from zorome.core.state import GameState


def next_step(game: Game[Any], state: GameState[Any]) -> Command[Any] | None:
    return None
