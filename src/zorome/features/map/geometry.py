"""Points, directions and polygons. North is up, where y is smaller."""

from collections.abc import Iterator, Sequence
from math import cos, dist, sin, tau
from statistics import fmean

from zorome.features.adventure.script.maps import DIRECTIONS
from zorome.features.map.plan import Point

HEADINGS = {name: (sin(n * tau / 8), -cos(n * tau / 8)) for n, name in enumerate(DIRECTIONS)}


def moved(point: Point, by: Point, times: float = 1) -> Point:
    return point[0] + by[0] * times, point[1] + by[1] * times


def heading(start: Point, end: Point) -> Point:
    length = dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1, 0)


def dot(one: Point, other: Point) -> float:
    return one[0] * other[0] + one[1] * other[1]


def across(direction: Point) -> Point:
    return -direction[1], direction[0]


def nearest_on(start: Point, end: Point, point: Point) -> Point:
    along = heading(start, end)
    return moved(start, along, min(max(dot(moved(point, start, -1), along), 0), dist(start, end)))


def centre(corners: Sequence[Point]) -> Point:
    return fmean(x for x, _ in corners), fmean(y for _, y in corners)


def bounds(points: Sequence[Point]) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def polygon(outline: Sequence[Point]) -> list[Point]:
    """Two points are opposite corners of a box."""
    if len(outline) != 2:
        return list(outline)
    left, top, right, bottom = bounds(outline)
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def sides(corners: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return zip(corners, [*corners[1:], corners[0]], strict=True)


def crossings(corners: Sequence[Point], start: Point, direction: Point) -> list[float]:
    """How far along a ray each of the polygon's sides is met."""
    met = []
    for one, other in sides(corners):
        before, after = (dot(moved(corner, start, -1), across(direction)) for corner in (one, other))
        if (before > 0) != (after > 0):
            point = moved(one, moved(other, one, -1), before / (before - after))
            met.append(dot(moved(point, start, -1), direction))
    return [far for far in met if far > 0]


def overlap(one: Sequence[Point], other: Sequence[Point]) -> bool:
    """Whether a corner or the middle of either lies well inside the other. Sharing a wall is no overlap."""

    def enters(guest: Sequence[Point], host: Sequence[Point]) -> bool:
        middle = centre(guest)
        points = [middle, *(moved(corner, moved(middle, corner, -1), 0.03) for corner in guest)]
        return any(len(crossings(host, point, (1, 0))) % 2 for point in points)

    return enters(one, other) or enters(other, one)
