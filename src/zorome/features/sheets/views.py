"""A waiting sheet, to be read before it is answered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.faces import Face
from zorome.core.offers import Offer
from zorome.core.packs import Entry, Pack
from zorome.core.panels import ViewContext
from zorome.core.sheets import Section
from zorome.core.state import Figure
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.packs import shapes
from zorome.features.sheets.asking import answers, progress, reasons, standing
from zorome.features.sheets.commands import find, visit_of
from zorome.features.sheets.state import Answers, may_read
from zorome.features.sheets.visits import Homemade

_UNLISTED_KEYS = ("name", "about", "origin", "unlisted")


@dataclass(slots=True)
class Thing:
    name: Text
    kind: Text
    about: Text
    clashes: bool
    rows: Sequence[tuple[Text, Text, Text]]  # a label, the sheet's value, and the table's if that differs


@dataclass(slots=True)
class Waiting:
    name: Text
    progress: Text
    advice: Text
    reasons: Text
    offers: Sequence[Offer]
    face: Face | None = None
    things: Sequence[Thing] = ()
    sections: Sequence[Section] = ()


@dataclass(slots=True)
class ArrivalPage:
    waiting: Waiting | None = None
    joined: Figure | None = None  # with neither, the page takes a file


def _words(shape: shapes.Shape, value: Any, pack: Pack) -> Text:
    names = shape.names(pack)
    if isinstance(value, bool):
        return Text("yes", "あり") if value else Text("no", "なし")
    if isinstance(value, list) and shape.item:
        return COMMA.join(_words(shape.item, each, pack) for each in value) or Text.same("—")
    if isinstance(value, Mapping) and shape.item:
        pairs = (Text.same(" ").join([names.get(k, k), _words(shape.item, v, pack)]) for k, v in value.items())
        return COMMA.join(pairs) or Text.same("—")
    if shape.kind == "row":
        parts = ((shape.fields[key], each) for key, each in value if each)
        return COMMA.join(Text.same(" ").join([one.label, _words(one, each, pack)]) for one, each in parts)
    return names.get(value) or Text.same(f"{value:g}" if isinstance(value, float) else value)


def _values(entry: Entry, pack: Pack) -> dict[str, Text]:
    fields = next(one.fields for one in shapes.sections(type(pack)).values() if one.model is type(entry))
    return {key: _words(shape, getattr(entry, key), pack) for key, shape in fields.items()}


def _thing(one: Homemade, pack: Pack, table: Pack) -> Thing:
    section, own = shapes.sections(type(pack))[one.section], _values(one.entry, pack)
    rival = _values(one.rival, table) if one.rival else {}
    differing = {key: rival[key] or Text.same("—") for key in own if rival.get(key, own[key]) != own[key]}
    rows = [
        (shape.label, own[key] or Text.same("—"), differing.get(key, BLANK))
        for key, shape in section.fields.items()
        if key in differing or (getattr(one.entry, key) and key not in _UNLISTED_KEYS)
    ]
    return Thing(one.entry.name, section.label, one.entry.about, one.rival is not None, rows)


def arrival(context: ViewContext[Any]) -> ArrivalPage:
    state, viewer, key = context.state, context.viewer, context.arg
    if not key:
        return ArrivalPage()
    made = state.parts[Answers].characters.get(key)
    if joined := next((one for one in state.figures() if one.id == made), None):
        return ArrivalPage(joined=joined)
    one = find(state, viewer, key)
    now = standing(state, key, one)
    why, offers = reasons(state, viewer, one, now), answers(state, viewer, key, one)
    page = Waiting(one.name, *progress(context, key, one, now), why, offers)
    if may_read(state, viewer, one) and not now.fault:
        visit = visit_of(state, one.visitor)
        page.face = (one.visitor.face or state.usual_face(one.name)).showing()
        page.things = [_thing(thing, visit.pack, state.pack) for thing in visit.homemade]
        page.sections = visit.summary().sections
    return ArrivalPage(page)
