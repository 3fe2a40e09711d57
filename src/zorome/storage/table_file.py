"""A table's SQLite file, and keeping it whole.

A change goes first to the write-ahead log, `ID.zorome-wal`, and `catch_up` carries it into the file itself. SQLite
trusts that nothing else touches the two. People copy, replace and delete them, so this module checks.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from zorome.core.text import Text
from zorome.storage.failures import DamagedFile, code_of, is_damage, unreadable, unsaved
from zorome.storage.sizes import TABLE_LIMIT, over

PAGE = 4096
LONGEST_LOG = 4_000_000
SETTINGS = f"""
PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = 32;
PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {LONGEST_LOG // 4};
"""
_AS_WRITTEN = "mode=ro&immutable=1"  # the file without its log


class _Mark(NamedTuple):
    inode: int
    size: int
    changed: int


_MISSING = _Mark(-1, 0, 0)


def _mark(path: Path) -> _Mark:
    try:
        found = path.stat()
    except OSError:
        return _MISSING
    return _Mark(found.st_ino, found.st_size, found.st_mtime_ns)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def _connect(path: Path, how: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, check_same_thread=False, isolation_level=None)
    try:
        db.executescript(SETTINGS)
    except sqlite3.Error:
        db.close()
        raise
    return db


def _if_sound(path: Path, how: str, query: str, *values: object) -> list[Any] | None:
    try:
        with closing(_connect(path, how)) as db:
            sound = db.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            return db.execute(query, values).fetchall() if sound else None
    except sqlite3.Error as error:
        if is_damage(error):
            return None
        raise


def _set_aside_a_foreign_log(path: Path) -> None:
    """A log that a kill left belongs to the file only if the two make a sound table that goes on from the file's."""
    last = _if_sound(path, _AS_WRITTEN, "SELECT seq, id FROM entries ORDER BY seq DESC LIMIT 1")
    query = "SELECT seq, id FROM entries WHERE seq = ?"
    together = _if_sound(path, "mode=ro", query, last[0][0] if last else 0)
    if last and together != last:
        beside(path, "-wal").replace(beside(path, ".stale-wal"))
        beside(path, "-shm").unlink(missing_ok=True)
    elif together is None:
        raise DamagedFile(path)


class Connection:
    """On a full disk or in a read-only folder it can still read."""

    def __init__(self, path: Path, create: bool = False) -> None:
        self.path, self._log = path, beside(path, "-wal")
        self.obstacle: sqlite3.Error | None = None  # to writing
        try:
            self.db = _connect(path, "mode=rwc" if create else "mode=rw")
        except sqlite3.Error as error:
            if create or is_damage(error) or _mark(self._log).size:
                raise (unsaved(error) if create else unreadable(path, error)) from None
            with self.reading():
                self.db, self.obstacle = _connect(path, _AS_WRITTEN), error

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise unreadable(self.path, error) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self.db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise unreadable(self.path, error) from None

    def each(self, query: str, *values: object) -> Iterator[Any]:
        """One row in memory at a time."""
        with self.reading():
            # Not `yield from`, which would close the cursor, and fail if the connection had been closed first.
            for row in self.db.execute(query, values):  # noqa: UP028
                yield row

    def close(self) -> None:
        self.db.close()


class TableFile(Connection):
    """The one connection that writes."""

    def __init__(self, path: Path, schema: str = "") -> None:
        """With a schema, it makes the file."""
        self.path = path
        self.readers: set[Connection] = set()
        self.behind = _mark(beside(path, "-wal")).size > 0  # the file alone lacks something
        self._own = self._own_log = _MISSING
        self._closed = False
        if not schema and not _mark(path).size:
            raise DamagedFile(path)
        if self.behind:
            with self.reading():
                _set_aside_a_foreign_log(path)
        super().__init__(path, create=bool(schema))
        try:
            if schema:
                with self.writing():
                    self.db.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {schema} COMMIT;")
            else:
                self.rows(f"PRAGMA max_page_count = {TABLE_LIMIT // PAGE}")
        except BaseException:
            self.db.close()
            raise
        self._own, self._own_log = _mark(path), _mark(self._log)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        if self.obstacle:
            raise unsaved(self.obstacle)
        try:
            with self.db:
                yield self.db
        except sqlite3.Error as error:
            if code_of(error) == sqlite3.SQLITE_FULL and self._own.size > TABLE_LIMIT * 0.95:
                raise over(Text("The table’s file", "卓のファイル"), TABLE_LIMIT) from None
            raise (DamagedFile(self.path) if is_damage(error) else unsaved(error)) from None
        finally:
            self._own_log = _mark(self._log)
        self.behind = True
        if self._own_log.size > LONGEST_LOG:
            self.catch_up()

    def catch_up(self) -> None:
        """Make the file whole by itself. If that fails nothing is lost, since the log still has it all."""
        # Beside a reader, only some pages could be carried over.
        if self.readers or self.obstacle:
            return
        with suppress(sqlite3.Error):
            _, logged, carried = self.db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            self.behind = logged != carried
            # The next write begins the log anew, which takes a sync of its own. This one spares a command that.
            self.db.execute(f"PRAGMA user_version = {self.db.execute('PRAGMA user_version').fetchone()[0]}")
        self._own, self._own_log = _mark(self.path), _mark(self._log)

    def is_disturbed(self) -> bool:
        """Whether what is written now might not be found by whoever next opens the path."""
        log = _mark(self._log)
        lost_log = log.inode != self._own_log.inode or log.size < self._own_log.size
        return lost_log or _mark(self.path) != self._own or self._closed or self.obstacle is not None

    def is_stranded(self) -> bool:
        """Whether the file or its log was deleted or moved. This connection can then still read all of it."""
        own = _mark(self.path)
        gone = own == _MISSING or (own == self._own and _mark(self._log).inode != self._own_log.inode)
        return gone and not self._closed

    def copy_to(self, path: Path) -> None:
        try:
            with closing(_connect(path, "mode=rwc")) as copy:
                self.db.backup(copy)
        except sqlite3.Error as error:
            raise (DamagedFile(self.path) if is_damage(error) else unsaved(error)) from None

    def close(self) -> None:
        """The last connection to close carries the log into the file, which must not be one that was put there."""
        if not self._closed and self.is_disturbed():
            with suppress(sqlite3.Error), closing(_connect(self.path, "mode=ro")):
                self.db.close()
        self.db.close()
        self._closed = True
