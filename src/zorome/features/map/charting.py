"""From a map and what has been explored of it, to the plans that players, the GM and the author are shown."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from zorome.core.text import Text
from zorome.features.adventure.script.maps import Map, Place
from zorome.features.adventure.ways import Route, Survey, opposite
from zorome.features.map import geometry
from zorome.features.map.layout import in_reach_first, lay_out
from zorome.features.map.plan import STEP, Link, Plan, Point, Room, Standing

Size = tuple[int, int]  # of a picture, in pixels
PLACE_SIDE = 150  # what the first outline that players see is scaled to
WHOLE_SIDE = 1000  # and the whole picture, until they have seen one
DELETED = Text("(deleted scene)", "（削除済みのシーン）")


class Frame(NamedTuple):
    """Where a map's own positions fall in a drawing. The first place seen is its origin and its scale."""

    origin: Point = (0, 0)
    percent: Point | None = None  # on a picture: the drawing's units to a hundredth of its width, and of its height

    def _corners(self, place: Place) -> list[Point]:
        if self.percent is None:
            return []
        (across, down), (left, top) = self.percent, self.origin
        return [((x - left) * across, (y - top) * down) for x, y in geometry.polygon(place.outline)]

    def room(self, key: str, title: Text, place: Place, standing: Standing) -> Room:
        room = Room(key, title, place.shape, place.symbol, standing)
        if corners := self._corners(place):
            x, y = map(round, geometry.centre(corners))
            return room._replace(
                at=(x / STEP, y / STEP), outline=tuple((round(a - x), round(b - y)) for a, b in corners)
            )
        if place.at and self.percent is None:
            return room._replace(at=(round(place.at[0] - self.origin[0], 2), round(place.at[1] - self.origin[1], 2)))
        return room

    @property
    def picture_box(self) -> tuple[int, int, int, int] | None:
        if self.percent is None:
            return None
        (across, down), (left, top) = self.percent, self.origin
        return round(-left * across), round(-top * down), round(100 * across), round(100 * down)


def frame_of(places: list[Place], size: Size | None) -> Frame:
    if size is None:
        return Frame(next((place.at for place in places if place.at), (0, 0)))
    origin, scale = (0.0, 0.0), WHOLE_SIDE / max(size) / 100
    if outline := next((place.outline for place in places if place.outline), None):
        left, top, right, bottom = geometry.bounds(outline)
        origin, scale = (left, top), PLACE_SIDE / sqrt(max((right - left) * (bottom - top), 1) * size[0] * size[1])
    return Frame(origin, (size[0] * scale, size[1] * scale))


class Charted(NamedTuple):
    plan: Plan
    routes: list[Route]  # one for each of its links
    frame: Frame


def _link(route: Route, start: str, end: str) -> Link:
    way = route.way
    return Link(
        start, end, way.kind, route.direction_from(start), way.secret is not None, one_way=way.one_way and bool(end)
    )


def _in_play(survey: Survey, route: Route, start: str, end: str) -> Link:
    walked = survey.explored.walked
    when = walked.index(route.key) + 1 if route.key in walked else 0
    return _link(route, start, end)._replace(locked=not survey.is_open(route), walked=when)


def as_seen(survey: Survey, map_id: str, size: Size | None) -> Charted:
    """The places that have been seen, the ways between them, and the exits of those that the party has been to."""
    chart = survey.maps[map_id]
    places, seen = chart.every_place(), survey.seen_on(chart)
    routes, links = [], []
    for route in survey.routes():
        ends = [end for end in route.way.between if end in seen]
        is_noticed = ends[1:] or (ends and survey.has_been(ends[0]) and route.way.leaves(ends[0]))
        if route.map_id == map_id and is_noticed and survey.is_found(route):
            routes.append(route)
            links.append(_in_play(survey, route, ends[0], "".join(ends[1:])))
    known = [key for key in seen if places[key].known]
    joined = [(link.start, link.end) for link in links if not link.secret]
    order = [*in_reach_first(known, joined), *(key for key in seen if key not in known)]
    frame = frame_of([places[key] for key in order], size)
    rooms = tuple(
        frame.room(key, survey.scenes[key].title, places[key], "been" if survey.has_been(key) else "seen")._replace(
            entered=key not in known and key not in survey.explored.revealed
        )
        for key in order
    )
    return Charted(lay_out(Plan(rooms, tuple(links))), routes, frame)


def as_the_gm_sees(survey: Survey, map_id: str, seen: Charted) -> Charted:
    """What players have, just where they have it, and the rest around it."""
    routes = [route for route in survey.routes() if route.map_id == map_id]
    shown = {route.key: link for route, link in zip(seen.routes, seen.plan.links, strict=True)}
    links = []
    for route in routes:
        link = _in_play(survey, route, *route.way.between)
        if theirs := shown.get(route.key):
            link = link._replace(
                direction=theirs.direction if theirs.start == link.start else opposite(theirs.direction)
            )
        links.append(link._replace(unseen=not theirs))
    places, placed = survey.maps[map_id].every_place(), [room.key for room in seen.plan.rooms]
    unseen = (key for key in places if key in survey.scenes and key not in placed)
    rest = in_reach_first(unseen, [route.way.between for route in routes], placed)
    rooms = (*seen.plan.rooms, *(seen.frame.room(key, survey.scenes[key].title, places[key], "unseen") for key in rest))
    return Charted(lay_out(Plan(rooms, tuple(links))), routes, seen.frame)


def as_written(map_id: str, chart: Map, titles: Mapping[str, Text], size: Size | None) -> Charted:
    """All of it, in the map's own positions."""
    frame, places = frame_of([], size), chart.every_place()
    routes = [Route(map_id, chart, n, way) for n, way in chart.ways.items()]
    rooms = tuple(
        frame.room(key, titles.get(key, DELETED), places[key], "been")
        for key in in_reach_first(places, [route.way.between for route in routes])
    )
    links = tuple(_link(one, *one.way.between)._replace(locked=one.way.lock is not None) for one in routes)
    return Charted(lay_out(Plan(rooms, links)), routes, frame)
