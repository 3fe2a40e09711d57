"""What a pack's models say about their fields, and reading the form that is drawn from it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, create_model
from pydantic.fields import FieldInfo

from zorome.core.files import FileModel, Names, OneOf, Ref
from zorome.core.model import NameText
from zorome.core.packs import Entry, Label, Pack
from zorome.core.text import Text

Kind = Literal["name", "prose", "string", "whole", "decimal", "switch", "choice", "list", "map", "row"]
_PLAIN: dict[object, Kind] = {int: "whole", float: "decimal", bool: "switch", str: "string"}
T = TypeVar("T")


@dataclass(frozen=True)
class Shape:
    kind: Kind
    label: Text
    least: float | None = None
    most: float | None = None
    options: OneOf | Ref | None = None  # of a choice, or of a map's keys
    item: "Shape | None" = None  # of a list, or of a map's values
    fields: Mapping[str, "Shape"] = field(default_factory=dict)  # of a row

    @property
    def is_fixed(self) -> bool:
        return isinstance(self.options, OneOf)

    def names(self, pack: Pack) -> Names:
        if isinstance(self.options, Ref):
            return {key: name for section in self.options.sections for key, name in pack.lists[section].items()}
        return self.options.names if self.options else {}


@dataclass(frozen=True)
class Section:
    label: Text
    model: type[Entry]
    fields: Mapping[str, Shape]


def marks_in(metadata: Iterable[Any]) -> Iterator[Any]:
    for mark in metadata:
        yield from mark.metadata if isinstance(mark, FieldInfo) else [mark]


def last_mark(marks: list[Any], *kinds: type[T]) -> T | None:
    return next((mark for mark in reversed(marks) if isinstance(mark, kinds)), None)


def label_in(marks: list[Any], key: str) -> Text:
    label = last_mark(marks, Label)
    return Text(label.en, label.ja) if label else Text.same(key)


def _shape(annotation: Any, metadata: Iterable[Any] = (), key: str = "") -> Shape:
    if get_origin(annotation) is Annotated:
        annotation, *metadata = get_args(annotation)
    marks, origin, inner = list(marks_in(metadata)), get_origin(annotation), get_args(annotation)
    label = label_in(marks, key)
    if options := last_mark(marks, OneOf) or last_mark(marks, Ref):
        return Shape("choice", label, options=options)
    if origin is Literal:
        return Shape("choice", label, options=OneOf({choice: Text.same(choice) for choice in inner}))
    if origin is list:
        return Shape("list", label, item=_shape(inner[0]))
    if origin is dict:
        return Shape("map", label, options=_shape(inner[0]).options, item=_shape(inner[1]))
    if annotation is Text:
        return Shape("name" if get_args(NameText)[-1] in marks else "prose", label)
    if annotation in _PLAIN:
        least, most = (next((getattr(m, end) for m in marks if hasattr(m, end)), None) for end in ("ge", "le"))
        return Shape(_PLAIN[annotation], label, least, most)
    return Shape("row", label, fields=_fields(annotation))


def _fields(model: type[BaseModel]) -> dict[str, Shape]:
    return {key: _shape(info.annotation, info.metadata, key) for key, info in model.model_fields.items()}


@cache
def sections(pack: type[Pack]) -> dict[str, Section]:
    models = {key: (info, get_args(info.annotation)[1]) for key, info in pack.model_fields.items()}
    return {key: Section(label_in(info.metadata, key), model, _fields(model)) for key, (info, model) in models.items()}


@cache
def partial(pack: type[Pack]) -> type[FileModel]:
    """The model of some of a pack's entries, without the checks that need all of them."""
    fields: dict[str, Any] = {key: (info.annotation, {}) for key, info in pack.model_fields.items()}
    return create_model(f"Partial{pack.__name__}", __base__=FileModel, **fields)


def labels(fields: Mapping[str, Shape], pack: Pack) -> dict[str, Text]:
    """What each step of a problem's place is called on the screen."""
    found: dict[str, Text] = {}
    for shape in fields.values():
        found |= {**shape.names(pack), **(labels(shape.item.fields, pack) if shape.item else {})}
    return found | {key: shape.label for key, shape in fields.items()}


def _is_filled(value: Any) -> bool:
    return any(map(_is_filled, value.values())) if isinstance(value, dict) else value not in ("", None)


def _rows(shape: Shape, rows: list[Any]) -> list[Any]:
    """A form has a blank row to spare, and a tick that strikes a row out. The first column gives the order."""
    typed = [key for key, column in shape.fields.items() if column.kind not in ("choice", "switch")]
    kept = [
        {key: value for key, value in row.items() if key != "struck"}
        for row in rows
        if isinstance(row, dict) and not row.get("struck") and any(_is_filled(row.get(key)) for key in typed)
    ]
    first = next(iter(shape.fields))
    return sorted(kept, key=lambda row: row[first]) if all(type(row.get(first)) is int for row in kept) else kept


def _read(shape: Shape, value: Any) -> Any:
    item = shape.item
    if item and shape.kind == "map" and isinstance(value, dict):
        return {key: each for key, each in value.items() if _is_filled(each)}
    if item and item.kind == "row" and isinstance(value, list):
        return _rows(item, value)
    if item and shape.kind == "list" and isinstance(value, str):
        return re.findall(r"[^\s,、，/／・]+", value)
    return value


def read_form(fields: Mapping[str, Shape], form: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values as an entry's data. What is amiss is passed on, for the model to name."""
    return {key: _read(fields[key], value) if key in fields else value for key, value in form.items()}
