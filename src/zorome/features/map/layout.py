"""Laying a map out as someone would while exploring it: place by place, each beside the one that it was reached from.

So nothing moves when a place is added, and where a place lies says nothing of those that come after it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from math import dist

from zorome.features.adventure.ways import direction_of, opposite
from zorome.features.map.geometry import HEADINGS, centre, dot, heading, moved, nearest_on
from zorome.features.map.plan import Link, Plan, Point, Room

ROOM = 0.85  # the least distance to a place, for one that is put down by itself
ON_TOP = 0.2  # and for one that its author put there


def _ring(size: int) -> Iterator[Point]:
    span = range(-size, size + 1)
    return ((x, y) for y in span for x in reversed(span) if size in (abs(x), abs(y)))


def in_reach_first(keys: Iterable[str], joined: Sequence[Sequence[str]], placed: Iterable[str] = ()) -> list[str]:
    """The keys, each as far as possible after one that it is joined to, breadth first."""
    waiting, order = dict.fromkeys(keys), list(placed)
    skipped = len(order)
    for n in count():
        if not waiting:
            break
        if n == len(order):
            order.append(next(iter(waiting)))
            del waiting[order[n]]
        for key in (end for pair in joined if order[n] in pair for end in pair if end in waiting):
            order.append(key)
            del waiting[key]
    return order[skipped:]


class _Sheet:
    def __init__(self, links: Sequence[Link]) -> None:
        self.links = list(links)
        self.at: dict[str, Point] = {}
        self.promised: dict[int, Point] = {}  # where each way that leads off is expected to arrive

    def _touching(self, key: str) -> list[int]:
        return [n for n, link in enumerate(self.links) if key in (link.start, link.end)]

    def _direction(self, n: int, start: str) -> str:
        link = self.links[n]
        return link.direction if start == link.start else opposite(link.direction)

    def is_free(self, spot: Point, room: float = ROOM) -> bool:
        return all(dist(spot, other) >= room for other in self.at.values())

    def _in_the_way(self, start: Point, end: Point) -> int:
        others = (one for one in self.at.values() if one not in (start, end))
        return sum(dist(one, nearest_on(start, end, one)) < 0.5 for one in others)

    def _crowding(self, spot: Point, own: Iterable[int]) -> float:
        """A spot that another way leads to is a poor one. Otherwise the map keeps together, and grows northwards."""
        rivals = sum(dist(spot, there) < ROOM for n, there in self.promised.items() if n not in own)
        return 3 * rivals + 0.25 * dist(spot, centre(list(self.at.values()))) + 0.02 * spot[1]

    def put_down(self, room: Room) -> None:
        own = self._touching(room.key)
        ways = {n: other for n in own if (other := self.links[n].other_end(room.key)) in self.at}
        walked = {n: self.links[n].walked for n in ways if room.entered and self.links[n].walked}
        came_by = min(ways, key=lambda n: (n not in walked, walked.get(n), self.links[n].secret), default=None)
        ways = {n: other for n, other in ways.items() if n == came_by or not self.links[n].secret}

        def cost(spot: Point) -> float:
            total = self._crowding(spot, own)
            for n, other in ways.items():
                start, direction = self.at[other], self._direction(n, other)
                astray = 1 - dot(heading(start, spot), HEADINGS[direction]) if direction else 0
                total += dist(start, spot) + 2 * self._in_the_way(start, spot) + astray * (12 if n == came_by else 1)
            return total

        beside = self.at[ways[came_by]] if came_by is not None else next(reversed(self.at.values()))
        rings = ([spot for by in _ring(size) if self.is_free(spot := moved(beside, by))] for size in count(1))
        self.at[room.key] = min([*next(filter(None, rings)), *next(rings)], key=cost)

    def point_exits(self, key: str, secret_too: bool) -> None:
        """Give a direction to each way from here that leads nowhere yet, those whose direction is written first."""
        here, own = self.at[key], self._touching(key)
        there = {n: self.at.get(self.links[n].other_end(key)) for n in own}
        usual = [n for n in own if secret_too or not self.links[n].secret]
        used = [direction_of(here, end) for n in usual if (end := there[n])]
        loose = [n for n in usual if not there[n]]

        def step(direction: str) -> Point:
            east, south = HEADINGS[direction]
            return moved(here, (round(east), round(south)))

        def cost(direction: str) -> float:
            spot, beside = step(direction), sum(dot(HEADINGS[direction], HEADINGS[one]) > 0.5 for one in used)
            taken = 9 * used.count(direction) + 5 * (not self.is_free(spot))
            return taken + beside + 2 * dist(here, spot) + self._crowding(spot, ())

        for n in sorted(loose, key=lambda n: (n not in self.promised, not self.links[n].direction)):
            link, direction = self.links[n], self._direction(n, key) or min(HEADINGS, key=cost)
            self.links[n] = link._replace(direction=direction if key == link.start else opposite(direction))
            self.promised[n] = step(direction)
            used.append(direction)


@lru_cache(maxsize=64)
def lay_out(plan: Plan) -> Plan:
    """The same plan, with a position for every room and a direction for every way that leads off."""
    sheet = _Sheet(plan.links)
    for room in plan.rooms:
        if room.at and (room.outline or sheet.is_free(room.at, ON_TOP)):
            sheet.at[room.key] = room.at
    for room in plan.rooms:
        if not sheet.at:
            sheet.at[room.key] = (0, 0)
        elif room.key not in sheet.at:
            sheet.put_down(room)
        for n, link in enumerate(plan.links):
            if link.start in sheet.at and link.end in sheet.at:
                sheet.promised.pop(n, None)
        if room.entered:
            sheet.point_exits(room.key, secret_too=False)
    for key in dict.fromkeys(link.start for link in plan.links if not link.end):
        sheet.point_exits(key, secret_too=True)
    return Plan(tuple(room._replace(at=sheet.at[room.key]) for room in plan.rooms), tuple(sheet.links))
