"""A seat's drafts are numbered, and none is cleared when it is used. Undoing its use therefore brings it back."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import Field

from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection


class Draft(Model):
    values: dict[str, Any] = Field(default_factory=dict)  # of the game's own `draft` model


class UsedDrafts(Part):
    key: ClassVar[str] = "drafts"
    used: dict[str, int] = Field(default_factory=dict)  # how many, by seat


def draft_key(state: GameState[Any], seat: str) -> str:
    return f"{seat}/{state.parts[UsedDrafts].used.get(seat, 0)}"


def _writer(state: GameState[Any], key: str) -> str:
    seat = key.partition("/")[0]
    return seat if key == draft_key(state, seat) else ""


# By "seat/number".
SEAT_DRAFTS: Collection[Draft] = Collection(
    "drafts",
    Draft,
    label=Text("Character draft", "キャラクターの下書き"),
    title=lambda state, key: Text.of(state.writing[SEAT_DRAFTS][key].values.get("name")),
    owner=_writer,
    home=lambda state, _, seat: draft_key(state, seat),
)


def draft_of(state: GameState[Any], seat: str) -> Mapping[str, Any]:
    draft = state.writing[SEAT_DRAFTS].get(draft_key(state, seat))
    return draft.values if draft else {}
