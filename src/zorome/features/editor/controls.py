"""A control for each value: the common keys always, and the rare ones once they say something or are asked for."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from zorome.core.files import OneOf, Overriding
from zorome.core.packs import Entry
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.features.adventure import script
from zorome.features.editor.commands import picked_by
from zorome.features.editor.options import Known, Option, kind_of
from zorome.features.editor.samples import forecasts_of, odds_of
from zorome.features.editor.shapes import TYPED, UNNAMED, Kind, Path, Shape, parts_of
from zorome.features.editor.state import Slip, id_at, slips_of
from zorome.features.editor.structure import kind_of_choice
from zorome.features.editor.uses import face_at
from zorome.features.faces.maker import maker

FEW = 12  # options, which are a plain list rather than a picker
GAMES_COMMON = 4  # the first keys of a game's check, trap or reward, before the rest are folded away
_ALWAYS: dict[object, Collection[str]] = {
    script.Scene: ("title", "backdrop", "picture", "present", "words", "lines", "gm_note", "choices", "ending"),
    script.ScriptLine: ("speaker", "expression", "words"),
    script.Outcome: ("to", "words"),
    script.Passage: ("words", "needs"),
    script.Fight: ("foes",),
    script.Counter: ("name", "start", "shown"),
}
_OF_A_CHOICE = {
    "way": ("label", "to"),
    "check": ("label", "check", *script.RESULTS["check"]),
    "fight": ("label", "fight", *script.RESULTS["fight"]),
    "trap": ("label", "trap", "to", "words"),
    "reward": ("label", "reward", "to", "words"),
}
_ONLY_WITH = {
    "check": ("check", "everyone", *script.RESULTS["check"], *script.FINER_RESULTS),
    "fight": ("fight", *script.RESULTS["fight"]),
}
_ON_OTHER_PAGES = ("scenes", "cast", "handouts", "clues", "counters", "pack", "maps")


@dataclass(slots=True)
class Extra:
    """A key that is folded away. `adds` means that asking for it writes something at once."""

    id: str
    key: str
    label: Text
    adds: bool


@dataclass(slots=True)
class Control:
    id: str
    path: Path
    kind: Kind
    label: Text
    value: Any = None
    source: str = ""  # what its ids name
    option: Option | None = None  # what its value names
    key: Option | None = None  # what its key in a map names
    options: Sequence[tuple[str, Text]] = ()  # where there are only a few
    parts: dict[str, "Control"] = field(default_factory=dict)
    more: list[Extra] = field(default_factory=list)
    rare: bool = False
    required: bool = False
    opened: bool = False
    picks: bool = False  # a new item begins with the picker
    full: bool = False
    problem: Text = BLANK
    extra: Any = None  # a check's odds, a fight's forecasts, a face's maker, an upload's address, default words


def _common(shape: Shape, value: dict[str, Any]) -> Collection[str]:
    model = shape.model
    if model is script.Choice:
        return _OF_A_CHOICE[kind_of_choice(value)]
    if model and issubclass(model, Overriding):
        return ("foe",)
    if model and issubclass(model, Entry):
        return shape.fields.keys() - {"origin", "strength"}
    if shape.of_game:
        return list(shape.fields)[:GAMES_COMMON]
    return _ALWAYS.get(model, shape.fields)


def _is_shown(shape: Shape, key: str, value: dict[str, Any]) -> bool:
    """A choice's kind is changed as a whole, and has only the keys that suit it."""
    if shape.model is not script.Choice:
        return shape.model is not script.Adventure or key not in _ON_OTHER_PAGES
    kind = kind_of_choice(value)
    unsuited = [one for other, keys in _ONLY_WITH.items() if other != kind for one in keys]
    return key not in (*unsuited, *["to"] * (kind in _ONLY_WITH))


