"""Going on with an open table whose file was deleted, cut or replaced."""

from contextlib import closing, suppress
from pathlib import Path

from zorome.core.events import Noted
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.storage.archives import Archive
from zorome.storage.entries import Body, Entry
from zorome.storage.failures import DamagedFile
from zorome.storage.journal import Change, Journal
from zorome.storage.patches import diff
from zorome.storage.table_file import beside
from zorome.table.catalogue import upgrader_of
from zorome.table.files.backups import backups_of
from zorome.table.files.table_import import copy_assets
from zorome.table.table import Table
from zorome.table.table_store import TableStore

REWRITTEN = Text(
    "The table’s file was damaged during play, and has been written anew as the table stands. "
    "The earlier log is in its backups.",
    "プレイ中に卓のファイルが壊れたため、現在の状態で保存し直しました。これまでのログは、バックアップに残っています。",
)


def _write_from_memory(store: TableStore, table: Table, path: Path) -> None:
    """Memory has all but the history and the assets. The assets come from the newest backup."""
    document, now = table.position.document(), int(store.sources.clock())
    writing = document["writing"]
    # A step for each item, since all of them together may be more than one step holds.
    patches = [diff({}, document | {"writing": {name: {} for name in writing}})]
    patches += [[[["writing", name, key], item]] for name, items in writing.items() for key, item in items.items()]
    entries = [
        Entry(short_id(store.sources.token()), "table", Body(version=FORMAT_VERSION, time=now), forward=patch)
        for patch in patches
    ]
    entries[-1].body.events = [Noted(headline=REWRITTEN, names={}).model_dump(mode="json")]
    with closing(Journal(path, upgrader_of, create=True)) as journal:
        journal.append(Change(entries, links=dict(table.links)))
        for backup in backups_of(store, table.id)[:1]:
            with suppress(Refused, OSError), backup.path.open("rb") as file:
                copy_assets(Archive(file), journal)


def reopened(store: TableStore, table: Table) -> Table:
    """A sound file that somebody has put in its place is taken as it is. A damaged one is kept, as `.damaged`."""
    file = table.journal.file
    with suppress(DamagedFile):
        if file.is_stranded():
            with store.drafting(file.path) as draft:
                file.copy_to(draft)
                table.close()
        table.close()
        if file.path.exists():
            return store.open(table.id)
    with store.drafting(file.path) as draft:
        _write_from_memory(store, table, draft)
        table.close()
        if file.path.exists():
            file.path.replace(beside(file.path, ".damaged"))
    return store.open(table.id)
