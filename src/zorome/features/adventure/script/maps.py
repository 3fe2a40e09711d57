"""A map: scenes as places, and the ways between them."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from zorome.core.files import DISTINCT_KEYS, Decimal, FileModel, OneOf
from zorome.core.letters import searchable
from zorome.core.model import Id, NameText, ProseText
from zorome.core.packs import Label
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.features.adventure.script.happenings import Condition
from zorome.features.adventure.script.marks import NUMBERED, Asset, Key, Keys, Refers

MOST_MAPS = 10
MOST_PLACES = 60
MOST_WAYS = 120
MOST_CORNERS = 60
FARTHEST = 100

# Clockwise, so that the opposite of each is four further on.
DIRECTIONS = {
    "north": Text("North", "北"),
    "north_east": Text("North-east", "北東"),
    "east": Text("East", "東"),
    "south_east": Text("South-east", "南東"),
    "south": Text("South", "南"),
    "south_west": Text("South-west", "南西"),
    "west": Text("West", "西"),
    "north_west": Text("North-west", "北西"),
}
KINDS = {
    "passage": Text("Passage", "通路"),
    "door": Text("Door", "扉"),
    "stairs": Text("Stairs", "階段"),
    "path": Text("Path", "道"),
}
SHAPES = {
    "room": Text("Room", "部屋"),
    "round": Text("Round room", "円形の部屋"),
    "cave": Text("Cave", "洞窟"),
    "outdoors": Text("Outdoors", "屋外"),
}
SYMBOLS = {
    "water": Text("Water", "水場"),
    "chest": Text("Chest", "宝箱"),
    "crates": Text("Crates", "木箱"),
    "altar": Text("Altar", "祭壇"),
    "grave": Text("Grave", "墓"),
    "fire": Text("Fire", "たき火"),
    "trees": Text("Trees", "木立"),
    "house": Text("House", "家"),
    "tower": Text("Tower", "塔"),
}


def direction_named(words: str) -> str:
    """That of `北`, `北の扉` or `Go north-east`. A place such as `北風亭` has none."""
    plain = re.sub(r"[\s-]", "", searchable(words))
    for key, name in sorted(DIRECTIONS.items(), key=lambda one: -len(one[0])):
        if re.fullmatch(rf"(?:go|the)?{key.replace('_', '')}(?:door|passage|stairs|path)?", plain):
            return key
        if re.fullmatch(rf"{name.ja}(?:[側のへにノヘニ].*)?", plain):
            return key
    return ""


def _until(value: Any) -> Any:
    if isinstance(value, bool):
        return {} if value else None
    return {"needs": value} if isinstance(value, str | list) else value


def _has_an_inside(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
    if corners and not all(len(set(along)) > 1 for along in zip(*corners, strict=True)):
        raise Refused(
            Text(
                "An outline needs two opposite corners of a box, or three corners or more.",
                "範囲には、四角形の対角の2点か、3点以上の頂点を指定してください。",
            )
        )
    return corners


# A flag or a clue alone will do. `true` is an empty condition, which only the GM can end.
Until = Annotated[Condition | None, BeforeValidator(_until)]
_Steps = Annotated[Decimal, Field(ge=-FARTHEST, le=FARTHEST)]
_Percent = Annotated[Decimal, Field(ge=0, le=100)]
Spot = tuple[_Steps, _Steps]  # east and south, where neighbours are 1 apart
Outline = Annotated[list[tuple[_Percent, _Percent]], Field(max_length=MOST_CORNERS), AfterValidator(_has_an_inside)]


class Place(FileModel):
    shape: Annotated[str, OneOf(SHAPES), Label("Shape", "形")] = "room"
    symbol: Annotated[str, OneOf({"": Text("None", "なし"), **SYMBOLS}), Label("Symbol", "目印")] = ""
    known: Annotated[bool, Label("On the map from the start", "最初から地図に載せる")] = False
    at: Annotated[Spot | None, Label("Position", "位置")] = None
    outline: Annotated[Outline, Label("Outline on the picture", "画像の上の範囲")] = []


class MapWay(FileModel):
    """Its `direction`, `label` and `hint` are as seen from the first of its two places."""

    between: Annotated[Keys, Refers("scene"), Label("Between", "つなぐ場所")]
    kind: Annotated[str, OneOf(KINDS), Label("Kind", "種類")] = "passage"
    direction: Annotated[str, OneOf({"": Text("Automatic", "自動"), **DIRECTIONS}), Label("Direction", "方角")] = ""
    label: Annotated[NameText | None, Label("Name", "呼び名")] = None
    hint: Annotated[ProseText, Label("What can be seen or heard", "見えるもの・聞こえるもの")] = BLANK
    one_way: Annotated[bool, Label("One way only", "一方通行")] = False
    lock: Annotated[Until, Label("Locked until…", "鍵（開く条件）")] = None
    secret: Annotated[Until, Label("Secret until…", "隠し通路（見つかる条件）")] = None

    @model_validator(mode="after")
    def _joins_two(self) -> Self:
        if len(self.between) != 2 or len(set(self.between)) != 2:
            raise Refused(
                Text("“between” takes two different scenes.", "「between」には、別々のシーンを2つ指定してください。")
            )
        return self

    def other_end(self, place: str) -> str:
        return self.between[self.between[0] == place]

    def leaves(self, place: str) -> bool:
        return place in (self.between[:1] if self.one_way else self.between)


_PLAIN = Place()


class Map(FileModel):
    """A scene that a way names is a place, with no entry of its own."""

    title: Annotated[ProseText, Label("Title", "タイトル")] = BLANK
    picture: Annotated[Id, Asset("picture"), Label("Your own picture", "自分の画像")] = ""
    places: Annotated[dict[Key, Place], DISTINCT_KEYS, Refers("scene"), Label("Places", "場所")] = {}
    ways: Annotated[dict[int, MapWay], Field(max_length=MOST_WAYS), NUMBERED, Label("Ways", "道")] = {}

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        if len(self.every_place()) > MOST_PLACES:
            most = Text("A map has at most {n} places.", "1枚の地図に置ける場所は{n}か所までです。")
            raise Refused(most.format(n=MOST_PLACES))
        return self

    def every_place(self) -> dict[str, Place]:
        return {key: _PLAIN for way in self.ways.values() for key in way.between} | self.places
