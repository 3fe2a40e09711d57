"""One step in a table's history."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from zorome.core.events import Event
from zorome.core.model import Model
from zorome.core.state import Modifier
from zorome.storage.patches import Patch
from zorome.table.record import Draw, Order

# "play" is a game command that a seat sent, and "follow" one that followed by itself. Only these two can be undone.
Kind = Literal["table", "play", "follow"]
THE_GM = "gm"  # in an audience: whoever is the GM when the log is read


class Body(Model):
    time: int
    seat: str = ""
    events: list[Any] = Field(default_factory=list)
    audience: list[str] | None = None  # None: everyone
    order: Order | None = None
    seed: str = ""
    draws: list[Draw] = Field(default_factory=list)
    modifiers: dict[str, Modifier] = Field(default_factory=dict)  # those that an amendment added
    showable: bool = False  # a secret roll, which the GM may show later


@dataclass(slots=True)
class Entry:
    id: str
    kind: Kind
    body: Body
    events: list[Event[Any]] | None = None  # the body's events, once they have been read
    forward: Patch = field(default_factory=list)
    back: Patch = field(default_factory=list)
    undone: bool = False
