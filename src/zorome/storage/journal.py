"""One SQLite file a table. It stores, and knows no rule."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from sqlite3 import Connection as Database
from typing import IO, NamedTuple

from pydantic_core import from_json, to_json

from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.storage import sizes
from zorome.storage.archives import CHUNK
from zorome.storage.entries import Body, Entry
from zorome.storage.failures import DamagedFile, StorageFailed
from zorome.storage.patches import Document, apply
from zorome.storage.table_file import Connection, TableFile
from zorome.storage.upgrades import Upgrader, version_of

APPLICATION_ID = 0x5A4F524F  # "ZORO"
SNAPSHOT_EVERY = 500
BOOKMARK_EVERY = 50

# An entry's standing. Undo moves it to UNDONE, redo moves it back, and a new game command abandons it.
STANDS, UNDONE, ABANDONED = 0, 1, 2

_IS_ASIDE = """instr(body, CAST('"channel":"aside"' AS BLOB))"""
# Without it, every screen that opens would read the whole log of a table that seldom uses the asides.
_ASIDES = f"CREATE INDEX IF NOT EXISTS asides ON entries (seq) WHERE told AND {_IS_ASIDE}"
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, standing INTEGER NOT NULL,
    told INTEGER NOT NULL, body BLOB NOT NULL, forward BLOB NOT NULL, back BLOB NOT NULL
);
CREATE INDEX log ON entries (seq) WHERE told;
{_ASIDES};
CREATE INDEX history ON entries (standing, seq) WHERE kind != 'table';
CREATE TABLE snapshot (one INTEGER PRIMARY KEY CHECK (one = 1), seq INTEGER NOT NULL, document BLOB NOT NULL);
CREATE TABLE links (name TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL);
"""
_LAST = 1 << 62
PROOF = "/proof"  # after a seat's id, the name of a row among the links that is no link


class Incoming(NamedTuple):
    """An asset that is copied a little at a time."""

    file: IO[bytes]
    size: int


@dataclass
class Change:
    """What one request adds. It is stored whole or not at all."""

    entries: list[Entry] = field(default_factory=list)
    standings: dict[str, int] = field(default_factory=dict)
    clears_redo: bool = False
    links: dict[str, str | None] = field(default_factory=dict)
    pictures: dict[str, bytes | Incoming | None] = field(default_factory=dict)  # and assets of any other kind


def _row(entry: Entry) -> tuple[str, str, bool, bytes, bytes, bytes]:
    data = entry.body.model_dump_json(exclude_defaults=True).encode(), to_json(entry.forward), to_json(entry.back)
    if sum(map(len, data)) > sizes.STEP_LIMIT:
        raise sizes.over(sizes.ONE_STEP, sizes.STEP_LIMIT)
    return entry.id, entry.kind, bool(entry.body.events), *data


def _store_asset(db: Database, asset_id: str, data: bytes | Incoming) -> None:
    file, size = (BytesIO(data), len(data)) if isinstance(data, bytes) else data
    row = db.execute("INSERT INTO pictures VALUES (?, zeroblob(?))", (asset_id, size)).lastrowid
    with db.blobopen("pictures", "data", row or 0) as blob:
        copyfileobj(file, blob, CHUNK)


