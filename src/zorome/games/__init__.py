"""The registry: the one place that names the games."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Any

from zorome.core.refusal import Refused
from zorome.core.text import Text

if TYPE_CHECKING:
    from zorome.core.game import Game

PACKAGES = {
    "fantasy": "zorome.games.fantasy",
    "kult": "zorome.games.kult",
}

_PARTS = {
    "game": "manifest",
    "notation": "commands.notation",
    "guide": "commands.guide",
    "palette": "screens.palette",
    "tactics": "simulator.tactics",
    "arena": "simulator.arena",
}


def _package(game_id: str) -> str:
    if game_id not in PACKAGES:
        unknown = Text(
            "There is no game called “{id}”. Choose from: {ids}.",
            "「{id}」というゲームはありません。{ids} から選んでください。",
        )
        raise Refused(unknown.format(id=game_id[:40], ids=", ".join(PACKAGES)))
    return PACKAGES[game_id]


def part(game_id: str, name: str) -> ModuleType:
    """One module of a game. Each is loaded on first need, so that rolling dice never pays for the table."""
    return import_module(f"{_package(game_id)}.{_PARTS[name]}")


@cache
def has_part(game_id: str, name: str) -> bool:
    return find_spec(f"{_package(game_id)}.{_PARTS[name]}") is not None


def load(game_id: str) -> Game[Any]:
    game: Game[Any] = part(game_id, "game").GAME
    return game
