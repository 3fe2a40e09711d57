"""The commands and events of a running adventure."""

from typing import Any

COMMANDS: tuple[Any, ...] = ()
EVENTS: tuple[Any, ...] = ()
