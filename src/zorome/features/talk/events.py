"""What is said in the log."""

from typing import Any, Literal

from pydantic import Field

from zorome.core.events import Event
from zorome.core.lines import Line, Note
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text


class Said(Event[Any]):
    type: Literal["said"] = "said"
    who: str
    words: str
    to: list[str] = Field(default_factory=list)

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line:
        headline = Text("{who} whispers to {to}", "{who}から{to}へのささやき") if self.to else Text.same("{who}")
        return Line(headline, {"who": Text.same(self.who), "to": COMMA.join(self.to)}, [Note(Text.same(self.words))])
