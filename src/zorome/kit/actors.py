"""A character or a foe, apart from its numbers and wounds, which are each game's own."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from itertools import count
from string import ascii_uppercase
from typing import Self

from zorome.core.model import Model
from zorome.core.text import COMMA, Text


class Actor(Model):
    """Its owner is in the state's `owners`, its face in `core.figure_faces`, and its notes in `kit.pages`."""

    id: str
    name: Text
    letter: str = ""  # tells those of one name apart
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

    @property
    @abstractmethod
    def has_things(self) -> bool: ...

    @abstractmethod
    def leave_things_to(self, heir: Self) -> None:
        """All that it has, in hand or not, as far as the heir can carry it."""

    @abstractmethod
    def die(self) -> None: ...

    @abstractmethod
    def survive(self) -> None:
        """Have the worst wound that does not kill."""


def listed(actors: Iterable[Actor]) -> Text:
    return COMMA.join(actor.label for actor in actors)


def _letter(place: int) -> str:
    """A to Z, then AA, AB and on."""
    before, last = divmod(place, len(ascii_uppercase))
    return (_letter(before - 1) if before else "") + ascii_uppercase[last]


def free_letter(taken: Collection[str]) -> str:
    return next(letter for letter in map(_letter, count()) if letter not in taken)
