"""The face maker, for anything that has a face. `templates/maker.html` draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from zorome.core.art import EMBLEMS, FANTASY, suited_first
from zorome.core.face_parts import FANTASY_GARMENTS, MODERN_GARMENTS, PARTS
from zorome.core.faces import EXPRESSIONS, SMALLEST_CROP, Crop, Expression, Face, face_for
from zorome.core.files import parse
from zorome.core.model import Id, Model
from zorome.core.text import Text
from zorome.core.transfers import Brought


class FaceChange(Model):
    """Only what was tapped, so that two quick taps, or two people, do not undo each other."""

    parts: dict[Id, Id] = Field(default_factory=dict, max_length=len(PARTS))  # these take an emblem away
    emblem: Id | None = None
    pictures: dict[Expression, Id] = Field(default_factory=dict)  # "" takes one away
    crop: Crop | None = None
    head: Crop | None = None  # the crop, if the new picture is the only one or the calm one

    def applied_to(self, face: Face) -> Face:
        data = face.model_dump() | {"pictures": face.pictures.model_dump() | self.pictures} | self.parts
        if self.parts or self.emblem is not None:
            data["emblem"] = self.emblem or ""
        changed = parse(Face, data)
        starts_afresh = changed.picture() != face.picture() and (self.head or not changed.picture())
        crop = self.crop or ((self.head or Crop()) if starts_afresh else face.crop)
        return changed.model_copy(update={"crop": crop})


def uploaded(brought: Brought) -> FaceChange:
    """What a file that was chosen in the maker comes to."""
    pictures = {brought.params.get("expression", "calm"): brought.picture}
    return parse(FaceChange, {"pictures": pictures, "head": brought.head})


@dataclass(slots=True)
class Choice:
    name: Text
    face: Face  # as it would be
    change: Mapping[str, Any]
    chosen: bool


@dataclass(slots=True)
class Row:
    part: str
    name: Text
    choices: Sequence[Choice]


@dataclass(slots=True)
class Maker:
    face: Face
    command: Mapping[str, Any]  # each button sends it, with a `change`
    upload: str
    expressions: Sequence[tuple[Expression, Text]]
    pages: Sequence[tuple[Text, Sequence[Row]]]  # none while uploaded pictures cover the drawing
    another: Mapping[str, Any]  # the change that gives a random face
    smallest_crop: int = SMALLEST_CROP


_PAGES = {
    Text("Hair", "髪"): {"hair_colour": Text("Hair colour", "髪の色"), "hair": Text("Hairstyle", "髪型")},
    Text("Face", "顔"): {
        "skin": Text("Skin", "肌の色"),
        "look": Text("Look", "顔つき"),
        "shape": Text("Shape", "輪郭"),
    },
    Text("Clothes", "服"): {"colour": Text("Colour", "服の色"), "garment": Text("Garment", "服装")},
    Text("Extras", "小物"): {
        "hat": Text("Hat", "かぶりもの"),
        "glasses": Text("Glasses", "めがね"),
        "beard": Text("Beard", "ひげ"),
        "mark": Text("Detail", "特徴"),
    },
}
_EMBLEM = Text("Emblem", "アイコン")


def _row(face: Face, part: str, name: Text, game_id: str) -> Row:
    names = PARTS[part]
    if part == "garment" and game_id not in FANTASY:
        names = MODERN_GARMENTS | FANTASY_GARMENTS
    bare = face.model_copy(update={"emblem": "", "hat": "none" if part.startswith("hair") else face.hat})
    now = "" if face.emblem else getattr(face, part)
    tried = {key: bare.model_copy(update={part: key}) for key in names}
    return Row(part, name, [Choice(names[key], one, {"parts": {part: key}}, key == now) for key, one in tried.items()])


def _emblems(face: Face, game_id: str) -> Row:
    emblems = suited_first(EMBLEMS, game_id).items()
    choices = [Choice(one.name, Face(emblem=key), {"emblem": key}, key == face.emblem) for key, one in emblems]
    return Row("emblem", _EMBLEM, choices)


def maker(face: Face, command: Mapping[str, Any], upload: str, game_id: str, emblems_first: bool = False) -> Maker:
    """`upload` is an address with a query, whose `Upload` takes a "portrait" and reads it with `uploaded`."""
    pages = []
    if not face.picture():
        pages = [(title, [_row(face, *part, game_id) for part in parts.items()]) for title, parts in _PAGES.items()]
        pages.insert(0 if emblems_first else len(pages), (_EMBLEM, [_emblems(face, game_id)]))
    another = face_for(repr(face), game_id)
    parts = {part: getattr(another, part) for part in PARTS}
    return Maker(face, command, upload, list(EXPRESSIONS.items()), pages, {"parts": parts})
