"""Which event of the log the stage is showing, kept in memory since every screen asks after every step."""

from collections.abc import Iterable
from typing import Any

from zorome.core.events import Event
from zorome.features.talk.events import Reworded
from zorome.storage.entries import Entry
from zorome.storage.journal import Journal
from zorome.table.hearing import as_it_stands
from zorome.table.position import Position
from zorome.table.transaction import Transaction

Found = tuple[str, Event[Any]] | None  # the id of an entry, and one of its events


def _among(position: Position, newest_first: Iterable[Entry]) -> Found:
    heard = (entry for entry in newest_first if entry.body.audience is None and not entry.undone)
    events = ((entry.id, event) for entry in heard for event in as_it_stands(position, entry)[::-1])
    return next((found for found in events if found[1].takes_the_stage), None)


class LastLine:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._found: Found = None
        self._known = False

    def get(self, position: Position) -> Found:
        if not self._known:
            self._found, self._known = _among(position, self._journal.log(asides=False)), True
        return self._found

    def follow(self, tx: Transaction) -> None:
        """The log is searched again only if the line is undone or edited, or another is redone."""
        standings, shown = tx.change.standings, self._found[0] if self._found else ""
        events = (event for entry in tx.change.entries for event in entry.events or ())
        changed = shown in standings or any(isinstance(event, Reworded) for event in events)
        if changed or _among(tx.position, filter(None, map(self._journal.entry, standings))):
            self._known = False
        else:
            self._found = _among(tx.position, tx.change.entries[::-1]) or self._found
