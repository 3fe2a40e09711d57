"""The panel in which the GM draws up maps: `edit_map/ADVENTURE/MAP`, and then `/place/SCENE` or `/way/ID`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any
from urllib.parse import quote, unquote

from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.features.adventure.held import Held, held
from zorome.features.adventure.own_pack import own_pack
from zorome.features.adventure.script import Happening
from zorome.features.adventure.script.maps import DIRECTIONS, KINDS, SHAPES, SYMBOLS, Map, MapWay, Place
from zorome.features.adventure.story import State, story_so_far
from zorome.features.adventure.ways import opposite
from zorome.features.map import geometry
from zorome.features.map.charting import as_written
from zorome.features.map.drawing import Drawing, draw
from zorome.features.map.editing import exits_as_ways
from zorome.features.map.plan import STEP, Point
from zorome.features.map.views import MAP

Options = Sequence[tuple[str, Text]]


@dataclass(slots=True)
class PlaceForm:
    id: str
    title: Text
    place: Place
    at: Point
    shapes: Options = tuple(SHAPES.items())
    symbols: Options = (("", Text("None", "なし")), *SYMBOLS.items())


@dataclass(slots=True)
class WayForm:
    id: int
    way: MapWay
    ends: Sequence[Text]
    turned: dict[str, Any]  # the keys that swap its ends
    flags: Options  # and clues
    things: Options
    counters: Options
    has_gold: bool
    kinds: Options = tuple(KINDS.items())
    directions: Options = (("", Text("Automatic", "自動")), *DIRECTIONS.items())


@dataclass(slots=True)
class Board:
    id: str
    address: str
    chart: Map
    drawing: Drawing
    picture_box: tuple[int, int, int, int] | None
    places: Options  # one for each shape
    ways: Sequence[tuple[int, Text]]  # and for each line
    scenes: Options
    warnings: list[Text] = field(default_factory=list)
    place: PlaceForm | None = None
    way: WayForm | None = None
    step: int = STEP


@dataclass(slots=True)
class Workshop:
    adventure: str
    title: Text
    maps: Options  # each by its address
    has_exits: bool
    board: Board | None


def _flags(adventure: Held) -> dict[str, Text]:
    happenings: list[Happening] = [one.at_zero for one in adventure.cover.counters.values() if one.at_zero]
    for scene in adventure.scenes.values():
        happenings += [scene, *scene.choices.values()]
        happenings += [way for choice in scene.choices.values() for _, way in choice.ways()]
    flags = {flag: Text.same(flag) for one in happenings for flag in one.set}
    return flags | {key: clue.title for key, clue in adventure.cover.clues.items()}


def _way_form(state: State, adventure: Held, key: int, way: MapWay, titles: dict[str, Text]) -> WayForm:
    story, untils = story_so_far(state), [one for one in (way.lock, way.secret) if one]
    # What a condition names already stays on offer, so that saving the form drops nothing.
    flags = {flag: Text.same(flag) for one in untils for flag in (*one.needs, *one.unless)} | _flags(adventure)
    things = {thing: Text.same(thing) for one in untils for thing in one.has.items}
    things |= own_pack(story.game, state.pack, adventure.cover.pack).thing_names()
    counters = [(name, counter.name) for name, counter in adventure.cover.counters.items()]
    turned = {"between": way.between[::-1], "direction": opposite(way.direction)}
    ends = [titles[end] for end in way.between]
    return WayForm(key, way, ends, turned, list(flags.items()), list(things.items()), counters, story.guide.has_gold)


def _warnings(chart: Map, titles: dict[str, Text]) -> list[Text]:
    outlines = {key: geometry.polygon(place.outline) for key, place in chart.every_place().items()}
    bare = Text("“{place}” has no outline yet.", "「{place}」の範囲が、まだ決まっていません。")
    shared = Text(
        "“{one}” and “{other}” overlap. Players who have seen either will see the part that they share.",
        "「{one}」と「{other}」が重なっています。重なった部分は、どちらか一方を訪れると見えてしまいます。",
    )
    pairs = combinations(filter(outlines.get, outlines), 2)
    return [bare.format(place=titles[key]) for key, outline in outlines.items() if not outline] + [
        shared.format(one=titles[one], other=titles[other])
        for one, other in pairs
        if geometry.overlap(outlines[one], outlines[other])
    ]


def _address(adventure: Held, map_id: str) -> str:
    return f"{adventure.id}/{quote(map_id, safe='') if '/' in map_id else map_id}"


def _board(context: ViewContext[Any], adventure: Held, map_id: str, kind: str, chosen: str) -> Board:
    chart = adventure.cover.maps[map_id]
    size = context.picture_size(chart.picture) if chart.picture else None
    named = {key: adventure.scenes[key].title for key in chart.every_place() if key in adventure.scenes}
    plan, routes, frame = as_written(map_id, chart, named, size)
    untitled = Text("(untitled)", "（無題）")
    titles = {room.key: room.title or untitled for room in plan.rooms}
    board = Board(
        map_id,
        _address(adventure, map_id),
        chart,
        draw(plan),
        frame.picture_box,
        list(titles.items()),
        [(one.id, Text(" – ", "〜").join(titles[end] for end in one.way.between)) for one in routes],
        [(key, scene.title or untitled) for key, scene in adventure.in_order().items()],
        _warnings(chart, titles) if size else [],
    )
    for room in plan.rooms:
        if (kind, chosen) == ("place", room.key):
            board.place = PlaceForm(room.key, titles[room.key], chart.every_place()[room.key], room.at or (0, 0))
    for route in routes:
        if (kind, chosen) == ("way", str(route.id)):
            board.way = _way_form(context.state, adventure, route.id, route.way, titles)
    return board


def edit_map(context: ViewContext[Any]) -> Workshop:
    adventure_id, map_id, kind, chosen = [*context.arg.split("/", 3), "", "", ""][:4]
    adventure = held(context.state, adventure_id)
    maps = adventure.cover.maps
    map_id = next((key for key in (map_id, unquote(map_id), *maps) if key in maps), "")
    return Workshop(
        adventure.id,
        adventure.cover.title,
        [(_address(adventure, key), chart.title or MAP) for key, chart in maps.items()],
        not maps and bool(exits_as_ways(adventure)),
        _board(context, adventure, map_id, kind, chosen) if map_id in maps else None,
    )
