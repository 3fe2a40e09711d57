"""Drawing up a map, in any of the table's adventures."""

from abc import abstractmethod
from typing import Annotated, Any, Literal

from pydantic import Field

from zorome.core.files import parse
from zorome.core.model import Id, ProseText, Remark
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.transfers import Brought, Intake
from zorome.features.adventure.held import COVERS, SCENES, Held, HeldScene
from zorome.features.adventure.script import MOST_SCENES, Choice, Condition, Goods
from zorome.features.adventure.script.maps import (
    MOST_MAPS,
    MOST_PLACES,
    MOST_WAYS,
    Map,
    MapWay,
    Place,
    Spot,
    direction_named,
)
from zorome.features.adventure.story import State
from zorome.features.adventure.ways import direction_of
from zorome.features.map.charting import as_written
from zorome.features.map.commands import NO_SUCH_PLACE, NO_SUCH_WAY
from zorome.features.stage.scene_writing import InAdventure, require_room

NO_SUCH_MAP = Text("There is no such map.", "その地図はありません。")
Changes = Annotated[dict[str, Any], Field(max_length=20)]


def _keep(state: State, adventure: Held, maps: dict[str, Map]) -> None:
    state.writing.put(COVERS, adventure.id, adventure.cover.model_copy(update={"maps": maps}))


def _way_for(place: str, choice: Choice) -> MapWay:
    """It is no easier to take than the exit: what that needs or uses up is its key, and other conditions hide it."""
    key = Goods(items=[*choice.has.items, *choice.spends.items], gold=max(choice.has.gold, choice.spends.gold))
    found = Condition(**{name: getattr(choice, name) for name in Condition.model_fields if name != "has"})
    door = {"kind": "door", "lock": Condition(has=key)} if key else {}
    way = {
        "between": [place, choice.to],
        "direction": direction_named(choice.label.en) or direction_named(choice.label.ja),
    }
    return parse(MapWay, {**way, "secret": None if found == Condition() else found, **door})


def exits_as_ways(adventure: Held) -> list[MapWay]:
    """A way for each pair of scenes that an exit, a success or a victory joins. An ending is no place."""
    scenes = {key: scene for key, scene in adventure.in_order().items() if not scene.ending}
    ways: dict[frozenset[str], MapWay] = {}
    for key, scene in scenes.items():
        for choice in scene.choices.values():
            if choice.to in scenes and choice.to != key:
                ways.setdefault(frozenset((key, choice.to)), _way_for(key, choice))
        # Shut, or the map would lead round the check or the fight.
        won = (way.to for one in scene.choices.values() for name, way in one.ways() if name in ("success", "victory"))
        for to in won:
            if to in scenes and to != key:
                ways.setdefault(frozenset((key, to)), parse(MapWay, {"between": [key, to], "lock": True}))
    return list(ways.values())


class AddMap(InAdventure):
    """Its id is the command's."""

    type: Literal["add_map"] = "add_map"
    from_exits: bool = False

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        require_room(len(adventure.cover.maps), MOST_MAPS, Text("maps", "地図"))
        chart = parse(Map, {"ways": exits_as_ways(adventure) if self.from_exits else []})
        _keep(play.state, adventure, {**adventure.cover.maps, play.id: chart})


class _OnAMap(InAdventure):
    map: Id

    @abstractmethod
    def changed(self, play: Play[State], chart: Map) -> Map | None:
        """`chart` is a copy, which it may change."""

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        if self.map not in adventure.cover.maps:
            raise Refused(NO_SUCH_MAP)
        chart = self.changed(play, adventure.cover.maps[self.map].model_copy(deep=True))
        maps = {**adventure.cover.maps, self.map: chart and parse(Map, dict(chart))}
        _keep(play.state, adventure, {key: one for key, one in maps.items() if one})


class EditMap(_OnAMap):
    type: Literal["edit_map"] = "edit_map"
    title: ProseText | None = None
    picture: Id | None = None

    def changed(self, play: Play[State], chart: Map) -> Map:
        given = {"title": self.title, "picture": self.picture}
        return chart.model_copy(update={key: value for key, value in given.items() if value is not None})


class DeleteMap(_OnAMap):
    type: Literal["delete_map"] = "delete_map"

    def changed(self, play: Play[State], chart: Map) -> None:
        return None


class TidyMap(_OnAMap):
    """Leave every place to the automatic layout."""

    type: Literal["tidy_map"] = "tidy_map"

    def changed(self, play: Play[State], chart: Map) -> Map:
        for place in chart.places.values():
            place.at = None
        return chart


