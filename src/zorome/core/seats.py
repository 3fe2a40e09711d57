"""Who is asking."""

from typing import Literal, NamedTuple

from zorome.core.text import Text

Role = Literal["gm", "host", "player", "spectator"]


class Viewer(NamedTuple):
    """A seat, as the rules see it. A host runs a table that has no GM, and knows only what a player knows."""

    seat: str
    role: Role
    # The seats that are away, for which a host may answer.
    stands_in_for: frozenset[str] = frozenset()
    # A host whom the others chose when theirs had gone. Nobody's link or character is theirs to take.
    caretaker: bool = False

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    @property
    def leads(self) -> bool:
        return self.role in ("gm", "host")


THE_GM = "gm"  # among the seats that hear something: whoever is the GM when the log is read
# The sender of whatever the table does by itself.
REFEREE = Viewer("", "gm")
# Someone who knows only what everyone does.
ONLOOKER = Viewer("onlooker", "spectator")


class Member(NamedTuple):
    """Whoever has a seat."""

    name: str
    role: Role
    talks: bool = True  # a spectator does only where the table allows it


class Person(NamedTuple):
    seat: str
    name: str
    role: Role
    present: bool


# What the seat that opens a table is called until it gives a name.
GM_NAME, HOST_NAME = "GM", Text("Host", "ホスト")
