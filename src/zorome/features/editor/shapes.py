"""The adventure format as a tree of shapes, read from its models' labels and marks. Every control follows from it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from zorome.core.amounts import OrDice
from zorome.core.faces import Face
from zorome.core.files import OneOf, Overriding, Ref, fold
from zorome.core.game import Game
from zorome.core.model import NameText
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import NUMBERED, Adventure, Asset, Band, ByGame, Refers
from zorome.features.adventure.script.maps import Place
from zorome.features.packs.guests import FOES, SPELLS
from zorome.features.packs.shapes import label_in, last_mark, marks_in, sections

Path = tuple[str, ...]  # keys, ids and places in lists, from the top of an adventure
Options = OneOf | Ref | Refers | Asset
Kind = Literal[
    "name",
    "prose",
    "string",
    "whole",
    "decimal",
    "amount",
    "switch",
    "maybe",  # yes, no or left out
    "choice",
    "picture",
    "face",
    "sizes",  # a number for each size of party
    "list",
    "numbered",  # a list whose items have ids
    "map",  # by keys that are chosen
    "keyed",  # by ids that the editor makes up
    "row",
]
TYPED: tuple[Kind, ...] = ("name", "prose", "string", "whole", "decimal", "amount")
_PLAIN: dict[object, Kind] = {int: "whole", float: "decimal", bool: "switch", str: "string"}
_DRAWN = ("at", "outline")  # a place's coordinates, which are set by dragging on its map
# A name that is left empty. The format allows none, so this stands in for it.
UNNAMED = Text("Untitled", "無題")
GONE = Text("That part of the adventure has been deleted.", "その部分は、すでに削除されています。")


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    label: Text
    options: Options | None = None  # of a choice, or of a map's keys
    item: "Shape | None" = None
    fields: Mapping[str, "Shape"] = field(default_factory=dict)
    model: type[BaseModel] | None = None
    of_game: bool = False  # a row that the format keeps as plain data, for the game's `model` to read
    least: float | None = None
    most: float | None = None  # of a number, or of how many items
    fewest: int = 0
    required: bool = False
    default: Any = None

    def inner(self, step: str) -> "Shape":
        if (inner := self.item or self.fields.get(step)) is None:
            raise Refused(Text("An adventure has no such key.", "シナリオに、そのような項目はありません。"))
        return inner

    def at(self, path: Iterable[str]) -> "Shape":
        for step in path:
            self = self.inner(step)
        return self

    def is_set(self, value: Any) -> bool:
        """Whether a value says anything that leaving it out would not."""
        return value is not None and value != self.default and (self.default is None or value not in ({}, []))


def _bound(marks: list[Any], name: str) -> Any:
    return next((getattr(mark, name) for mark in reversed(marks) if hasattr(mark, name)), None)


def _bare(annotation: Any, marks: list[Any]) -> tuple[Any, list[Any]]:
    """Without `Annotated` and `| None`. Of two ways to write a value, the last is the fuller."""
    if get_origin(annotation) is Annotated:
        annotation, *more = get_args(annotation)
        return _bare(annotation, [*marks_in(more), *marks])
    if get_origin(annotation) in (Union, UnionType):
        return _bare([one for one in get_args(annotation) if one is not NoneType][-1], marks)
    return annotation, marks


class _Reader:
    def __init__(self, game: Game[Any]) -> None:
        self.game, self.guide = game, guide_of(game)

    def shape(self, annotation: Any, metadata: Iterable[Any], key: str, of_game: bool) -> Shape:
        annotation, marks = _bare(annotation, list(marks_in(metadata)))
        label, origin, inner = label_in(marks, key), get_origin(annotation), get_args(annotation)
        options: Options | None = last_mark(marks, OneOf, Ref, Refers, Asset)  # type: ignore[assignment]
        if by_game := last_mark(marks, ByGame):
            return self.row(getattr(self.guide, by_game.model), label, of_game=True)
        if origin in (list, dict):
            item = self.shape(inner[-1], [options] * (origin is list and bool(options)), "", of_game)
            most, fewest = _bound(marks, "max_length"), _bound(marks, "min_length") or 0
            many = Shape("list", label, item=replace(item, label=label, required=True), most=most, fewest=fewest)
            if origin is list or NUMBERED in marks:
                return many if origin is list else replace(many, kind="numbered")
            keys = options or self.shape(inner[0], (), "", of_game).options
            return replace(many, kind="map" if keys else "keyed", options=keys)
        if options == Asset("picture") or annotation is Face:
            return Shape("face" if annotation is Face else "picture", label)
        if options or origin is Literal:
            return Shape("choice", label, options or OneOf({one: Text.same(one) for one in inner}))
        if annotation is Text:
            return Shape("name" if get_args(NameText)[-1] in marks else "prose", label)
        if kind := "amount" if last_mark(marks, OrDice) else _PLAIN.get(annotation):
            return Shape(kind, label, least=_bound(marks, "ge"), most=_bound(marks, "le"))
        return self.row(annotation, label, of_game)

    def row(self, model: type[BaseModel], label: Text, of_game: bool = False) -> Shape:
        fields = {}
        for key, info in model.model_fields.items():
            if model is Place and key in _DRAWN:
                continue
            shape = self._special(model, key) or self.shape(info.annotation, info.metadata, key, of_game)
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            # What an encounter's entry leaves out is the bestiary's, whatever the model's default.
            default = None if issubclass(model, Overriding) else to_jsonable_python(default)
            kind = "maybe" if shape.kind == "switch" and default is None else shape.kind
            kind = "sizes" if kind == "list" and default and isinstance(default[0], int) else kind
            named = label_in(list(marks_in(info.metadata)), "") or shape.label
            fields[key] = replace(shape, kind=kind, label=named, required=info.is_required(), default=default)
        return Shape("row", label, fields=fields, model=model, of_game=of_game)

    def _special(self, model: type[BaseModel], key: str) -> Shape | None:
        """The tables whose keys no mark can give."""
        pack, blank = self.game.default_pack, Text.same("")
        if model is Band and key == "entry":
            muster: Any = self.game.muster(pack, [{"foe": next(iter(pack.lists[FOES]))}])
            entry = self.row(type(muster.foes[0]), blank, of_game=True)
            return replace(entry, fields={name: one for name, one in entry.fields.items() if name != "count"})
        if model is Adventure and key == "pack":
            own = [one for one in (FOES, *self.guide.things, SPELLS) if one in pack.lists]
            return Shape("row", blank, fields={one: self._section(one) for one in own})
        if model is Adventure and key == "lessons":
            info, rules = model.model_fields[key], self.game.reference.rules()
            names = {fold(n): Text("{n} {x}", "{n} {x}").format(n=n, x=one.title) for n, one in rules.items()}
            return replace(self.shape(info.annotation, info.metadata, key, False), kind="map", options=OneOf(names))
        return None

    def _section(self, key: str) -> Shape:
        pack: type[Pack] = self.game.pack
        section = sections(pack)[key]
        entry = self.row(section.model, section.label, of_game=True)
        face = {"face": Shape("face", Text("Face", "顔"))} if key == FOES else {}
        # An adventure's own entries are always unlisted.
        fields = {name: one for name, one in entry.fields.items() if name != "unlisted"}
        return Shape("keyed", section.label, item=replace(entry, fields=fields | face), default={})


@cache
def format_of(game: Game[Any]) -> Shape:
    return _Reader(game).row(Adventure, Text("Adventure", "シナリオ"))


def parts_of(value: Any) -> Iterable[tuple[str, Any]]:
    if isinstance(value, list):
        return [(str(place), one) for place, one in enumerate(value)]
    return value.items() if isinstance(value, dict) else ()


def walk(shape: Shape, value: Any, path: Path) -> Iterator[tuple[Path, Shape, Any]]:
    """Every value in stored data, with its place and its shape."""
    yield path, shape, value
    for step, part in parts_of(value):
        if part is not None and (inner := shape.item or shape.fields.get(step)):
            yield from walk(inner, part, (*path, step))
