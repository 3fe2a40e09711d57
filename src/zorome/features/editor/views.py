"""The editor's panels: the page being written, the bar above it, and the list of adventures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.files import Ref
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, DOT, Text
from zorome.features.adventure import library
from zorome.features.adventure.held import Present, every_held, held
from zorome.features.adventure.script import AMBIENCES
from zorome.features.adventure.story import Story
from zorome.features.editor.commands import picked_by
from zorome.features.editor.controls import Control, Controls
from zorome.features.editor.options import HOMES, Known, Option, kind_of
from zorome.features.editor.shapes import GONE, Path
from zorome.features.editor.state import address_of, scenes_in_order, sheet_of, stored_at
from zorome.features.editor.structure import CHOICE_KINDS
from zorome.features.editor.uses import Use, uses_of
from zorome.features.sound.state import TRACKS, track_called

SUGGESTED = 6
DELETING = "deleting"


@dataclass(slots=True)
class SceneFacts:
    number: int
    of: int
    beside: str  # the scene to turn to if this one goes
    on_stage: bool
    backdrops: Sequence[Option]
    sound: Text
    map: str  # the address of the workshop
    places: int  # on the map that it is on
    kinds: Sequence[tuple[str, Text]] = tuple(CHOICE_KINDS.items())


@dataclass(slots=True)
class Sheet:
    adventure: str
    section: Text
    first: str  # on the cover, the scene to go on to
    page: Control
    scene: SceneFacts | None
    uses: Sequence[Use] | None  # once the writer has asked to delete it


def _near(backdrops: list[str], chosen: str) -> list[str]:
    """Like places are listed together. The row stays as it is while the writer picks from it."""
    start = backdrops.index(chosen) // SUGGESTED * SUGGESTED if chosen in backdrops else 0
    return backdrops[min(start, len(backdrops) - SUGGESTED) :][:SUGGESTED]


def _scene_facts(known: Known, key: str) -> SceneFacts:
    order, scene, present = (
        list(scenes_in_order(known.state, known.adventure)),
        known.adventure.scene(key),
        known.state.parts[Present],
    )
    options = known.format.at(("backdrop",)).options
    assert options
    track = known.state.writing[TRACKS].get(track_called(known.state, scene.sound.music))
    music = Text.same(track.name) if track else BLANK
    places = {name: chart.every_place() for name, chart in known.cover.maps.items()}
    chart = next((name for name in places if key in places[name]), "")
    return SceneFacts(
        number=order.index(key) + 1,
        of=len(order),
        beside=next((one for one in (*reversed(order[: order.index(key)]), *order) if one != key), ""),
        on_stage=(present.adventure, present.scene) == (known.adventure.id, key),
        backdrops=[
            one for name in _near(list(known.names(options)), scene.backdrop) if (one := known.one(options, name))
        ],
        sound=DOT.join(filter(None, [AMBIENCES.get(scene.sound.ambience), music])),
        map=address_of(known.adventure, ("maps", chart, "places", key) if chart else ("maps", "")),
        places=len(places.get(chart, ())),
    )


def sheet(context: ViewContext[Any]) -> Sheet:
    """Its argument is the page's place, such as "scenes/ID", and after tabs the ids of what has been unfolded."""
    place, *opened = context.arg.split("\t")
    known = Known(context.state, held(context.state, context.editing))
    path = sheet_of(tuple(place.split("/", 2 if place.startswith("pack/") else 1)))
    shape, value = known.format.at(path), stored_at(known.state, known.adventure, path)
    if value is None or shape.model is None or path[:1] == ("maps",):
        raise Refused(GONE)
    return Sheet(
        adventure=known.adventure.id,
        section=known.format.at(path[:-1]).label,
        first="" if path or not known.adventure.scenes else known.adventure.first,
        page=Controls(context, known, opened).of(shape, value, path),
        scene=_scene_facts(known, path[1]) if path[:1] == ("scenes",) else None,
        uses=uses_of(known, path) if DELETING in opened and path else None,
    )


@dataclass(slots=True)
class Picker:
    title: Text
    source: str
    options: Sequence[Option]
    clears: bool
    makes: bool
    starts_from: bool  # an option is a pattern for a new entry


def picker(state: Any, adventure: str, path: Path) -> Picker:
    known = Known(state, held(state, adventure))
    shape = known.format.at(path)
    if is_pattern := shape.kind == "keyed" and path[0] == "pack":
        options = Ref(path[1])
        return Picker(shape.label, kind_of(options), known.every(options), False, True, is_pattern)
    if (source := (picked_by(shape) or shape).options) is None:
        raise Refused(GONE)
    kind, clears = kind_of(source), shape.kind == "choice" and not shape.required and path[-1] != "foe"
    return Picker(shape.label, kind, known.every(source), clears, kind in (*HOMES, "flag"), False)


@dataclass(slots=True)
class Listed:
    id: str
    title: Text
    backdrop: str
    scenes: int
    running: bool


@dataclass(slots=True)
class Adventures:
    held: Sequence[Listed]
    bundled: Sequence[Listed]
    editing: str
    under_way: bool


def adventures(context: ViewContext[Any]) -> Adventures:
    state, running = context.state, context.state.parts[Present].adventure
    story = Story.running(state)
    own = [
        Listed(key, one.cover.title, one.cover.backdrop, len(one.scenes), key == running)
        for key, one in every_held(state).items()
    ]
    bundled = [
        Listed(one.id, one.adventure.title, one.adventure.backdrop, len(one.adventure.scenes), False)
        for one in library.every()
        if one.game.id == state.game_id
    ]
    return Adventures(
        [one for one in own if one.scenes or one.id == context.editing],
        bundled,
        context.editing,
        bool(story and story.stage not in ("gathering", "ended")),
    )
