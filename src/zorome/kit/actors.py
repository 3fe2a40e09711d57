"""A character or a foe, apart from its numbers and wounds, which are each game's own."""

from abc import abstractmethod
from collections.abc import Iterable

from zorome.core.model import Model
from zorome.core.text import COMMA, Text


class Actor(Model):
    """Its owner is in the state's `owners`, its face in `core.figure_faces`, and its notes in `kit.pages`."""

    id: str
    name: Text
    letter: str = ""  # tells foes of one name apart
    is_foe: bool = False
    hidden: bool = False
    at_deaths_door: bool = False  # dead by the rules, but whoever leads the table has the last word

    @property
    def label(self) -> Text:
        return Text(f"{self.name.en} {self.letter}", self.name.ja + self.letter) if self.letter else self.name

    @property
    @abstractmethod
    def is_dead(self) -> bool:
        """For good: not while it is at death's door."""

    @abstractmethod
    def die(self) -> None: ...

    @abstractmethod
    def survive(self) -> None:
        """Have the worst wound that does not kill."""


def listed(actors: Iterable[Actor]) -> Text:
    return COMMA.join(actor.label for actor in actors)
