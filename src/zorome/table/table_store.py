"""The data folder, in which each table is one file."""

import re
from pathlib import Path
from typing import Any

from zorome.core.game import Game
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.seats import GM_NAME, Role
from zorome.core.text import Text
from zorome.table.sources import Sources
from zorome.table.table import Table

MOST_TABLES = 5_000
SUFFIX = ".zorome"


_DEAD_LINK = Text(
    "This link does not work here. On another device, use the personal link from your menu. "
    "If that has been renewed, ask your GM for a new one.",
    "このリンクは、ここでは使えません。別の端末では、メニューにある個人リンクを開いてください。"
    "個人リンクが更新されている場合は、GMに新しいリンクをもらってください。",
)


class NoSuchTable(Refused):
    """Also the answer to a wrong token, so that nobody can tell which tables exist."""

    def __init__(self, reason: Text = _DEAD_LINK) -> None:
        super().__init__(reason)


class TableStore:
    def __init__(self, folder: Path, sources: Sources | None = None, prefix: str = "") -> None:
        self.folder = folder
        self.sources = sources or Sources()
        self._prefix = prefix

    def ids(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob(f"*{SUFFIX}"))

    def path(self, table_id: str) -> Path:
        path = self.folder / f"{table_id}{SUFFIX}"
        if not (re.fullmatch(r"[a-z0-9]{1,40}", table_id) and path.is_file()):
            raise NoSuchTable
        return path

    def new_path(self) -> Path:
        if len(self.ids()) >= MOST_TABLES:
            full = Text(
                "This server holds {n} tables, which is its limit. Delete some first.",
                "このサーバーの卓が上限の{n}卓に達しています。不要な卓を削除してください。",
            )
            raise Refused(full.format(n=MOST_TABLES))
        return self.folder / f"{self._prefix}{short_id(self.sources.token())}{SUFFIX}"

    def open(self, table_id: str) -> Table:
        return Table.open(self.path(table_id), self.sources)

    def create(self, game: Game[Any], title: Text, name: str = GM_NAME, role: Role = "gm") -> Table:
        path = self.new_path()
        try:
            return Table.create(path, self.sources, game, title, name, role)
        except Refused:
            self.discard(path)
            raise

    def discard(self, path: Path) -> None:
        """Delete a closed table's file, and those that SQLite keeps beside it."""
        for ending in ("", "-wal", "-shm"):
            path.with_name(path.name + ending).unlink(missing_ok=True)
