"""The cast, and what is heard."""

from typing import Annotated

from zorome.core.faces import Face
from zorome.core.files import FileModel, OneOf
from zorome.core.model import Id, NameText, ProseText
from zorome.core.packs import Label
from zorome.core.speakers import Colour
from zorome.core.text import BLANK, Text
from zorome.features.adventure.script.marks import Asset

COLOUR_NAMES = {
    "teal": Text("Teal", "青緑"),
    "violet": Text("Violet", "紫"),
    "blue": Text("Blue", "青"),
    "plum": Text("Plum", "赤紫"),
    "green": Text("Green", "緑"),
    "rust": Text("Rust", "橙"),
    "slate": Text("Slate", "灰青"),
    "red": Text("Red", "赤"),
}
AMBIENCES = {
    "rain": Text("Rain", "雨"),
    "wind": Text("Wind", "風"),
    "fire": Text("Fire", "火"),
    "water": Text("Water", "水"),
    "drone": Text("A low drone", "低いうなり"),
}


class Sound(FileModel):
    ambience: Annotated[str, OneOf(AMBIENCES), Label("Ambience", "環境音")] = ""
    music: Annotated[Id, Asset("music"), Label("Music", "BGM")] = ""


class CastMember(FileModel):
    """A colour or a face that is left out follows from the name."""

    name: Annotated[NameText, Label("Name", "名前")]
    role: Annotated[ProseText, Label("Role", "肩書き")] = BLANK
    colour: Annotated[Colour | None, OneOf(COLOUR_NAMES), Label("Colour", "色")] = None
    face: Annotated[Face | None, Label("Face", "顔")] = None
