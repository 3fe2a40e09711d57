"""What an adventure says in the log."""

from typing import Any, Literal

from zorome.core.events import Event
from zorome.core.lines import Line, Note
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text

_HEADLINES = {
    "scene": Text("Scene: {title}", "シーン：{title}"),
    "outcome": Text("{title}", "{title}"),
    "handout": Text("Handout: {title}", "ハンドアウト：{title}"),
    "lesson": Text("How it works: {title}", "あそびかた：{title}"),
    "private": Text("For {title} alone", "{title}だけに"),
}


class Narrated(Event[Any]):
    type: Literal["narrated"] = "narrated"
    kind: Literal["scene", "outcome", "handout", "lesson", "private"]
    title: Text
    words: Text = BLANK
    hearer: str = ""  # the character whom private words are for

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line | None:
        if self.kind == "private" and not (viewer.is_gm or state.owns(viewer, self.hearer)):
            return None
        # The script's own panel shows the words, so the log keeps them folded.
        details = [Note(self.words)] if self.words else []
        return Line(_HEADLINES[self.kind], {"title": self.title}, details, private=bool(self.hearer), folded=True)


EVENTS = (Narrated,)