class Controls:
    """`opened` are the ids of folded controls that the writer has asked for."""

    def __init__(self, context: ViewContext[Any], known: Known, opened: Collection[str]) -> None:
        self.context, self.known, self.opened = context, known, opened
        self.slips: dict[Path, Slip] = {tuple(one.path): one for one in slips_of(known.state, known.adventure).values()}

    def of(self, shape: Shape, value: Any, path: Path) -> Control:
        control = Control(id_at(path), path, shape.kind, shape.label, source=kind_of(shape.options))
        control.required, control.opened = shape.required, control.id in self.opened
        value = shape.default if value is None else value
        if shape.kind == "row":
            self._row(control, shape, value or {})
        elif shape.item:
            self._many(control, shape, shape.item, value)
        else:
            self._single(control, shape, value)
        if slip := self.slips.get(path):
            control.value, control.problem = slip.typed, slip.problem
        return control

    def _single(self, control: Control, shape: Shape, value: Any) -> None:
        control.value = value
        if shape.kind in ("name", "prose"):
            control.value = BLANK if Text.of(value) in (UNNAMED, Text.of(shape.default)) else Text.of(value)
            control.extra = Text.of(shape.default)
        elif shape.kind in TYPED:
            control.value = Text.same(f"{value:.15g}" if isinstance(value, float) else "" if value is None else value)
        elif shape.options:
            control.option = self.known.one(shape.options, value) if value else None
            is_fixed = isinstance(shape.options, OneOf) or control.source in ("harm", "rest")
            if is_fixed and len(names := self.known.names(shape.options)) <= 2 * FEW:
                control.options, control.required = list(names.items()), shape.required or bool(shape.default)
        elif shape.kind in ("face", "picture"):
            self._uploaded(control)

    def _uploaded(self, control: Control) -> None:
        known, path = self.known, control.path
        query = urlencode({"adventure": known.adventure.id, "path": "\n".join(path)})
        control.extra = f"uploads/editor_{control.kind}?{query}"
        if control.kind == "face":
            command = {"type": "draw_face", "adventure": known.adventure.id, "path": path}
            control.value, is_cast = face_at(known, path), path[0] == "cast"
            wanted = is_cast or control.opened
            control.extra = maker(control.value, command, control.extra, known.game.id, not is_cast) if wanted else None

    def _many(self, control: Control, shape: Shape, item: Shape, value: Any) -> None:
        items = dict(parts_of([value] if isinstance(value, int) else value))
        if isinstance(shape.options, OneOf) and item.kind == "whole" and len(shape.options.names) <= FEW:
            items = dict.fromkeys(shape.options.names) | items
            control.options = list(shape.options.names.items())
        for step, part in items.items():
            inner = control.parts[step] = self.of(item, part, (*control.path, step))
            inner.key = self.known.one(shape.options, step) if shape.options else None
        control.picks = shape.kind == "map" or picked_by(shape) is not None
        control.full = shape.most is not None and len(items) >= shape.most
        if shape.kind == "sizes":
            control.value = Text.same(value[0]) if len(set(value)) == 1 else BLANK

    def _is_wanted(self, path: Path) -> bool:
        return id_at(path) in self.opened or any(place[: len(path)] == path for place in self.slips)

    def _row(self, control: Control, shape: Shape, value: dict[str, Any]) -> None:
        common = _common(shape, value)
        for key, inner in shape.fields.items():
            if not _is_shown(shape, key, value):
                continue
            path, part = (*control.path, key), value.get(key)
            # A table that is left out has no values to show, but for a choice's results, which have a picker.
            absent = inner.kind == "row" and inner.default is None and part is None
            shown = key in common and (not absent or shape.model is script.Choice)
            if shown or inner.is_set(part) or (not absent and self._is_wanted(path)):
                control.parts[key] = self.of(inner, part, path)
                control.parts[key].rare = key not in common or (shape.of_game and inner.kind == "row")
            else:
                control.more.append(Extra(id_at(path), key, inner.label, absent))
        if shape.model is script.Choice:
            control.value = kind_of_choice(value)
        # The table's pack may have lost what a check or a fight names, which the proofreader points out.
        with suppress(Refused, LookupError):
            if shape.model is self.known.guide.check:
                control.extra = odds_of(self.known, value)
            elif shape.model is script.Fight:
                control.extra = ()
                control.extra = forecasts_of(self.context, self.known, control.id, value)
