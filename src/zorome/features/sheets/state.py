"""A sheet that waits at the door is writing. What was answered to it is play, so Undo asks the question again."""

from collections.abc import Iterator
from typing import Any, ClassVar

from pydantic import Field

from zorome import games
from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection
from zorome.features.sheets.visits import Visitor

State = GameState[Any]


class Arrival(Model):
    seat: str
    name: Text
    visitor: Visitor


# Oldest first. No earlier one is kept, since its player has the file.
ARRIVALS = Collection("arrivals", Arrival, keeps_versions=False)


class Answers(Part):
    key: ClassVar[str] = "arrivals"
    admitted: dict[str, bool] = Field(default_factory=dict)  # by arrival
    characters: dict[str, str] = Field(default_factory=dict)  # what each arrival that was let in became
    digests: dict[str, str] = Field(default_factory=dict)  # of the file that each character came from


def open_arrivals(state: State) -> dict[str, Arrival]:
    """Those that wait, and those that were declined until their player has seen it."""
    arrivals, admitted = state.writing[ARRIVALS], state.parts[Answers].admitted
    return {key: arrivals[key] for key in arrivals if not admitted.get(key) and arrivals[key].seat in state.seats}


def is_declined(state: State, key: str) -> bool:
    return state.parts[Answers].admitted.get(key) is False


def may_read(state: State, viewer: Viewer, arrival: Arrival) -> bool:
    """A host knows only what a player knows."""
    guide = games.load(state.game_id).guide
    return viewer.is_gm or viewer.seat == arrival.seat or bool(viewer.leads and guide and guide.open_sheets)


def is_here_already(state: State, seat: str, visitor: Visitor) -> bool:
    """Whether the seat has a living character that came from this very file."""
    digests, digest = state.parts[Answers].digests, visitor.digest
    return any(digests.get(one.id) == digest and not one.dead for one in state.characters_of(seat))


def pictures(state: State, viewer: Viewer) -> Iterator[str]:
    for arrival in open_arrivals(state).values():
        if (face := arrival.visitor.face) and may_read(state, viewer, arrival):
            yield from face.pictures.ids() if viewer.is_gm else [face.picture()]
