"""The commands that a game takes from the kit as they are. It completes the kit's others in its own subclasses."""

from typing import Any

from zorome.core.commands import Command
from zorome.kit import deaths, foes, free_actions, roster

KIT_COMMANDS: tuple[type[Command[Any]], ...] = (
    *(roster.Remove, roster.BringBack, roster.Rename, deaths.ConfirmDeath, deaths.PassOn),
    *(foes.ShowFoes, foes.HideFoe, foes.RevealFoes, free_actions.Allow),
)
