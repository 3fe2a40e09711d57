"""Importing this builds what a server builds on first use, and starts no thread, so the process can be forked."""

import gc
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.parties import READY
from tests.support.pictures import png
from zorome import games
from zorome.cli import serve
from zorome.storage.pictures import develop
from zorome.table.files.table_export import export
from zorome.table.files.table_import import import_table
from zorome.table.table import Request
from zorome.table.table_store import TableStore

with tempfile.TemporaryDirectory() as folder:
    store = TableStore(Path(folder))
    serve.create_app(store).openapi()
    develop(png())
    for game_id, ready in READY.items():
        with closing(store.create(games.load(game_id), games.load(game_id).title)) as table:
            for command in (
                {"type": "take_ready", "ready": ready[0]},
                {"type": "say", "words": "2D6"},
                {"type": "undo"},
            ):
                table.submit(table.viewer(table.record.leader()), Request(id=command["type"], command=command))
            import_table(store, export(table)).close()
gc.freeze()
