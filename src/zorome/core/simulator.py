"""What a game gives the simulator."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol

from zorome.core.battles import Battle, StartingBoard
from zorome.core.commands import Command
from zorome.core.events import S
from zorome.core.files import Data
from zorome.core.retune import Retune
from zorome.core.text import Text


class Tactic(Protocol[S]):
    def choose(self, state: S, figure_id: str) -> Command[S] | None:
        """What this figure does now when nobody chooses for it, or None when the action is not theirs."""


class Simulator(ABC, Generic[S]):
    battle: Battle
    fates: Mapping[str, Text]  # how a hero can end, from best to worst, by the id that JSON gives it
    marks: Mapping[str, Text]  # what else can befall one
    rounds_word = Text("rounds", "ラウンド")
    retune: type[Retune[S]]

    @abstractmethod
    def lay_out(self, state: S) -> StartingBoard:
        """The fight as it stands; or, before one, the fight that the foes on the table would make."""

    @abstractmethod
    def seat_party(self, state: S, party: Sequence[Data], options: Data) -> None:
        """Put an encounter file's `party` and `options` on an empty table."""

    @abstractmethod
    def ready_party(self, state: S) -> list[dict[str, Any]]:
        """The ready characters, as entries of a `party`."""
