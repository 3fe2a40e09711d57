"""One event as one reader may hear it. The log, its exports and the terminal all draw these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from zorome.core.text import BLANK, Text

Origin = Literal["T", "R", "H"]  # the text, a report, a house ruling
Tone = Literal["plain", "good", "great", "bad", "scratch", "light", "serious", "fatal", "dead", "magic"]


@dataclass(slots=True)
class Die:
    face: int
    sides: int
    special: bool = False  # drawn in gold


@dataclass(slots=True)
class Term:
    value: int | str
    label: Text
    origin: Origin | None = None  # where a number from the pack or a ruling comes from; for the GM


@dataclass(slots=True)
class Badge:
    text: Text
    tone: Tone = "plain"


@dataclass(slots=True)
class Sum:
    """A row of working, read from left to right. A str or Text between the terms is a sign: +, =, "vs"."""

    parts: Sequence[Die | Term | Text | str]
    badge: Badge | None = None
    caption: Text = BLANK  # whose row it is, when a line has several
    private: bool = False  # marks it as something that the players do not all see

    @property
    def steps(self) -> list[tuple[Text | str, Die | Term | None]]:
        """Each term with the sign before it, so that a line never breaks between the two."""
        steps: list[tuple[Text | str, Die | Term | None]] = []
        for part in self.parts:
            if not isinstance(part, Die | Term):
                steps.append((part, None))
            else:
                steps.append((steps.pop()[0] if steps and steps[-1][1] is None else "", part))
        return steps


@dataclass(slots=True)
class Note:
    text: Text
    private: bool = False


class Flash(NamedTuple):
    """What a board shows on someone for a moment, as a line is told."""

    kind: Literal["swing", "hit", "miss", "guard", "spell", "heal"]
    who: str


@dataclass(slots=True)
class Line:
    """`headline` is our own wording, with {places} for the `names`, which are shown in bold."""

    headline: Text
    names: Mapping[str, Text] = field(default_factory=dict)
    details: Sequence[Sum | Note] = ()
    rules: Sequence[str] = ()
    private: bool = False
    folded: bool = False  # the details open on a tap
    news_for: Sequence[str] = ()  # seats that are shown it at once, such as whoever is given something
    heading: bool = False  # it opens a scene, whose words are its details
    backdrop: str = ""  # a heading's picture, as the address that a seat's page would use
    flashes: Sequence[Flash] = ()

    @property
    def words(self) -> Text:
        return self.headline.format(**self.names)
