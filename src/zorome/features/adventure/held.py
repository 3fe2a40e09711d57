"""The adventures that a table holds, which are writing, and the present scene, which is play.

An adventure is kept as a cover, and an item for each scene and each of the cast, so an edit stores what it changed.
"""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import FiniteFloat

from zorome.core.model import ProseText
from zorome.core.parts import Part
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection, Writing
from zorome.features.adventure.explored import Explored
from zorome.features.adventure.script import Adventure, CastMember, Cover, Scene

OWN = "own"  # the adventure that every table begins with, blank until its GM adds to it
OPENING = "_opening_"  # where a party stands before it has gone anywhere
_BLANK_COVER = Cover(title=Text("Your own scenes", "自作のシーン"))

T = TypeVar("T")


class HeldScene(Scene):
    title: ProseText = BLANK
    rank: FiniteFloat = 0  # its place in the list, so that moving a scene changes no other

    @property
    def is_blank(self) -> bool:
        return self.model_copy(update={"rank": 0}) == NOWHERE


NOWHERE = HeldScene()
COVERS = Collection("adventures", Cover, keys=r"\w+", label=Text("Adventure", "シナリオ"))
SCENES = Collection("scenes", HeldScene, keys=r"\w+/.*", label=Text("Scene", "シーン"))  # each under "adventure/id"
CAST = Collection("cast", CastMember, keys=r"\w+/.*", label=Text("Cast", "登場人物"))


class _Share(Mapping[str, T]):
    """One adventure's items of a collection."""

    def __init__(self, items: Mapping[str, T], prefix: str) -> None:
        self._items, self._prefix = items, prefix

    def __getitem__(self, key: str) -> T:
        return self._items[self._prefix + key]

    def __iter__(self) -> Iterator[str]:
        return (key.removeprefix(self._prefix) for key in self._items if key.startswith(self._prefix))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Held:
    """Any scene may have been deleted since play or another scene named it."""

    def __init__(self, writing: Writing, adventure_id: str) -> None:
        self.id, self._writing = adventure_id, writing

    def place(self, key: str) -> str:
        """Where one of its scenes or its cast is in that collection."""
        return f"{self.id}/{key}"

    @property
    def cover(self) -> Cover:
        return self._writing[COVERS].get(self.id, _BLANK_COVER)

    @property
    def scenes(self) -> Mapping[str, HeldScene]:
        return _Share(self._writing[SCENES], self.place(""))

    @property
    def cast(self) -> Mapping[str, CastMember]:
        return _Share(self._writing[CAST], self.place(""))

    def in_order(self) -> dict[str, HeldScene]:
        return dict(sorted(self.scenes.items(), key=lambda pair: pair[1].rank))

    @property
    def first(self) -> str:
        return self.cover.start if self.cover.start in self.scenes else next(iter(self.in_order()), OPENING)

    @property
    def next_rank(self) -> float:
        return max((scene.rank for scene in self.scenes.values()), default=0) + 1

    def drop(self) -> None:
        for key in list(self.scenes):
            self._writing.drop(SCENES, self.place(key))
        for key in list(self.cast):
            self._writing.drop(CAST, self.place(key))
        self._writing.drop(COVERS, self.id)

    def scene(self, key: str) -> HeldScene:
        if key not in self.scenes:
            raise Refused(Text("There is no such scene.", "そのシーンはありません。"))
        return self.scenes[key]


def every_held(state: GameState[Any]) -> dict[str, Held]:
    return {key: Held(state.writing, key) for key in (OWN, state.parts[Present].adventure, *state.writing[COVERS])}


def held(state: GameState[Any], adventure_id: str = "") -> Held:
    """With no id, the one that the table is running."""
    adventure_id = adventure_id or state.parts[Present].adventure
    if adventure_id not in (OWN, state.parts[Present].adventure) and adventure_id not in state.writing[COVERS]:
        raise Refused(Text("This table has no such adventure.", "そのシナリオは、この卓にありません。"))
    return Held(state.writing, adventure_id)


def id_of(adventure: Adventure) -> str:
    """It follows from what the adventure says, so opening that again finds the table's copy, with its edits."""
    return short_id(adventure.model_dump_json(exclude_defaults=True))


def hold(writing: Writing, adventure: Adventure, under: str = "") -> str:
    kept = Held(writing, under or id_of(adventure))
    if kept.id not in writing[COVERS]:
        writing.add(COVERS, kept.id, Cover(**{name: getattr(adventure, name) for name in Cover.model_fields}))
        for rank, (key, scene) in enumerate(adventure.scenes.items(), 1):
            writing.add(SCENES, kept.place(key), HeldScene(**dict(scene), rank=rank))
        for key, member in adventure.cast.items():
            writing.add(CAST, kept.place(key), member)
    return kept.id


class Present(Part):
    """The one scene that everyone sees."""

    key: ClassVar[str] = "present"
    adventure: str = OWN
    scene: str = OPENING
    said: dict[str, list[int]] = {}  # for each scene that has been shown, the ids of its lines that have been said
    left_behind: str = ""  # the backdrop of the scene before, as it was seen
    explored: Explored = Explored()

    def show(self, scene: str, leaving: HeldScene) -> None:
        self.scene, self.left_behind = scene, "" if leaving.picture else leaving.backdrop
        self.said.setdefault(scene, [])

    def turn_to(self, adventure: str, scene: str) -> None:
        self.adventure, self.scene, self.said, self.explored = adventure, scene, {}, Explored()


def present_scene(state: GameState[Any]) -> HeldScene:
    return held(state).scenes.get(state.parts[Present].scene, NOWHERE)


def title_now(state: GameState[Any], given: Text, unnamed: Text) -> Text:
    """A table that has no name of its own, or is named after an adventure, goes by the one that it is running."""
    covers, running = state.writing[COVERS], state.parts[Present].adventure
    follows = running in covers and (given == unnamed or any(cover.title == given for cover in covers.values()))
    return covers[running].title if follows else given
