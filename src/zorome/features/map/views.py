"""The map on everyone's screen, and the same as a list of plain buttons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from zorome.core.faces import Face
from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.play import short_id
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.adventure.commands import Vote
from zorome.features.adventure.story import Story, living, survey
from zorome.features.adventure.ways import Exit, Route, Survey
from zorome.features.map.charting import Charted, as_seen, as_the_gm_sees
from zorome.features.map.commands import RevealPlace, RevealWay, UnlockWay
from zorome.features.map.drawing import Drawing, Spot, draw
from zorome.features.map.pieces import piece_of
from zorome.features.map.plan import Room
from zorome.features.stage.going import GoToScene

MOST_FACES = 5
MAP = Text("Map", "地図")


@dataclass(slots=True)
class Sign:
    """The letter at an exit of the party's place."""

    letter: str
    label: Text
    at: Spot
    is_open: bool
    option: str  # in a vote


@dataclass(slots=True)
class Handle:
    """What the GM can do with a place or a way."""

    title: Text
    offers: Sequence[Offer]


@dataclass(slots=True)
class Sheet:
    id: str
    title: Text
    drawing: Drawing
    pieces: Sequence[str]  # for each shape, the id of its piece of the picture, if it has one
    party_in: int | None  # the shape that has the marker
    signs: Sequence[Sign]
    picture: tuple[str, tuple[int, int, int, int]] | None = None  # all of it, for the GM
    places: Sequence[Handle] = ()  # for each shape
    ways: Sequence[Handle] = ()  # for each line


@dataclass(slots=True)
class MapView:
    sheets: Sequence[Sheet]
    party: Sequence[Face]
    is_gm: bool
    ballot: str = ""  # with the narrator, it changes whenever the story moves
    votes: dict[str, tuple[Vote, int, bool]] = field(
        default_factory=dict
    )  # each option's, its count, and if it is ours


def sheet_id(map_id: str) -> str:
    return short_id(map_id)


def seen_sheets(state: GameState[Any]) -> set[str]:
    maps = survey(state)
    return {sheet_id(key) for key, chart in maps.maps.items() if maps.seen_on(chart)}


def _signs(exits: Sequence[Exit], charted: Charted, drawing: Drawing) -> Iterator[Sign]:
    lines = {route.key: line for route, line in zip(charted.routes, drawing.lines, strict=True)}
    for one in exits:
        if line := lines.get(one.route.key):
            yield Sign(one.letter, one.label, line.end or line.middle, one.is_open, str(one.choice))


def _place_handle(context: ViewContext[Any], maps: Survey, room: Room) -> Handle:
    state, viewer, unseen = context.state, context.viewer, room.standing == "unseen"
    go = offer(state, viewer, GoToScene(scene=room.key), Text("Move the party here", "ここへ移動"))
    words = Text("Show to players", "プレイヤーに見せる") if unseen else Text("Hide from players", "プレイヤーから隠す")
    reveal = Offer(RevealPlace(scene=room.key, shown=unseen), words)
    return Handle(room.title, [reveal] if room.key == maps.present.scene else [go, reveal])


def _way_handle(maps: Survey, route: Route) -> Handle:
    offers = []
    if route.way.secret is not None:
        found = maps.is_found(route)
        words = Text("Make it secret again", "隠し通路に戻す") if found else Text("They find it", "見つけたことにする")
        offers.append(Offer(RevealWay(map=route.map_id, way=route.id, found=not found), words))
    if route.way.lock is not None:
        is_open = maps.is_open(route)
        words = Text("Lock", "鍵をかける") if is_open else Text("Unlock", "鍵を開ける")
        offers.append(Offer(UnlockWay(map=route.map_id, way=route.id, unlocked=not is_open), words))
    return Handle(Text(" – ", "〜").join(maps.scenes[end].title for end in route.way.between), offers)


def _sheets(context: ViewContext[Any]) -> Iterator[Sheet]:
    maps, is_gm = survey(context.state), context.viewer.is_gm
    here, exits = maps.party_at, maps.exits(maps.present.scene)
    for map_id, chart in maps.maps.items():
        size = context.picture_size(chart.picture) if chart.picture else None
        charted = as_seen(maps, map_id, size)
        if is_gm:
            charted = as_the_gm_sees(maps, map_id, charted)
        if not (rooms := charted.plan.rooms):
            continue
        drawing = draw(charted.plan)
        pieces = (piece_of(chart, room.key) if room.outline and room.standing != "unseen" else None for room in rooms)
        sheet = Sheet(
            sheet_id(map_id),
            chart.title or MAP,
            drawing,
            [piece.id if piece else "" for piece in pieces],
            next((n for n, room in enumerate(rooms) if room.key == here), None),
            list(_signs(exits, charted, drawing)),
        )
        if is_gm:
            sheet.picture = (chart.picture, box) if (box := charted.frame.picture_box) else None
            sheet.places = [_place_handle(context, maps, room) for room in rooms]
            sheet.ways = [_way_handle(maps, route) for route in charted.routes]
        yield sheet


def map_view(context: ViewContext[Any]) -> MapView | None:
    state, viewer = context.state, context.viewer
    if (_sheets, viewer.is_gm) not in context.built:
        context.built[_sheets, viewer.is_gm] = list(_sheets(context))
    if not (sheets := context.built[_sheets, viewer.is_gm]):
        return None
    party = [state.face_of(one).showing("calm") for one in state.figures() if one.id in living(state)]
    view = MapView(sheets, party[:MOST_FACES], viewer.is_gm)
    story = Story.running(state)
    if story and story.narrated and viewer.role != "spectator":
        view.ballot, cast = str(story.step), [vote for seat, vote in story.votes.items() if seat in state.seats]
        for option in story.options(state) if story.stage == "choosing" else ():
            if any(sign.option == option for sheet in sheets for sign in sheet.signs):
                vote = Vote(step=story.step, scene=story.scene_id, option=option)
                view.votes[option] = vote, cast.count(option), story.votes.get(viewer.seat) == option
    return view
