"""One step in a table's history."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from zorome.core.events import Event
from zorome.core.model import Model
from zorome.core.speakers import Speaker
from zorome.core.state import Modifier
from zorome.storage.patches import Patch
from zorome.storage.record import Draw, Order

# "play" is a step that a seat sent, and "follow" one that followed by itself. Only these two can be undone.
Kind = Literal["table", "play", "follow"]


class Body(Model):
    version: int = 1  # of the entry's patches; the rest has been upgraded by the time it is read
    time: int
    seat: str = ""
    events: list[Any] = Field(default_factory=list)
    audience: list[str] | None = None  # None: everyone
    order: Order | None = None
    seed: str = ""
    draws: list[Draw] = Field(default_factory=list)
    modifiers: dict[str, Modifier] = Field(default_factory=dict)  # version 1's, in place of a draw's own
    overruled: list[str] = Field(default_factory=list)  # the ids of the objections that it went past
    ahead_of: Order | None = None  # a follow-up that was waiting for real dice, or for a pause to end
    replaces: list[str] = Field(default_factory=list)  # of an amendment: the entries that it took the place of
    part_of: str = ""  # the amendment that made this step again
    actor: Speaker | None = None  # the figure that rolled first, as it was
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
