"""One SQLite file a table. It stores, and knows no rule."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.storage.entries import Body, Entry
from zorome.storage.patches import Document, apply
from zorome.storage.upgrades import Upgrader, version_of

APPLICATION_ID = 0x5A4F524F  # "ZORO"
SNAPSHOT_EVERY = 500
BOOKMARK_EVERY = 50

# An entry's standing. Undo moves it to UNDONE, redo moves it back, and a new game command abandons it.
STANDS, UNDONE, ABANDONED = 0, 1, 2

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, standing INTEGER NOT NULL,
    told INTEGER NOT NULL, body BLOB NOT NULL, forward BLOB NOT NULL, back BLOB NOT NULL
);
CREATE INDEX log ON entries (seq) WHERE told;
CREATE INDEX history ON entries (standing, seq) WHERE kind != 'table';
CREATE TABLE snapshot (one INTEGER PRIMARY KEY CHECK (one = 1), seq INTEGER NOT NULL, document BLOB NOT NULL);
CREATE TABLE links (name TEXT PRIMARY KEY, token TEXT NOT NULL);
CREATE TABLE pictures (id TEXT PRIMARY KEY, data BLOB NOT NULL);
"""
_LAST = 1 << 62


class StorageFailed(Refused):
    """The file could not be read or written."""


@dataclass
class Change:
    """What one request adds. It is stored whole or not at all."""

    entries: list[Entry] = field(default_factory=list)
    standings: dict[str, int] = field(default_factory=dict)
    clears_redo: bool = False
    links: dict[str, str | None] = field(default_factory=dict)
    pictures: dict[str, bytes | None] = field(default_factory=dict)


def damaged(path: Path) -> StorageFailed:
    reason = Text(
        "The table’s file, {file}, is damaged. It has been left as it is; restore it from a backup.",
        "卓のファイル {file} が壊れています。ファイルには手を加えていません。バックアップから復元してください。",
    )
    return StorageFailed(reason.format(file=path.name))


