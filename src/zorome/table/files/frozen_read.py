"""A table held at one instant, to be read at leisure on another thread while play goes on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from zorome.storage.journal import Journal
from zorome.table.catalogue import upgrader_of
from zorome.table.table import Table


class FrozenJournal(Journal):
    """A second connection. In WAL mode, its one long read neither sees later writes nor holds them up."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, upgrader_of)
        self._rows("BEGIN")
        self.length = self._rows("SELECT count(*) FROM entries")[0][0]

    def stored(self) -> Iterator[tuple[str, str, int, bytes, bytes, bytes]]:
        """Each entry's id, kind and standing, and its body and patches as JSON, oldest first."""
        query = "SELECT seq, id, kind, standing, body, forward, back FROM entries WHERE seq > ? ORDER BY seq LIMIT 256"
        last = 0
        while rows := self._rows(query, last):
            yield from (row[1:] for row in rows)
            last = rows[-1][0]


@contextmanager
def frozen(table: Table) -> Iterator[tuple[Table, FrozenJournal]]:
    journal = FrozenJournal(table.journal.path)
    with closing(Table(journal, table.sources)) as held:
        yield held, journal
