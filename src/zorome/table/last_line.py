"""Which event of the log the stage is showing, kept in memory since every screen asks after every step."""

from collections.abc import Iterable
from typing import Any

from zorome.core.events import Event
from zorome.core.game import Game
from zorome.storage.entries import Entry
from zorome.storage.journal import Journal
from zorome.table.catalogue import events_of
from zorome.table.transaction import Transaction

Found = tuple[str, Event[Any]] | None  # the id of an entry, and one of its events


class LastLine:
    def __init__(self, journal: Journal, game: Game[Any]) -> None:
        self._journal, self._game = journal, game
        self._found: Found = None
        self._known = False

    def get(self) -> Found:
        if not self._known:
            self._found, self._known = self._among(self._journal.log()), True
        return self._found

    def follow(self, tx: Transaction) -> None:
        standings = tx.change.standings
        # Only if a line is undone or redone is the log searched again.
        if (self._found and self._found[0] in standings) or self._among(
            filter(None, map(self._journal.entry, standings))
        ):
            self._known = False
        else:
            self._found = self._among(tx.change.entries[::-1]) or self._found

    def _among(self, newest_first: Iterable[Entry]) -> Found:
        heard = (entry for entry in newest_first if entry.body.audience is None and not entry.undone)
        events = ((entry.id, event) for entry in heard for event in events_of(self._game, entry)[::-1])
        return next((found for found in events if found[1].takes_the_stage), None)