class Journal:
    """Not for two threads at once: whoever owns the table takes turns."""

    def __init__(self, path: Path, upgrader_of: Callable[[str], Upgrader], create: bool = False) -> None:
        """`upgrader_of` is given a game's id."""
        self.path = path
        self._upgrader_of = upgrader_of
        self._bookmarks: dict[int, Document] = {0: {}}  # past documents, so that each undo need not start afresh
        address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
        with self._writing():
            self._db = sqlite3.connect(address, uri=True, check_same_thread=False, isolation_level=None)
        try:
            if create:
                with self._writing():
                    self._db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {SCHEMA} COMMIT;")
            self._check()
        except Refused:
            self.close()
            raise

    def _check(self) -> None:
        if self._rows("PRAGMA application_id") != [(APPLICATION_ID,)]:
            raise damaged(self.path)
        self._version: int = self._rows("PRAGMA user_version")[0][0]
        if self._version > FORMAT_VERSION:
            newer = Text(
                "{file} was saved by a newer Zorome. Update Zorome to open it.",
                "{file} は新しいバージョンの Zorome で保存されています。開くには Zorome を更新してください。",
            )
            raise StorageFailed(newer.format(file=self.path.name))
        if self._rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise damaged(self.path)
        self._db.executescript("PRAGMA synchronous = FULL; PRAGMA cache_size = 32; PRAGMA shrink_memory;")
        self.length: int = self._rows("SELECT coalesce(max(seq), 0) FROM entries")[0][0]
        # Every command asks about these two, and would otherwise hold up all tables while it reads the file.
        self._ids = {entry_id for (entry_id,) in self._rows("SELECT id FROM entries")}
        self.has_redo = self._holds_undone()

    def _holds_undone(self) -> bool:
        return bool(self._rows(f"SELECT 1 FROM entries WHERE kind != 'table' AND standing = {UNDONE} LIMIT 1"))

    def close(self) -> None:
        self._db.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError:
            raise damaged(self.path) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            failed = Text(
                "That could not be saved, so it was not done. Is the disk full? ({error})",
                "保存できなかったため、実行していません。ディスクの空きを確認してください。（{error}）",
            )
            raise StorageFailed(failed.format(error=str(error))) from None

    def snapshot_due(self, change: Change) -> bool:
        return (self.length + len(change.entries)) // SNAPSHOT_EVERY > self.length // SNAPSHOT_EVERY

    def append(self, change: Change, snapshot: Document | None = None) -> None:
        """When this returns, the change is on the disk."""
        length = self.length + len(change.entries)
        statements = list(self._statements(change))
        if snapshot is not None:
            statements.append(("REPLACE INTO snapshot VALUES (1, ?, ?)", (length, to_json(snapshot))))
        if self._version < FORMAT_VERSION:
            # From here on an earlier release would misread the file.
            statements.append((f"PRAGMA user_version = {FORMAT_VERSION}", ()))
        with self._writing(), self._db as db:
            # Most changes are one statement, which is a transaction by itself and waits less for the interpreter.
            if len(statements) > 1:
                db.execute("BEGIN IMMEDIATE")
            for statement in statements:
                db.execute(*statement)
            has_redo = self._holds_undone() if change.standings else self.has_redo and not change.clears_redo
        self.length, self.has_redo, self._version = length, has_redo, FORMAT_VERSION
        self._ids.update(entry.id for entry in change.entries)

    def _statements(self, change: Change) -> Iterator[tuple[str, Sequence[object]]]:
        for entry in change.entries:
            body = entry.body.model_dump_json(exclude_defaults=True).encode()
            row = entry.id, entry.kind, bool(entry.body.events), body, to_json(entry.forward), to_json(entry.back)
            yield f"INSERT INTO entries VALUES (NULL, ?, ?, {STANDS}, ?, ?, ?, ?)", row
        for entry_id, standing in change.standings.items():
            yield "UPDATE entries SET standing = ? WHERE id = ?", (standing, entry_id)
        if change.clears_redo and (self.has_redo or change.standings):
            yield f"UPDATE entries SET standing = {ABANDONED} WHERE kind != 'table' AND standing = {UNDONE}", ()
        for name, token in change.links.items():
            yield "DELETE FROM links WHERE name = ?", (name,)
            if token:
                yield "INSERT INTO links VALUES (?, ?)", (name, token)
        for picture_id, data in change.pictures.items():
            yield "DELETE FROM pictures WHERE id = ?", (picture_id,)
            if data:
                yield "INSERT INTO pictures VALUES (?, ?)", (picture_id, data)

    def __contains__(self, entry_id: str) -> bool:
        return entry_id in self._ids

    @cached_property
    def upgrader(self) -> Upgrader:
        [(first,)] = self._rows("SELECT forward FROM entries WHERE seq = 1")
        return self._upgrader_of(apply({}, from_json(first))["record"]["game"])

    def _replayed(self, document: Document, since: int, through: int) -> Iterator[tuple[int, Document]]:
        query = "SELECT seq, body, forward FROM entries WHERE seq > ? AND seq <= ? ORDER BY seq"
        for seq, body, forward in self._rows(query, since, through):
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
        return dict(self._rows("SELECT name, token FROM links"))

    def picture(self, picture_id: str) -> bytes | None:
        return next((data for (data,) in self._rows("SELECT data FROM pictures WHERE id = ?", picture_id)), None)

    def picture_sizes(self) -> dict[str, int]:
        return dict(self._rows("SELECT id, length(data) FROM pictures"))

    def place_of(self, entry_id: str) -> int | None:
        return next((seq for (seq,) in self._rows("SELECT seq FROM entries WHERE id = ?", entry_id)), None)

    def log(self, before: int | None = None, asides: bool | None = None) -> Iterator[Entry]:
        """The entries that tell something, newest first and without their patches: all, the asides, or the rest."""
        query = (
            "SELECT seq, id, kind, standing, body FROM entries WHERE told AND seq < ?1 "
            "AND (?2 IS NULL OR ?2 = (instr(body, ?3) > 0)) ORDER BY seq DESC LIMIT 64"
        )
        while rows := self._rows(query, before or _LAST, asides, b'"channel":"aside"'):
            for _, entry_id, kind, standing, body in rows:
                yield Entry(entry_id, kind, self._body(body), undone=standing != STANDS)
            before = rows[-1][0]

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
