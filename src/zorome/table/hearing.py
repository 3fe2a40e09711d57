"""What one seat hears of an entry."""

from typing import Any

from zorome.core.events import Event
from zorome.core.lines import Line
from zorome.core.seats import THE_GM, Viewer
from zorome.features.talk.events import Said
from zorome.storage.entries import Entry
from zorome.table.catalogue import events_of
from zorome.table.position import Position


def may_hear(position: Position, viewer: Viewer, entry: Entry) -> bool:
    audience = entry.body.audience
    allowed = audience is None or viewer.seat in audience or (viewer.is_gm and THE_GM in audience)
    return allowed or entry.id in position.record.shown


def as_it_stands(position: Position, entry: Entry) -> list[Event[Any]]:
    """Its events, after any editing. A line that was removed has none."""
    events, words = events_of(position.game, entry), position.record.reworded.get(entry.id)
    if words is None:
        return events
    return [event.model_copy(update={"words": words}) for event in events if words and isinstance(event, Said)]


def heard(position: Position, viewer: Viewer, entry: Entry) -> list[tuple[Event[Any], Line]]:
    events = as_it_stands(position, entry) if may_hear(position, viewer, entry) else []
    return [(event, line) for event in events if (line := event.tell(position.state, viewer)) is not None]


def lines_of(position: Position, viewer: Viewer, entry: Entry) -> list[Line]:
    return [line for _, line in heard(position, viewer, entry)]


def is_own_line(viewer: Viewer, entry: Entry) -> bool:
    """Typed talk. A roll stands as it fell, and a scripted line is play, which Undo takes back."""
    kinds = [event["type"] for event in entry.body.events]
    return entry.body.seat == viewer.seat and entry.kind == "table" and kinds == ["said"]