class Journal:
    """Not for two threads at once: whoever owns the table takes turns."""

    def __init__(self, path: Path, upgrader_of: Callable[[str], Upgrader], create: bool = False) -> None:
        """`upgrader_of` is given a game's id."""
        self.file = TableFile(path, SCHEMA if create else "")
        self._read_through(self.file, upgrader_of)
        try:
            self._check()
        except StorageFailed:
            self.close()
            raise

    def _read_through(self, connection: Connection, upgrader_of: Callable[[str], Upgrader]) -> None:
        self.path, self._connection, self._rows = connection.path, connection, connection.rows
        self._upgrader_of = upgrader_of
        self._bookmarks: dict[int, Document] = {0: {}}  # past documents, so that each undo need not start afresh

    def _check(self) -> None:
        if self._rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise DamagedFile(self.path)
        self._version: int = self._rows("PRAGMA user_version")[0][0]
        if self._version > FORMAT_VERSION:
            newer = Text(
                "{file} was saved by a newer Zorome. Update Zorome to open it.",
                "{file} は新しいバージョンの Zorome で保存されています。開くには Zorome を更新してください。",
            )
            raise StorageFailed(newer.format(file=self.path.name))
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise DamagedFile(self.path)
        self._rows("PRAGMA shrink_memory")
        self.length: int = self._rows("SELECT coalesce(max(seq), 0) FROM entries")[0][0]
        # Every command asks about these two, and would otherwise hold up all tables while it reads the file.
        self._ids = {entry_id for (entry_id,) in self._connection.each("SELECT id FROM entries")}
        self.has_redo = self._holds_undone()
        self._gauge = sizes.DocumentGauge()

    def _holds_undone(self) -> bool:
        return bool(self._rows(f"SELECT 1 FROM entries WHERE kind != 'table' AND standing = {UNDONE} LIMIT 1"))

    def close(self) -> None:
        self._connection.close()

    def append(self, change: Change, document: Callable[[], Document] | None = None, snapshot: bool = False) -> None:
        """When this returns, the change is on the disk. `document` gives the table as it will then stand."""
        length, rows = self.length + len(change.entries), [_row(entry) for entry in change.entries]
        statements = [(f"INSERT INTO entries VALUES (NULL, ?, ?, {STANDS}, ?, ?, ?, ?)", row) for row in rows]
        rest = list(self._statements(change))
        if document:
            self._gauge.add(sum(len(forward) for *_, forward, _ in rows), document)
            if snapshot or length // SNAPSHOT_EVERY > self.length // SNAPSHOT_EVERY:
                rest.append(("REPLACE INTO snapshot VALUES (1, ?, ?)", (length, to_json(document()))))
        if self._version < FORMAT_VERSION:
            # From here on an earlier release would misread the file.
            rest += [(f"PRAGMA user_version = {FORMAT_VERSION}", ()), (_ASIDES, ())]
        with self.file.writing() as db:
            # Most changes are one statement, which is a transaction by itself and waits less for the interpreter.
            if rest or len(statements) > 1:
                db.execute("BEGIN IMMEDIATE")
            for statement in (*statements, *rest):
                db.execute(*statement)
            for asset_id, data in change.pictures.items():
                if data:
                    _store_asset(db, asset_id, data)
            has_redo = self._holds_undone() if change.standings else self.has_redo and not change.clears_redo
        self.length, self.has_redo, self._version = length, has_redo, FORMAT_VERSION
        self._ids.update(entry.id for entry in change.entries)

    def _statements(self, change: Change) -> Iterator[tuple[str, Sequence[object]]]:
        for entry_id, standing in change.standings.items():
            yield "UPDATE entries SET standing = ? WHERE id = ?", (standing, entry_id)
        if change.clears_redo and (self.has_redo or change.standings):
            yield f"UPDATE entries SET standing = {ABANDONED} WHERE kind != 'table' AND standing = {UNDONE}", ()
        for name, token in change.links.items():
            yield "DELETE FROM links WHERE name = ?", (name,)
            if token:
                yield "INSERT INTO links VALUES (?, ?)", (name, token)
        for asset_id in change.pictures:
            yield "DELETE FROM pictures WHERE id = ?", (asset_id,)

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._ids

    @cached_property
    def upgrader(self) -> Upgrader:
        [(first,)] = self._rows("SELECT forward FROM entries WHERE seq = 1")
        return self._upgrader_of(apply({}, from_json(first))["record"]["game"])

    def _replayed(self, document: Document, since: int, through: int) -> Iterator[tuple[int, Document]]:
        query = "SELECT seq, body, forward FROM entries WHERE seq > ? AND seq <= ? ORDER BY seq"
        for seq, body, forward in self._connection.each(query, since, through):
            if document and version_of(document) < FORMAT_VERSION:
                document = self.upgrader.document(document, version_of(from_json(body)))
            document = apply(document, from_json(forward))
            yield seq, document

    def document(self) -> Document:
        """The table as it stands, in today's version: the snapshot, if there is one, and every change since."""
        since, stored = next(iter(self._rows("SELECT seq, document FROM snapshot")), (0, "{}"))
        document: Document = from_json(stored)
        for _, later in self._replayed(document, since, _LAST):
            document = later
        return document if version_of(document) == FORMAT_VERSION else self.upgrader.document(document)

    def document_at(self, place: int) -> Document:
        """The table as it stood after the entry at that place, in the version of that time."""
        since = max(seq for seq in self._bookmarks if seq <= place)
        document = self._bookmarks[since]
        for seq, document in self._replayed(self._bookmarks[since], since, place):
            if seq % BOOKMARK_EVERY == 0:
                self._bookmarks[seq] = document
        return document

    def _body(self, stored: bytes) -> Body:
        body = from_json(stored)
        return Body.model_validate(body if version_of(body) == FORMAT_VERSION else self.upgrader.body(body))

    def links(self) -> Mapping[str, str]:
        return dict(self._rows("SELECT name, token FROM links WHERE name NOT LIKE ?", f"%{PROOF}"))

    def proof(self, seat: str) -> str:
        return next((proof for (proof,) in self._rows("SELECT token FROM links WHERE name = ?", seat + PROOF)), "")

    def asset(self, asset_id: str, start: int = 0) -> Generator[bytes, None, None]:
        """A little at a time, from that byte on."""
        for (row,) in self._rows("SELECT rowid FROM pictures WHERE id = ?", asset_id):
            with (
                self._connection.reading(),
                self._connection.db.blobopen("pictures", "data", row, readonly=True) as blob,
            ):
                blob.seek(start)
                yield from iter(partial(blob.read, CHUNK), b"")

    def picture(self, picture_id: str) -> bytes | None:
        """Never an asset of another kind, whose id has an ending: a player can name any id as their own face."""
        return None if "." in picture_id else b"".join(self.asset(picture_id)) or None

    def picture_sizes(self) -> dict[str, int]:
        return dict(self._rows("SELECT id, length(data) FROM pictures"))

    def place_of(self, entry_id: str) -> int | None:
        return next((seq for (seq,) in self._rows("SELECT seq FROM entries WHERE id = ?", entry_id)), None)

    def log(
        self, before: int | None = None, asides: bool | None = None, skips: Callable[[str], bool] | None = None
    ) -> Iterator[Entry]:
        """The entries that tell something, newest first and without their patches: all, the asides, or the rest.

        One whose id `skips` picks out is not read.
        """
        which = {None: "", True: f"AND {_IS_ASIDE}", False: f"AND NOT {_IS_ASIDE}"}[asides]
        query = (
            f"SELECT seq, id, kind, standing, body FROM entries WHERE told {which} AND seq < ? "
            "ORDER BY seq DESC LIMIT 64"
        )
        while rows := self._rows(query, before or _LAST):
            for _, entry_id, kind, standing, body in rows:
                if not (skips and skips(entry_id)):
                    yield Entry(entry_id, kind, self._body(body), undone=standing != STANDS)
            before = rows[-1][0]

    def telling(self, event_type: str) -> list[str]:
        """The ids of the standing entries with an event of that type, oldest first."""
        query = f"SELECT id FROM entries WHERE told AND standing = {STANDS} AND instr(body, ?) ORDER BY seq"
        return [entry_id for (entry_id,) in self._rows(query, f'"type":"{event_type}"'.encode())]

    def entry(self, entry_id: str) -> Entry | None:
        """Without its patches."""
        rows = self._rows("SELECT kind, standing, body FROM entries WHERE id = ?", entry_id)
        return next((Entry(entry_id, k, self._body(b), undone=s != STANDS) for k, s, b in rows), None)

    def walk(self, standing: int) -> Iterator[Entry]:
        """Game entries in the order that undo or redo reaches them: the newest that stand, or the oldest undone."""
        beyond, order, last = ("<", "DESC", _LAST) if standing == STANDS else (">", "ASC", 0)
        query = (
            "SELECT seq, id, kind, body, forward, back FROM entries WHERE kind != 'table' AND standing = ? "
            f"AND seq {beyond} ? ORDER BY seq {order} LIMIT 16"
        )
        while rows := self._rows(query, standing, last):
            for _, entry_id, kind, body, forward, back in rows:
                yield Entry(entry_id, kind, self._body(body), None, from_json(forward), from_json(back))
            last = rows[-1][0]

    def steps_since(self, entry_id: str) -> int:
        """How many standing game entries there are from this one on, or 0 if it is not one of them."""
        standing = f"FROM entries WHERE kind != 'table' AND standing = {STANDS}"
        query = f"SELECT count(*) {standing} AND seq >= (SELECT seq {standing} AND id = ?)"
        count: int = self._rows(query, entry_id)[0][0]
        return count


class FrozenJournal(Journal):
    """For reading, on a second connection. Its one long read neither sees later writes nor holds them up."""

    def __init__(self, live: Journal) -> None:
        self.file = live.file
        self._read_through(Connection(live.path), live._upgrader_of)
        self.file.readers.add(self._connection)
        try:
            self._rows("BEGIN")
            self.length = self._rows("SELECT coalesce(max(seq), 0) FROM entries")[0][0]
        except StorageFailed:
            self.close()
            raise

    def close(self) -> None:
        super().close()
        self.file.readers.discard(self._connection)

    def size(self) -> int:
        size: int = self._rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]
        return size

    def as_stored(self) -> Iterator[tuple[str, str, int, bytes, bytes, bytes]]:
        """Each entry's id, kind and standing, and its body and patches as JSON, oldest first."""
        return self._connection.each("SELECT id, kind, standing, body, forward, back FROM entries ORDER BY seq")
