"""What an adventure says in the log."""

from typing import Any, Literal

from zorome.art import addresses
from zorome.core.amounts import AmountRolled
from zorome.core.art import BACKDROPS
from zorome.core.events import Event
from zorome.core.lines import Line, Note
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text

_HEADLINES = {
    "scene": Text("{title}", "{title}"),
    "outcome": Text("{title}", "{title}"),
    "handout": Text("Handout: {title}", "ハンドアウト：{title}"),
    "clue": Text("Clue: {title}", "手がかり：{title}"),
    "lesson": Text("How it works: {title}", "あそびかた：{title}"),
    "private": Text("For {title} alone", "{title}だけに"),
}


class Narrated(Event[Any]):
    type: Literal["narrated"] = "narrated"
    kind: Literal["scene", "outcome", "handout", "clue", "lesson", "private"]
    title: Text
    words: Text = BLANK
    backdrop: str = ""  # a scene's, if it is a bundled one
    picture: str = ""  # or else its upload
    hearer: str = ""  # the character whom private words are for

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line | None:
        if self.kind == "private" and not (viewer.is_gm or state.owns(viewer, self.hearer)):
            return None
        details = [Note(self.words)] if self.words else []
        if self.kind == "scene":
            headline = _HEADLINES["scene"] if self.title else Text("A new scene", "場面転換")
            backdrop = addresses.backdrop(self.backdrop) if self.backdrop in BACKDROPS else ""
            upload = self.picture and f"pictures/{self.picture}"
            return Line(headline, {"title": self.title}, details, heading=True, backdrop=backdrop or upload)
        # The stage shows the words, so the log keeps them folded.
        return Line(_HEADLINES[self.kind], {"title": self.title}, details, private=bool(self.hearer), folded=True)

    @property
    def takes_the_stage(self) -> bool:
        return self.kind == "scene" or (self.kind == "outcome" and bool(self.words))


EVENTS = (Narrated, AmountRolled)
