"""The drawer in which a GM makes up a check, a trap or treasure. Its fields are those of the game's own models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from zorome.core.amounts import OrDice
from zorome.core.files import OneOf, Ref
from zorome.core.packs import Label, Pack
from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.features.adventure.props import KINDS
from zorome.features.adventure.story import story_so_far
from zorome.features.packs.commands import entries_of

_NONE = ("", Text("None", "なし"))
_EXAMPLES = {"damage": "2D6"}


@dataclass(slots=True)
class Blank:
    name: str
    label: Text
    kind: str  # text, amount, number, switch, choice, several or group
    value: str | int = ""
    options: Sequence[tuple[str, Text]] = ()
    parts: Sequence["Blank"] = ()


@dataclass(slots=True)
class PropForm:
    kind: str
    kinds: Sequence[tuple[str, Text]]
    blanks: Sequence[Blank]
    party: Sequence[tuple[str, Text]]


def _within(annotation: Any) -> Iterator[Any]:
    """Every type and mark in an annotation."""
    yield annotation
    for part in get_args(annotation):
        yield from _within(part) if get_origin(part) is Annotated or get_args(part) else [part]


def _blank(pack: Pack, name: str, field: FieldInfo) -> Blank:
    marks = [*field.metadata, *_within(field.annotation)]
    label = next(Text(mark.en, mark.ja) for mark in marks if isinstance(mark, Label))
    for mark in marks:
        if isinstance(mark, OneOf | Ref):
            options = list(_named(pack, mark))
            if get_origin(field.annotation) is list:
                return Blank(name, label, "several", options=[_NONE, *options])
            return Blank(name, label, "choice", options=[_NONE, *options] if field.default is None else options)
        if isinstance(mark, OrDice):
            return Blank(name, label, "amount", _EXAMPLES.get(name.rpartition(".")[2], ""))
        if isinstance(mark, type) and issubclass(mark, BaseModel):
            parts = blanks(pack, name, mark)
            # Until something is chosen in it, there is no such part.
            for part in (part for part in parts if part.kind == "choice" and _NONE not in part.options):
                part.options = [_NONE, *part.options]
            return Blank(name, label, "group", parts=parts)
    kind = "switch" if field.annotation is bool else "number" if field.annotation is int else "text"
    return Blank(name, label, kind, field.default if kind == "number" else "")


def _named(pack: Pack, mark: OneOf | Ref) -> Iterator[tuple[str, Text]]:
    if isinstance(mark, OneOf):
        yield from mark.names.items()
        return
    entries = (pair for section in mark.sections for pair in entries_of(pack, section).items())
    yield from ((key, entry.name) for key, entry in entries if not getattr(entry, "natural", False))


def blanks(pack: Pack, name: str, model: type[BaseModel]) -> list[Blank]:
    return [_blank(pack, f"{name}.{key}", field) for key, field in model.model_fields.items()]


def prop_form(context: ViewContext[Any]) -> PropForm:
    state, story = context.state, story_so_far(context.state)
    kind = context.arg if context.arg in KINDS else "trap"
    guide = story.guide
    party = [(who, state.figure(context.viewer, who).name) for who in guide.able(state)]
    fields = blanks(story.own_pack(state).pack, "form", getattr(guide, kind))
    return PropForm(kind, list(KINDS.items()), fields, party)
