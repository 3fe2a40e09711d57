"""A check that has been asked for, as it waits to be rolled."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from pydantic import Field

from zorome.core.lines import Line
from zorome.core.model import Model
from zorome.core.play import Secrecy
from zorome.core.text import BLANK, Text


class Question(Model):
    """What is to be rolled. Each game adds its own numbers."""

    reason: Text = BLANK
    secrecy: Secrecy = "open"

    @abstractmethod
    def title(self, pack: Any) -> Text:
        """A few words, above the button that rolls it."""

    @abstractmethod
    def request(self, pack: Any) -> Line:
        """How a GM would ask for it. The headline has a place for {who}."""


Q = TypeVar("Q", bound=Question)


class AskedCheck(Model, Generic[Q]):
    id: str
    question: Q
    to_roll: list[str]  # never empty: with its last answer, a check leaves the queue
    answers: dict[str, bool] = Field(default_factory=dict)  # whether each passed
    keeps_answers: bool = False  # for an asker that will come back for them
