"""A handout's words are writing. Who has been given it is play."""

from typing import Any, ClassVar

from pydantic import Field

from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection


class Handout(Model):
    title: str
    words: str = ""
    picture: str = ""


WRITTEN = Collection("handouts", Handout, label=Text("Handout", "ハンドアウト"), most=100)


class Given(Part):
    key: ClassVar[str] = "handouts"
    to: dict[str, list[str]] = Field(default_factory=dict)  # the seats that have each; none for everyone


def readable(state: GameState[Any], viewer: Viewer) -> dict[str, Handout]:
    written, given = state.writing[WRITTEN], state.parts[Given].to
    has = {key for key, seats in given.items() if not seats or viewer.seat in seats}
    return {key: written[key] for key in written if viewer.is_gm or key in has}


def find(state: GameState[Any], viewer: Viewer, key: str) -> Handout:
    """There is one answer for a handout that is gone, made up or someone else's."""
    if (handout := readable(state, viewer).get(key)) is None:
        raise Refused(Text("There is no such handout.", "そのハンドアウトはありません。"))
    return handout


def pictures(state: GameState[Any], viewer: Viewer) -> list[str]:
    return [handout.picture for handout in readable(state, viewer).values()]
