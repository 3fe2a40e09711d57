"""Whoever a line is said as: a character, a member of the cast, a foe, the narration, or a seat's own self."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import blake2s
from typing import Literal, get_args

from zorome.core.faces import Expression, Face
from zorome.core.model import Model
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text

# The class `who-COLOUR` gives `--who` as a ground under white letters, and `--who-ink` as letters on the page.
Colour = Literal["teal", "violet", "blue", "plum", "green", "rust", "slate", "red"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
_SALT = 34  # one with which no two of a game's ready characters share a colour

Channel = Literal["story", "aside"]


def colour_of(name: Text) -> Colour:
    return COLOURS[blake2s(f"{_SALT}{name.en}".encode()).digest()[0] % len(COLOURS)]


class Speaker(Model):
    id: str
    name: Text
    kind: Literal["self", "character", "cast", "foe", "narration"] = "cast"
    colour: Colour = "slate"
    face: Face | None = None
    about: Text = BLANK  # a few public words beside the name, such as "the innkeeper's daughter"
    hidden: bool = False  # all but the GM hear `UNNAMED`

    def showing(self, expression: Expression) -> "Speaker":
        """To keep in the log, where the uploads for their other expressions have no business."""
        return self.model_copy(update={"face": self.face.showing(expression)}) if self.face else self

    def hides_numbers(self, revealed: Collection[str]) -> bool:
        return self.kind == "foe" and (self.hidden or self.id not in revealed)

    def known_to(self, viewer: Viewer) -> "Speaker":
        return UNNAMED if self.hidden and not viewer.is_gm else self


NARRATION = Speaker(id="narrator", name=Text("Narration", "語り"), kind="narration")
UNNAMED = Speaker(id="", name=Text("???", "？？？"), face=Face(emblem="unknown"))


@dataclass(slots=True)
class Voice:
    """Who is behind a line of the log, as one reader may know it."""

    speaker: Speaker
    expression: Expression = "calm"
    words: Text = BLANK  # what was said, as typed; blank for a roll or a deed
    player: str = ""  # the name of the seat that plays a character
    to: tuple[str, ...] = ()  # the names of a whisper's listeners


@dataclass(slots=True)
class Spoken:
    id: str  # of its card in the log
    voice: Voice
