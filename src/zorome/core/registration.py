"""What a game's package gives the registry."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from zorome.core.dice_commands import DiceCommands
    from zorome.core.game import Game


class Registration(NamedTuple):
    """Each function imports what it returns, so that rolling dice never loads the table's half of a game."""

    manifest: Callable[[], Game[Any]]
    dice_commands: Callable[[], DiceCommands] | None = None
