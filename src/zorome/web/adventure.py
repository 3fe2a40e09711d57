"""The routes and panels for adventures."""

from collections.abc import Sequence

from fastapi import APIRouter

from zorome.core.offers import Prompt
from zorome.web.sight import SharedPanel, Sight

router = APIRouter()
PANELS = {"script": SharedPanel(lambda sight: None)}


def on_offer() -> Sequence[object]:
    return ()


def prompts(sight: Sight, of_game: Sequence[Prompt]) -> Sequence[Prompt]:
    return of_game
