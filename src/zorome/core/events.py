"""What happened. An event carries its own names, dice and numbers, so an old line needs no old state."""

from abc import abstractmethod
from typing import Any, Generic, Literal, Self, TypeVar

from pydantic import Field

from zorome.core.lines import Line
from zorome.core.model import Model
from zorome.core.seats import Viewer
from zorome.core.speakers import Voice
from zorome.core.state import GameState
from zorome.core.text import Text

S = TypeVar("S", bound=GameState[Any])


class Event(Model, Generic[S]):
    type: str

    @abstractmethod
    def tell(self, state: S, viewer: Viewer) -> Line | None:
        """The event as the viewer may hear it now. Of `state`, read only who may know what."""

    def voice(self, state: S, viewer: Viewer) -> Voice | None:
        """Whose face stands beside what `tell` gives."""
        return None

    @property
    def takes_the_stage(self) -> bool:
        """Whether it ends the showing of the line before it: a line of the story does, and so does a new scene."""
        return False

    def shown(self) -> Self:
        """As it is told once the GM has chosen to show everyone the roll."""
        return self


class Noted(Event[Any]):
    """A fact with no dice and no working."""

    type: Literal["noted"] = "noted"
    headline: Text
    names: dict[str, Text] = Field(default_factory=dict)
    rules: tuple[str, ...] = ()
    secret_of: str = ""  # only for those who know this figure's secrets
    gm_only: bool = False
    news_for: tuple[str, ...] = ()  # figures whose players are told of it wherever they are looking

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line | None:
        if (self.gm_only and not viewer.is_gm) or (self.secret_of and not state.knows(viewer, self.secret_of)):
            return None
        private = self.gm_only or (bool(self.secret_of) and self.secret_of not in state.revealed)
        seats = [state.owners[figure] for figure in self.news_for if figure in state.owners]
        return Line(self.headline, self.names, rules=self.rules, private=private, news_for=seats)
