"""A check that has been asked for, as it waits to be rolled."""

from abc import abstractmethod
from typing import Any, Generic, Literal, TypeVar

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


Verdict = Literal["critical", "success", "failure", "bad_failure"]
PASSES = ("critical", "success")


def verdict(success: bool, critical: bool, bad: bool) -> Verdict:
    if success:
        return "critical" if critical else "success"
    return "bad_failure" if bad else "failure"


Q = TypeVar("Q", bound=Question)


class AskedCheck(Model, Generic[Q]):
    id: str
    question: Q
    to_roll: list[str]  # never empty: with its last answer, a check leaves the queue
    answers: dict[str, Verdict] = Field(default_factory=dict)
    keeps_answers: bool = False  # for an asker that will come back for them
    trap: dict[str, Any] | None = None  # the game's, which falls on whoever fails
