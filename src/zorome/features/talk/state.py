"""What talk keeps beside the log."""

from collections.abc import Iterator
from typing import Any

from zorome.core.model import Model
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.writing import Collection


class Mark(Model):
    """Its key is all that it says."""


# The uploaded faces that stand in the log: "PICTURE" beside a line that all can read, or else "PICTURE/SEAT".
FACES_SEEN = Collection("faces_seen", Mark)


def pictures(state: GameState[Any], viewer: Viewer) -> Iterator[str]:
    """None for the table itself, so that a face that only the log shows gives way when its room is needed."""
    for key in state.writing[FACES_SEEN] if viewer.seat else ():
        picture, _, seat = key.partition("/")
        if seat in ("", viewer.seat):
            yield picture
