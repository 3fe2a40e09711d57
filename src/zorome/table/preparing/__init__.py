"""What a GM prepares and hands out: packs, encounters, handouts and pictures."""

from typing import Any

GAME_COMMANDS: tuple[Any, ...] = ()
TABLE_COMMANDS: tuple[Any, ...] = ()
