"""Kult, second edition. Imports nothing, so that `rules` loads quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from zorome.core.registration import Registration

if TYPE_CHECKING:
    from zorome.core.dice_commands import DiceCommands
    from zorome.core.game import Game


def _manifest() -> Game[Any]:
    from zorome.games.kult.manifest import GAME

    return GAME


def _dice_commands() -> DiceCommands:
    from zorome.games.kult.commands.notation import DICE_COMMANDS

    return DICE_COMMANDS


REGISTRATION = Registration(_manifest, _dice_commands)
