"""A map's own picture is the GM's alone. Players are given a piece of it for each place that they have seen."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from zorome.core.play import short_id
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.features.adventure.held import every_held
from zorome.features.adventure.script.maps import Map
from zorome.features.adventure.story import survey
from zorome.features.map.geometry import polygon
from zorome.features.map.plan import Point


class Piece(NamedTuple):
    picture: str
    corners: tuple[Point, ...]  # in hundredths of the picture

    @property
    def id(self) -> str:
        """It changes with what it shows, so that a browser can keep it."""
        return short_id(repr(self))


def piece_of(chart: Map, key: str) -> Piece | None:
    place = chart.places.get(key)
    return Piece(chart.picture, tuple(polygon(place.outline))) if chart.picture and place and place.outline else None


def seen_pieces(state: GameState[Any]) -> dict[str, Piece]:
    maps = survey(state)
    pieces = (piece_of(chart, key) for chart in maps.maps.values() for key in maps.seen_on(chart))
    return {piece.id: piece for piece in pieces if piece}


def pictures(state: GameState[Any], viewer: Viewer) -> Iterator[str]:
    if viewer.is_gm:
        yield from (chart.picture for one in every_held(state).values() for chart in one.cover.maps.values())
