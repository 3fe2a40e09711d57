"""One request being worked out. Nothing is stored, or seen by anyone, until the table commits it."""

from collections.abc import Sequence
from typing import Any

from zorome.core.events import Event, Noted
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.features.chronicle.evenings import EveningEnded
from zorome.storage.entries import Body, Entry, Kind
from zorome.storage.journal import Change, Journal
from zorome.storage.patches import diff
from zorome.storage.record import Order, Record, Seat
from zorome.table.position import Position
from zorome.table.sources import Sources


class Transaction:
    def __init__(
        self, position: Position, journal: Journal, sources: Sources, viewer: Viewer, order: Order, receipt: str
    ) -> None:
        self.position = position
        self.journal = journal
        self.sources = sources
        self.viewer = viewer
        self.order = order
        self.receipt = receipt  # the first entry's id, by which a repeated request is known
        self.change = Change()
        self.played = False  # the game moved, so something may follow
        self.retold = False  # earlier lines of the log read differently now
        self._start = position
        self._record: Record | None = None

    @property
    def record(self) -> Record:
        """For reading."""
        return self._record or self._start.record

    def edit(self) -> Record:
        """The record, for changing."""
        if self._record is None:
            self._record = Record.model_validate(self._start.stored_record)
        return self._record

    def seat(self, seat_id: str) -> Seat:
        """Someone who is at the table, for changing."""
        if seat_id not in self.record.seated():
            raise Refused(Text("That person is not at this table.", "その人はこの卓にいません。"))
        return self.edit().seats[seat_id]

    def next_id(self) -> str:
        made = len(self.change.entries)
        return short_id(f"{self.receipt}/{made}") if made else self.receipt

    def add(self, kind: Kind, events: Sequence[Event[Any]] = (), after: Position | None = None, **body: Any) -> Entry:
        """Add an entry, which takes the game to the position `after`."""
        body.setdefault("seat", self.viewer.seat)
        stored = [event.model_dump(mode="json") for event in events]
        said = Body(version=FORMAT_VERSION, time=int(self.sources.clock()), events=stored, **body)
        entry = Entry(self.next_id(), kind, said, list(events))
        if after is not None:
            entry.forward = self.position.patch_to(after)
            entry.back = after.play_patch_to(self.position) if kind != "table" else []
            self.position = after
        self.change.entries.append(entry)
        return entry

    def note(self, headline: Text, audience: list[str] | None = None, **names: Text | str | int) -> Entry:
        filled = {key: Text.same(name) for key, name in names.items()}
        return self.add("table", [Noted(headline=headline, names=filled)], audience=audience)

    def apply_record(self) -> None:
        """Let the game see the seats as they now are."""
        if self._record is not None:
            self.position = self.position.with_record(self._record)

    @property
    def ends_an_evening(self) -> bool:
        return any(isinstance(event, EveningEnded) for entry in self.change.entries for event in entry.events or ())

    def finish(self) -> None:
        last = self.change.entries[-1] if self.change.entries else self.add("table")
        self.apply_record()
        last.forward = last.forward + diff(self._start.stored_record, self.position.stored_record, ("record",))
