"""The text that a seat has pasted and not yet cleared, and what it has said about the guesses."""

from typing import Any

from zorome import games
from zorome.core.model import Model
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection
from zorome.features.pasting.pieces import Telling
from zorome.features.pasting.reading import Reading, read


class Pasted(Model):
    text: str = ""


class Flips(Model):
    chosen: dict[int, Telling] = {}  # by the number of the line


# Both are by seat.
PASTED = Collection("pasted", Pasted, label=Text("Pasted text", "貼りつけたテキスト"), owner=lambda _, seat: seat)
FLIPS = Collection("flips", Flips, keeps_versions=False)


def text_of(state: GameState[Any], seat: str) -> str:
    return state.writing[PASTED].get(seat, Pasted()).text


def chosen_by(state: GameState[Any], seat: str) -> dict[int, Telling]:
    return state.writing[FLIPS].get(seat, Flips()).chosen


def reading_of(state: GameState[Any], seat: str) -> Reading:
    return read(games.load(state.game_id), state.pack, text_of(state, seat), chosen_by(state, seat))
