"""The registry: the one place that names the games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from zorome.core.refusal import Refused
from zorome.core.registration import Registration
from zorome.core.text import Text
from zorome.games import fantasy, kult

if TYPE_CHECKING:
    from zorome.core.dice_commands import DiceCommands
    from zorome.core.game import Game

REGISTRY: dict[str, Registration] = {
    "fantasy": fantasy.REGISTRATION,
    "kult": kult.REGISTRATION,
}


def _find(game_id: str) -> Registration:
    if game_id not in REGISTRY:
        unknown = Text(
            "There is no game called “{id}”. Choose from: {ids}.",
            "「{id}」というゲームはありません。{ids} から選んでください。",
        )
        raise Refused(unknown.format(id=game_id[:40], ids=", ".join(REGISTRY)))
    return REGISTRY[game_id]


def load(game_id: str) -> Game[Any]:
    return _find(game_id).manifest()


def dice_commands(game_id: str) -> DiceCommands | None:
    get = _find(game_id).dice_commands
    return get() if get else None
