"""A table held at one instant, to be read at leisure on another thread while play goes on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from zorome.storage.journal import FrozenJournal
from zorome.table.table import Table


@contextmanager
def frozen(table: Table) -> Iterator[tuple[Table, FrozenJournal]]:
    journal = FrozenJournal(table.journal)
    with closing(Table(journal, table.sources)) as held:
        yield held, journal
