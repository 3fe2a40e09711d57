"""What the server and its forecaster say to each other."""

from typing import Any

from zorome.core.model import Model
from zorome.core.text import BLANK, Text
from zorome.simulation.outlook import Difficulty, Outlook


class Question(Model):
    game: str
    state: dict[str, Any]
    pack: str | None  # None: as in the last question about this game
    foes: list[dict[str, Any]] = []  # a saved encounter, to be brought on first
    wanted: Difficulty | None = None  # asks for a change that reaches it


class Answer(Model):
    outlook: Outlook | None = None
    change: dict[str, Any] | None = None  # a command
    words: Text = BLANK  # the change, or why there is no outlook
