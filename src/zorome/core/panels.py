"""A panel is one live part of a screen: a view built from what a seat may know, and a template of the same name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from zorome.core.commands import Sender
from zorome.core.events import S
from zorome.core.forecast import Board, Forecast
from zorome.core.seats import ONLOOKER, Person, Viewer
from zorome.core.speakers import Spoken

T = TypeVar("T")
# What a panel can show beside the stored document.
EVERY_STEP = "log"
LAST_LINE = "last_line"  # see `ViewContext.last_line`
REDO = "redo"  # which steps are undone
THE_GAME = ("state", "pack", "play", "record.seats", "writing.faces")  # all that the games' own frames read


@dataclass(slots=True)
class ViewContext(Generic[S]):
    """One seat looking at one panel. `arg` comes from the browser, so it may name anything."""

    state: S
    viewer: Viewer
    people: Mapping[str, Person]
    draft: Mapping[str, Any]
    arg: str = ""
    built: dict[object, Any] = field(default_factory=dict)  # shared by the seats that look at one instant
    editing: str = ""  # in the editor, its adventure; at the table, blank for the one that is running

    def typed(self, default: int) -> int:
        """The number in the field that the panel's form names as `data-redraws`. It ends the argument, after a =."""
        number = re.search(r"=(-?\d{1,3})$", self.arg)
        return int(number[1]) if number else default

    def forecast(self, topic: str, foes: list[dict[str, Any]]) -> Forecast | None:
        """How a fight with an encounter's `foes` would go, where there is a simulator to ask."""
        return None

    def forecast_on(self, topic: str, board: Board) -> Forecast | None:
        """The same for a fight that is on no table. It is worked out again only for another `board`."""
        return None

    def picture_size(self, picture_id: str) -> tuple[int, int] | None:
        """In pixels, if the table has it."""
        return None

    def last_line(self) -> Spoken | None:
        """The latest line of the story that everyone heard, unless a scene has begun since. It is cheap to ask."""
        return None

    def common(self, build: Callable[[S, Viewer], T]) -> T:
        """A part that all but the GM see alike. It is built once for them all, and so as an onlooker would see it."""
        viewer = self.viewer if self.viewer.is_gm else ONLOOKER
        if (build, viewer) not in self.built:
            self.built[build, viewer] = build(self.state, viewer)
        part: T = self.built[build, viewer]
        return part


@dataclass(frozen=True)
class Panel(Generic[S]):
    """`view` returns dataclasses, tuples and Text, or raises `Refused`.

    A view is also served as JSON, so it holds nothing that the seat may not know. It is drawn again only when it
    differs from the last one, and once for all the seats whose views are equal.

    It is built again only after a step that changed something that it `shows`: REDO, or a path in the stored document
    such as "state", "record.seats", "play.stage" or "writing.handouts". By default it is built after every step, and
    if it shows nothing, only when it is opened. What changes within a path of `not_inside` does not count, though
    its coming and going does: ("state.fight",) suits a panel that asks only whether a fight is on.
    """

    view: Callable[[ViewContext[S]], object]
    reader: Sender = "spectator"
    shows: tuple[str, ...] = (EVERY_STEP,)
    not_inside: tuple[str, ...] = ()
