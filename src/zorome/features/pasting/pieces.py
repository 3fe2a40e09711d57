"""What a line of the text has been taken for."""

from dataclasses import dataclass, field
from typing import Literal

from zorome.core.text import BLANK, Text
from zorome.features.pasting.rows import SENTENCE_END, Row

SHORTEST_WRAP = 35

Telling = Literal["words", "speech", "note"]  # the kinds that the GM can change a line between
Kind = Literal[Telling, "title", "heading", "check", "foes", "reward", "trap", "clue", "exit"]


@dataclass(slots=True)
class Piece:
    row: Row
    kind: Kind
    text: str
    label: str = ""  # of a line that has one: who speaks, or might
    aside: str = ""  # a part of the line that is for the GM
    result: str = ""  # of the latest check or fight, if it belongs to one
    guess: Text = BLANK  # why it was taken so, where that may be wrong
    understood: Text = BLANK  # a check, foes or the like, as the game has them
    can_change: bool = False

    @property
    def opens_a_scene(self) -> bool:
        """Other headings only label the lines under them."""
        return self.kind == "heading" and self.can_change

    @property
    def is_cut(self) -> bool:
        """Whether it is a line that was wrapped in mid-sentence."""
        is_prose = self.kind in ("words", "speech", "note") and len(self.row.text) >= SHORTEST_WRAP
        return is_prose and not SENTENCE_END.search(self.row.text) and not self.row.text.endswith((":", "："))

    def give_up(self, why: Text) -> None:
        """What cannot be played is left for the GM to read."""
        self.kind, self.text, self.aside, self.guess = "note", self.row.text, "", why


@dataclass(slots=True)
class Section:
    """The pieces of one scene."""

    title: str = ""
    subtitle: str = ""
    pieces: list[Piece] = field(default_factory=list)

    @property
    def is_played(self) -> bool:
        return any(piece.kind not in ("title", "heading", "note") for piece in self.pieces)
