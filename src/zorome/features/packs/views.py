"""The pack's drawer: its sections, one section's entries, and one entry's form, all drawn from the pack's models.

Its argument is `SECTION`, `SECTION/ID`, `SECTION/ID/copy`, or `SECTION/+` for a new entry.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from zorome import games
from zorome.core.game import Game
from zorome.core.offers import Offer, offer
from zorome.core.packs import Entry, Origin, Pack, look_up
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.packs import commands
from zorome.features.packs.shapes import Kind, Shape

NEW = "+"
NAMING = ("name", "about")
SPARE_ROWS = 4


@dataclass(slots=True)
class Control:
    """A list's `parts` are its rows or its items, a map's its values, and a row's its cells."""

    kind: Kind
    name: str
    label: Text
    value: Any
    least: float | None
    most: float | None
    options: Sequence[tuple[str, Text]] = ()
    item: Kind | None = None
    parts: Sequence["Control"] = ()


def _control(pack: Pack, shape: Shape, name: str, value: Any, label: Text = BLANK) -> Control:
    names, item = shape.names(pack), shape.item
    control = Control(shape.kind, name, label or shape.label, value, shape.least, shape.most)
    control.item = item.kind if item else None
    if shape.kind == "choice":
        control.options = list(names.items())
    elif shape.kind == "row":
        control.parts = _controls(pack, shape.fields, name, value or {})
    elif item and shape.kind == "map":
        given = value or {}
        # Fixed keys keep their order; out of a long list, those in use come first.
        keys = list(names) if shape.is_fixed else [*(key for key in given if key in names), *names]
        control.parts = [_control(pack, item, f"{name}.{k}", given.get(k), names[k]) for k in dict.fromkeys(keys)]
    elif item and item.kind == "row":
        rows = [*(value or ()), *[None] * SPARE_ROWS]
        control.parts = [_control(pack, item, f"{name}[{n}]", row) for n, row in enumerate(rows)]
    elif item and item.kind == "choice":
        # Those ticked come first, so that their order survives the form.
        choices, chosen = item.names(pack), value or []
        control.options = [(key, choices[key]) for key in chosen if key in choices]
        control.options += [(key, words) for key, words in choices.items() if key not in chosen]
    return control


def _controls(pack: Pack, fields: Mapping[str, Shape], name: str, data: Mapping[str, Any]) -> list[Control]:
    return [_control(pack, shape, f"{name}.{key}", data.get(key)) for key, shape in fields.items()]


@cache
def _can_grow(game: Game[Any], section: str) -> bool:
    """Whether one more entry would make sense. It does not where the rules read fixed ids."""
    pack = game.default_pack
    try:
        for entry in list(commands.entries_of(pack, section).values())[:1]:
            commands.with_entries(pack, {section: {"one_more": entry}})
    except Refused:
        return False
    return True


@dataclass(slots=True)
class Listed:
    key: str
    name: Text
    about: Text
    origin: Origin
    added: bool
    changed: bool


@dataclass(slots=True)
class SectionView:
    key: str
    label: Text
    can_grow: bool
    entries: Sequence[Listed]


@dataclass(slots=True)
class Form:
    address: str
    title: Text
    naming: Sequence[Control]
    controls: Sequence[Control]
    key: str = ""  # "" for a new entry
    about: Text = BLANK
    marked: Origin = "H"  # as it will be saved, unless the GM says otherwise
    restore: dict[str, Any] | None = None  # the command that brings the built-in entry back
    added: bool = False


@dataclass(slots=True)
class PackView:
    """With a form, `section` lists no entries."""

    sections: Sequence[SectionView] = ()
    section: SectionView | None = None
    form: Form | None = None
    newer: Offer | None = None  # adds the built-in things that came after the table was made


def _section(game: Game[Any], pack: Pack, section: str) -> SectionView:
    label, built_in = commands.section_of(pack, section).label, commands.entries_of(game.default_pack, section)
    listed = [
        Listed(key, entry.name, entry.about, entry.origin, key not in built_in, built_in.get(key, entry) != entry)
        for key, entry in commands.entries_of(pack, section).items()
    ]
    listed.sort(key=lambda entry: not entry.added)
    return SectionView(section, label, _can_grow(game, section), listed)


def _defaults(model: type[Entry]) -> dict[str, Any]:
    optional = {key: info for key, info in model.model_fields.items() if not info.is_required()}
    return {key: to_jsonable_python(info.get_default(call_default_factory=True)) for key, info in optional.items()}


def _form(game: Game[Any], pack: Pack, section: str, key: str, copy: bool) -> Form:
    shape = commands.section_of(pack, section)

    def filled(title: Text, data: Mapping[str, Any]) -> Form:
        naming = {name: shape.fields[name] for name in NAMING}
        rest = {name: field for name, field in shape.fields.items() if name not in Entry.model_fields}
        if game.guide and section in (*game.guide.things, "spells"):
            rest["unlisted"] = shape.fields["unlisted"]
        address = f"{section}/{key}/{copy}"
        return Form(address, title, _controls(pack, naming, "form", data), _controls(pack, rest, "form", data))

    if key == NEW:
        return filled(Text("A new entry", "新しい項目"), _defaults(shape.model))
    entry = look_up(commands.entries_of(pack, section), key)
    data = entry.in_editor()
    if copy:
        return filled(Text("A copy of {name}", "{name}のコピー").format(name=entry.name), data | {"name": None})
    form = replace(filled(entry.name, data), key=key, about=entry.about)
    built_in = commands.entries_of(game.default_pack, section).get(key)
    form.added = built_in is None
    # The first change makes a built-in entry a house ruling, unless the GM has it from the book.
    if built_in != entry:
        form.marked = entry.origin
        if built_in is not None:
            form.restore = commands.PutEntries.of({section: {key: built_in}}).model_dump(mode="json")
    return form


def _newer(context: ViewContext[Any], game: Game[Any]) -> Offer | None:
    if not (newer := commands.lacking(game.default_pack, context.state.pack, game.guide.things if game.guide else ())):
        return None
    names = [entry.name for entries in newer.values() for entry in entries.values()]
    label = Text("Add the built-in things that are new ({n})", "新しく収録された品を追加（{n}件）").format(n=len(names))
    return offer(context.state, context.viewer, commands.PutEntries.of(newer), label, COMMA.join(names[:3]))


def pack_view(context: ViewContext[Any]) -> PackView:
    game, pack = games.load(context.state.game_id), context.state.pack
    section, key, how, *_ = [*context.arg.split("/"), "", ""]
    if not section:
        return PackView([_section(game, pack, name) for name in pack.lists], newer=_newer(context, game))
    if not key:
        return PackView(section=_section(game, pack, section))
    form = _form(game, pack, section, key, how == "copy")
    label = commands.section_of(pack, section).label
    return PackView(section=SectionView(section, label, _can_grow(game, section), ()), form=form)
