"""What an id can name, and how each of those is shown: a scene by its picture, a speaker or a foe by its face."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from zorome import games
from zorome.core.art import BACKDROPS, suited_first
from zorome.core.faces import Face
from zorome.core.files import Names, OneOf, Ref
from zorome.core.packs import strength_words
from zorome.core.text import BLANK, Text
from zorome.features.adventure.cast import face_of
from zorome.features.adventure.held import Held
from zorome.features.adventure.own_pack import own_pack
from zorome.features.adventure.proofreading import HEARERS, guide_of
from zorome.features.adventure.story import State
from zorome.features.editor.shapes import Options, Path, Shape, format_of, walk
from zorome.features.editor.state import scenes_in_order
from zorome.features.packs.guests import FOES
from zorome.features.stage.backstage import Thumbnail, thumbnail

# Where the adventure keeps what each kind of id names, if it is the writer's to add to.
HOMES: dict[str, Path] = {
    "scene": ("scenes",),
    "speaker": ("cast",),
    "handout": ("handouts",),
    "clue": ("clues",),
    "counter": ("counters",),
    "foe": ("pack", FOES),
    "thing": ("pack", "items"),
}


@dataclass(slots=True)
class Option:
    id: str
    name: Text
    hint: Text = BLANK
    picture: Thumbnail | None = None
    face: Face | None = None


def kind_of(options: Options | None) -> str:
    """What the ids name: a `Refers`' word, "foe", "thing" or "music". Blank for a fixed list."""
    if isinstance(options, Ref):
        return "foe" if options.sections == (FOES,) else "thing" if "items" in options.sections else ""
    return "" if options is None or isinstance(options, OneOf) else getattr(options, "to", None) or "music"


def mentions(shape: Shape, value: Any, path: Path) -> Iterator[tuple[Path, Options, str]]:
    """Each id in stored data that names something which can be deleted."""
    for place, one, part in walk(shape, value, path):
        if one.options and not isinstance(one.options, OneOf):
            if one.kind == "map":
                yield from (((*place, key), one.options, key) for key in part)
            elif part:
                yield place, one.options, part


class Known:
    """All that one adventure's ids can name, at one instant."""

    def __init__(self, state: State, adventure: Held) -> None:
        self.state, self.adventure, self.game = state, adventure, games.load(state.game_id)
        self.guide, self.format, self.cover = guide_of(self.game), format_of(self.game), adventure.cover
        self.own = own_pack(self.game, state.pack, self.cover.pack)
        self._names: dict[object, Names] = {}

    @cached_property
    def _flags(self) -> Names:
        scenes = scenes_in_order(self.state, self.adventure).items()
        found = [one for key, data in scenes for one in mentions(self.format.at(("scenes", key)), data, ())]
        found += mentions(self.format, self.cover.model_dump(mode="json", exclude_defaults=True), ())
        return {key: Text.same(key) for _, options, key in found if kind_of(options) == "flag"}

    def _named(self, options: Options) -> Names:
        if isinstance(options, OneOf):
            return options.names
        if isinstance(options, Ref):
            return {key: name for one in options.sections for key, name in self.own.pack.lists[one].items()}
        cover, tracks = self.cover, self.state.writing.stored.get("tracks", {})
        lists: dict[str, Callable[[], Names]] = {
            "handout": lambda: {key: one.title for key, one in cover.handouts.items()},
            "clue": lambda: {key: one.title for key, one in cover.clues.items()},
            "flag": lambda: {key: one.title for key, one in cover.clues.items()},
            "counter": lambda: {key: one.name for key, one in cover.counters.items()},
            "thing": self.own.thing_names,
            "backdrop": lambda: {key: one.name for key, one in suited_first(BACKDROPS, self.game.id).items()},
            "harm": lambda: self.guide.wounds,
            "rest": lambda: self.guide.rests,
            "hearer": lambda: {**HEARERS, **self.guide.known_tags(self.state.pack)},
            "music": lambda: {key: Text.of(one.get("name")) for key, one in tracks.items()},
        }
        return lists[kind_of(options)]()

    def names(self, options: Options) -> Names:
        if options not in self._names:
            self._names[options] = self._named(options)
        return self._names[options]

    def has(self, options: Options, key: str) -> bool:
        """A flag is there once it is named, and music may be named by a track that another table has."""
        kind = kind_of(options)
        if kind in ("scene", "speaker"):
            return key in (self.adventure.scenes if kind == "scene" else self.adventure.cast)
        return kind in ("flag", "music") or key in self.names(options)

    def one(self, options: Options, key: str) -> Option | None:
        """None if it has been deleted."""
        kind = kind_of(options)
        if not self.has(options, key):
            return None
        if kind == "scene":
            picture = thumbnail(self.state, key, self.adventure.scenes[key])
            return Option(key, picture.title, picture=picture)
        if kind == "speaker":
            member = self.adventure.cast[key]
            return Option(key, member.name, member.role, face=face_of(self.state, member))
        name = self.names(options).get(key, Text.same(key))
        if kind == "foe":
            strength = strength_words(getattr(self.own.pack, FOES)[key].strength)
            return Option(key, name, strength, face=self.own.faces.get(key) or self.state.usual_face(name, True))
        return Option(key, name, picture=Thumbnail(key, name, "", key, False) if kind == "backdrop" else None)

    def every(self, options: Options) -> list[Option]:
        """The adventure's own come first."""
        kind = kind_of(options)
        keys: Iterable[str]
        if kind in ("scene", "speaker"):
            keys = scenes_in_order(self.state, self.adventure) if kind == "scene" else self.adventure.cast
        else:
            own = {key for entries in self.cover.pack.values() for key in entries}
            keys = sorted(
                {**self.names(options), **(self._flags if kind == "flag" else {})}, key=lambda k: k not in own
            )
        return [one for key in keys if (one := self.one(options, key))]
