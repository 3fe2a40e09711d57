"""The games' own dice commands, as the parser finds them."""

from collections.abc import Mapping
from functools import cache

from zorome import games
from zorome.core.dice_commands import Word


@cache
def with_commands() -> tuple[str, ...]:
    """The games that have dice commands of their own."""
    return tuple(game_id for game_id, registration in games.REGISTRY.items() if registration.dice_commands)


@cache
def words(game_id: str) -> Mapping[str, Word]:
    commands = games.dice_commands(game_id)
    return commands.words if commands else {}


def chosen(game_id: str | None) -> tuple[str, ...] | None:
    """The games to read commands for, when a user names one or none. An unknown game is refused."""
    if game_id is None:
        return None
    words(game_id)
    return (game_id,)