class AddPlace(_OnAMap):
    """A `scene`, or else a new one of that `title`, whose id is the command's. A way leads to it from `beside`."""

    type: Literal["add_place"] = "add_place"
    scene: Id = ""
    title: Remark = ""
    beside: Id = ""

    def _scene(self, play: Play[State]) -> str:
        adventure = self.held(play.state)
        if not self.title:
            if not self.scene:
                raise Refused(
                    Text("Pick a scene, or name a new one.", "シーンを選ぶか、新しい名前を入力してください。")
                )
            adventure.scene(self.scene)
            return self.scene
        require_room(len(adventure.scenes), MOST_SCENES, Text("scenes", "シーン"))
        scene = HeldScene(title=Text.same(self.title), rank=adventure.next_rank)
        play.state.writing.put(SCENES, adventure.place(play.id), scene)
        return play.id

    def changed(self, play: Play[State], chart: Map) -> Map:
        key, places = self._scene(play), chart.every_place()
        if key not in places:
            require_room(len(places), MOST_PLACES, Text("places", "場所"))
            chart.places[key] = Place(shape=places[self.beside].shape) if self.beside in places else Place()
        if self.beside and not any({key, self.beside} == set(way.between) for way in chart.ways.values()):
            if self.beside not in places:
                raise Refused(NO_SUCH_PLACE)
            require_room(len(chart.ways), MOST_WAYS, Text("ways", "道"))
            kind = "path" if places[self.beside].shape == "outdoors" else "passage"
            # Never the id of a way that was deleted, which play may still remember.
            chart.ways[int(play.new_id(), 16)] = parse(MapWay, {"between": [self.beside, key], "kind": kind})
        return chart


def _with_every_place(chart: Map) -> Map:
    """So that none goes when its last way does."""
    chart.places = {key: place.model_copy() for key, place in (chart.places | chart.every_place()).items()}
    return chart


class _OnAPlace(_OnAMap):
    scene: Id

    def place(self, chart: Map) -> Place:
        if self.scene not in _with_every_place(chart).places:
            raise Refused(NO_SUCH_PLACE)
        return chart.places[self.scene]


class EditPlace(_OnAPlace):
    """`keys` are those to change, as a file has them."""

    type: Literal["edit_place"] = "edit_place"
    keys: Changes

    def changed(self, play: Play[State], chart: Map) -> Map:
        changed = parse(Place, dict(self.place(chart)) | self.keys)
        chart.places[self.scene] = changed
        return chart


class MovePlace(_OnAPlace):
    """The others stay where they are drawn from then on, and its ways' directions follow it."""

    type: Literal["move_place"] = "move_place"
    at: Spot

    def changed(self, play: Play[State], chart: Map) -> Map:
        self.place(chart)
        at = {room.key: room.at or (0, 0) for room in as_written(self.map, chart, {}, None).plan.rooms}
        at[self.scene] = self.at
        for key, (east, south) in at.items():
            chart.places[key] = parse(Place, dict(chart.places[key]) | {"at": (round(east, 2), round(south, 2))})
        for way in chart.ways.values():
            if way.direction and self.scene in way.between:
                way.direction = direction_of(*(at[end] for end in way.between))
        return chart


class RemovePlace(_OnAPlace):
    """Its ways go with it, and its scene stays."""

    type: Literal["remove_place"] = "remove_place"

    def changed(self, play: Play[State], chart: Map) -> Map:
        self.place(chart)
        del chart.places[self.scene]
        chart.ways = {key: way for key, way in chart.ways.items() if self.scene not in way.between}
        return chart


class _OnAWay(_OnAMap):
    way: int

    def before(self, chart: Map) -> MapWay:
        if self.way not in chart.ways:
            raise Refused(NO_SUCH_WAY)
        return chart.ways[self.way]


class EditWay(_OnAWay):
    """`keys` are those to change, as a file has them. A form says whether it has a `lock` or is `secret` at all."""

    type: Literal["edit_way"] = "edit_way"
    keys: Changes = {}
    lock: bool | None = None
    secret: bool | None = None

    def changed(self, play: Play[State], chart: Map) -> Map:
        keys = dict(self.before(chart)) | self.keys
        for name, is_on in (("lock", self.lock), ("secret", self.secret)):
            if is_on is not None:
                keys[name] = (keys[name] or True) if is_on else None
        if keys["label"] in ("", {"en": "", "ja": ""}):
            keys["label"] = None
        chart.ways[self.way] = way = parse(MapWay, keys)
        if not set(way.between) <= {*self.held(play.state).scenes, *chart.places}:
            raise Refused(NO_SUCH_PLACE)
        return chart


class RemoveWay(_OnAWay):
    type: Literal["remove_way"] = "remove_way"

    def changed(self, play: Play[State], chart: Map) -> Map:
        self.before(chart)
        del _with_every_place(chart).ways[self.way]
        return chart


def map_picture(brought: Brought) -> Intake:
    where = {key: brought.params.get(key, "") for key in ("adventure", "map")}
    return Intake(parse(EditMap, {**where, "picture": brought.picture}))


COMMANDS = (AddMap, EditMap, DeleteMap, TidyMap, AddPlace, EditPlace, MovePlace, RemovePlace, EditWay, RemoveWay)
