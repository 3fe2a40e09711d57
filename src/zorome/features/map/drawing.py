"""A laid-out plan as the lines of a hand-drawn map. Each wobble follows from the place that it belongs to."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, zip_longest
from math import atan2, cos, degrees, dist, sin, tau
from random import Random
from typing import NamedTuple

from zorome.core.text import Text
from zorome.features.map import geometry
from zorome.features.map.geometry import HEADINGS, across, heading, moved, nearest_on
from zorome.features.map.plan import STEP, Link, Plan, Point, Room, Standing

STUB = 58  # how far a way is drawn into the unknown
CLEARANCE = 92  # that a way keeps from the middle of a place that it passes
MARGIN = 34
WIDE_ROW = 7  # full-width letters in a row of a name
Spot = tuple[int, int]


class Shape(NamedTuple):
    title: Text
    lines: tuple[Text, ...]
    at: Spot
    box: tuple[int, int, int, int]  # its left, top, width and height
    path: str
    look: str  # "walls", "outdoors" or "picture"
    symbol: str
    standing: Standing


class Line(NamedTuple):
    path: str
    kind: str
    gate: Spot  # where its door or its steps are
    angle: int
    middle: Spot
    end: Spot | None  # where it fades, if it leads off
    secret: bool
    locked: bool
    one_way: bool
    walked: bool
    unseen: bool


@dataclass(frozen=True, slots=True)
class Drawing:
    """It has a shape for each of the plan's rooms and a line for each of its links, in their order."""

    shapes: tuple[Shape, ...]
    lines: tuple[Line, ...]
    box: tuple[int, int, int, int]


def _spot(point: Point) -> Spot:
    return round(point[0]), round(point[1])


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in map(_spot, points))


def _box(points: Sequence[Point], margin: int = 0) -> tuple[int, int, int, int]:
    left, top, right, bottom = map(round, geometry.bounds(points))
    return left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin


def _wobbly(points: Sequence[Point], chance: Random, by: float) -> list[Point]:
    """With more points between them, each a little out of line."""
    line = [points[0]]
    for start, end in pairwise(points):
        parts, along = max(1, round(dist(start, end) / 38)), heading(start, end)
        between = (moved(start, along, dist(start, end) * n / parts) for n in range(1, parts))
        line += [*(moved(point, across(along), chance.uniform(-by, by)) for point in between), end]
    return line


def _walls(room: Room) -> list[Point]:
    """About its middle."""
    if room.outline:
        return list(room.outline)
    chance = Random(room.key)
    wide, high = chance.uniform(62, 69), chance.uniform(46, 55)
    if room.shape == "room":
        box = geometry.polygon([(-wide, -high), (wide, high)])
        corners = [moved(one, (chance.uniform(-2.5, 2.5), chance.uniform(-2.5, 2.5))) for one in box]
        return _wobbly([*corners, corners[0]], chance, 1.8)[:-1]
    number, rough = {"round": (22, 0.012), "cave": (13, 0.11), "outdoors": (18, 0.05)}[room.shape]
    wide, high = (66, 66) if room.shape == "round" else (wide + 6, high + 8)
    rays = ((tau * (n + chance.uniform(-0.2, 0.2)) / number, 1 + chance.uniform(-rough, rough)) for n in range(number))
    return [(cos(angle) * wide * far, sin(angle) * high * far) for angle, far in rays]


def _halved(words: str) -> list[str]:
    """Japanese has no spaces to break at, so the break goes near the middle, where it reads best."""

    def cost(at: int) -> float:
        before, after = words[at - 1], words[at]
        is_joint = before in " \u3000の・、」』）" or after in "「『（"
        is_barred = before in "「『（" or after in "」』）・、。ーっゃゅょッャュョァィゥェォ"
        return abs(at - len(words) / 2) - 3 * is_joint + 9 * is_barred

    at = min((at for at in range(1, len(words)) if max(at, len(words) - at) <= WIDE_ROW), key=cost, default=WIDE_ROW)
    return [words[:at].strip(), *textwrap.wrap(words[at:], WIDE_ROW)]


def _wrapped(words: str) -> list[str]:
    is_wide = any(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    rows = _halved(words) if is_wide and len(words) > WIDE_ROW else textwrap.wrap(words, 2 * WIDE_ROW)
    return [*rows[:1], rows[1][:-1] + "…"] if rows[2:] else rows


def _shape(room: Room, at: Point, walls: Sequence[Point]) -> Shape:
    lines = tuple(Text(*pair) for pair in zip_longest(_wrapped(room.title.en), _wrapped(room.title.ja), fillvalue=""))
    look = "picture" if room.outline else "outdoors" if room.shape == "outdoors" else "walls"
    return Shape(room.title, lines, _spot(at), _box(walls), _path(walls) + "Z", look, room.symbol, room.standing)


def _around(start: Point, end: Point, others: Sequence[Point], turns: int = 3) -> list[Point]:
    """The corners of a way that keeps clear of other places, without its start."""
    for other in others if turns else ():
        near = nearest_on(start, end, other)
        if dist(near, other) < CLEARANCE * 0.8 and near not in (start, end):
            along = heading(start, end)
            aside = moved(other, heading(other, near) if dist(near, other) > 1 else across(along), CLEARANCE + 6)
            before, after = moved(aside, along, -STEP / 3), moved(aside, along, STEP / 3)
            rest = [one for one in others if one != other]
            return [*_around(start, before, rest, turns - 1), after, *_around(after, end, rest, turns - 1)]
    return [end]


def _line(link: Link, at: dict[str, Point], walls: dict[str, list[Point]]) -> Line:
    def doorway(key: str, direction: Point) -> Point:
        return moved(at[key], direction, max(geometry.crossings(walls[key], at[key], direction), default=0))

    if link.end:
        others = [point for key, point in at.items() if key not in (link.start, link.end)]
        points = [at[link.start], *_around(at[link.start], at[link.end], others)]
        out, back = heading(points[0], points[1]), heading(points[-1], points[-2])
        door = doorway(link.start, out)
        points = [moved(door, out, -12), *points[1:-1], moved(doorway(link.end, back), back, -12)]
    else:
        door = doorway(link.start, out := HEADINGS[link.direction])
        points = [moved(door, out, -12), moved(door, out, STUB)]
    rough = {"passage": 8, "path": 10}.get(link.kind, 0)
    return Line(
        _path(_wobbly(points, Random(link.start + link.end), rough)),
        link.kind,
        _spot(moved(door, out, 17)),
        round(degrees(atan2(out[1], out[0]))),
        _spot(geometry.centre(points[(len(points) - 1) // 2 : len(points) // 2 + 1])),
        None if link.end else _spot(points[-1]),
        link.secret,
        link.locked,
        link.one_way,
        bool(link.walked),
        link.unseen,
    )


@lru_cache(maxsize=64)
def draw(plan: Plan) -> Drawing:
    at = {room.key: moved((0, 0), room.at or (0, 0), STEP) for room in plan.rooms}
    walls = {room.key: [moved(at[room.key], corner) for corner in _walls(room)] for room in plan.rooms}
    lines = tuple(_line(link, at, walls) for link in plan.links)
    points = [*(corner for corners in walls.values() for corner in corners), *(one.end for one in lines if one.end)]
    shapes = tuple(_shape(room, at[room.key], walls[room.key]) for room in plan.rooms)
    return Drawing(shapes, lines, _box(points or [(0, 0)], MARGIN))
