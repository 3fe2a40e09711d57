"""All that the layout and the drawing are told of a map. A player's is made of what they have seen, and no more."""

from typing import Literal, NamedTuple

from zorome.core.text import Text

Point = tuple[float, float]
STEP = 190  # from a place to its neighbour, in the drawing's units
Standing = Literal["been", "seen", "unseen"]


class Room(NamedTuple):
    key: str
    title: Text
    shape: str
    symbol: str
    standing: Standing
    at: Point | None = None  # in steps
    outline: tuple[Point, ...] = ()  # on a picture, in the drawing's units from `at`
    entered: bool = False  # it came onto the map together with its exits


class Link(NamedTuple):
    """`end` is blank if the way leads off into the unknown. `direction` is from `start`."""

    start: str
    end: str
    kind: str
    direction: str = ""
    secret: bool = False
    locked: bool = False
    one_way: bool = False
    walked: int = 0  # 1 for the first way that the party took, and so on
    unseen: bool = False

    def other_end(self, key: str) -> str:
        return self.end if key == self.start else self.start


class Plan(NamedTuple):
    rooms: tuple[Room, ...] = ()
    links: tuple[Link, ...] = ()
