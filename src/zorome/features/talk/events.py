"""What is said in the log."""

from typing import Any, Literal

from pydantic import Field

from zorome.core.events import Event
from zorome.core.faces import Expression
from zorome.core.lines import Line, Note
from zorome.core.seats import Viewer
from zorome.core.speakers import UNNAMED, Channel, Speaker, Voice, colour_of
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text


class Said(Event[Any]):
    """A line. Tell it with `speaking.speak`, which also lets its hearers fetch the speaker's picture."""

    type: Literal["said"] = "said"
    who: str = ""  # the name of the seat that typed it
    words: Text | str
    to: list[str] = Field(default_factory=list)
    speaker: Speaker | None = None  # as it was then; with none, the seat spoke as itself
    expression: Expression = "calm"
    channel: Channel = "story"

    def voice(self, state: GameState[Any], viewer: Viewer) -> Voice:
        words, to, name = Text.same(self.words), tuple(self.to), Text.same(self.who)
        speaker = self.speaker or Speaker(id="", name=name, kind="self", colour=colour_of(name))
        if speaker.known_to(viewer) is UNNAMED:
            return Voice(UNNAMED, words=words, to=to)
        return Voice(speaker, self.expression, words, self.who if speaker.kind == "character" else "", to)

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line:
        voice = self.voice(state, viewer)
        headline = Text("{who} whispers to {to}", "{who}から{to}へのささやき") if self.to else Text.same("{who}")
        return Line(headline, {"who": voice.speaker.name, "to": COMMA.join(self.to)}, [Note(voice.words)])

    @property
    def takes_the_stage(self) -> bool:
        return self.channel == "story"


class Reworded(Event[Any]):
    """A line was edited or removed. It has no card of its own: those who can read the line are sent it again."""

    type: Literal["reworded"] = "reworded"
    entry: str

    def tell(self, state: GameState[Any], viewer: Viewer) -> None:
        return None
