"""The log as one seat may read it now."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from zorome.core.lines import Line
from zorome.core.seats import Viewer
from zorome.core.speakers import Spoken
from zorome.storage.entries import Entry
from zorome.table import step_names
from zorome.table.table import Table

PAGE = 30


@dataclass(slots=True)
class Card:
    """What one entry tells one reader."""

    id: str
    time: int
    lines: Sequence[Line]
    speech: bool  # chat, rather than something that happened
    secret: bool
    entered: bool  # with real dice
    undone: bool
    can_show: bool
    can_amend: bool
    can_undo: bool

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for line in self.lines for rule in line.rules))

    @property
    def has_details(self) -> bool:
        return any(line.details for line in self.lines)


def lines_of(table: Table, viewer: Viewer, entry: Entry) -> list[Line]:
    return step_names.lines_of(table.position, viewer, entry)


def card_of(table: Table, viewer: Viewer, entry: Entry) -> Card | None:
    if not (lines := lines_of(table, viewer, entry)):
        return None
    body = entry.body
    secret = body.audience is not None and entry.id not in table.record.shown
    mends = viewer.is_gm and not entry.undone
    return Card(
        id=entry.id,
        time=body.time,
        lines=lines,
        speech=body.events[0]["type"] == "said",
        secret=secret,
        entered=any(draw.entered for draw in body.draws),
        undone=entry.undone,
        can_show=mends and secret and body.showable,
        can_amend=mends and entry.kind != "table" and bool(body.draws),
        can_undo=viewer.leads and entry.kind == "play" and not entry.undone,
    )


def cards(table: Table, viewer: Viewer, before: str = "") -> Iterator[Card]:
    """Newest first. What the viewer may not read leaves no trace, not even in the length of a page."""
    for entry in table.journal.log(table.journal.place_of(before) if before else None):
        if card := card_of(table, viewer, entry):
            yield card


def find(table: Table, viewer: Viewer, entry_id: str) -> Card | None:
    entry = table.journal.entry(entry_id)
    return card_of(table, viewer, entry) if entry else None


def page(table: Table, viewer: Viewer, before: str = "") -> list[Card]:
    """Oldest first."""
    return list(islice(cards(table, viewer, before), PAGE))[::-1]


def last_line(table: Table, viewer: Viewer) -> Spoken | None:
    found = table.last_line.get()
    voice = found and found[1].voice(table.state, viewer)
    return Spoken(found[0], voice) if found and voice else None


def knowledge(table: Table, viewer: Viewer) -> Hashable:
    """While this stays the same, so does what the viewer reads in old lines."""
    if viewer.is_gm:
        return tuple(table.state.revealed)
    return (*table.state.revealed, None, *(key for key, seat in table.state.owners.items() if seat == viewer.seat))
