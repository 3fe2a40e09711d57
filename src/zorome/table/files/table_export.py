"""A whole table as one file: a ZIP of a header, the history and the assets. It holds no token."""

from contextlib import closing
from io import BufferedWriter, BytesIO
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import BaseModel, Field

from zorome.core.text import BLANK, Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.storage import assets
from zorome.storage.archives import CHUNK
from zorome.storage.journal import FrozenJournal
from zorome.table.table import Table

SUFFIX = ".zorome-table"
HEADER, HISTORY = "table.json", "history.jsonl"
STANDINGS = ("stands", "undone", "abandoned")  # by the journal's numbers
_LINE = b'{"id":"%b","kind":"%b","standing":"%b","body":%b,"forward":%b,"back":%b}\n'
_ZIP64_FROM = 1_000_000_000


class Header(BaseModel):
    """Open to more keys, so that a later version's file is told by its number."""

    zorome_table: Annotated[int, Field(ge=1)]


class Described(Header):
    """The rest is for listing backups. An import passes over it."""

    title: Text = BLANK
    steps: int = 0


def _member(name: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
    """With no date, the same table always gives the same bytes."""
    member = ZipInfo(name)
    member.compress_type = compression
    return member


def write_export(table: Table, file: IO[bytes]) -> None:
    with closing(FrozenJournal(table.journal)) as stored, ZipFile(file, "w") as archive:
        header = Described(zorome_table=FORMAT_VERSION, title=table.record.title, steps=stored.length)
        archive.writestr(_member(HEADER), header.model_dump_json())
        packed = archive.open(_member(HISTORY), "w", force_zip64=stored.size() > _ZIP64_FROM)
        # Packed in large pieces, during which the interpreter is free for the tables.
        with BufferedWriter(packed, CHUNK) as history:
            for entry_id, kind, standing, *data in stored.as_stored():
                history.write(_LINE % (entry_id.encode(), kind.encode(), STANDINGS[standing].encode(), *data))
        for asset_id in stored.picture_sizes():
            with archive.open(_member(assets.file_name(asset_id), ZIP_STORED), "w") as asset:
                for chunk in stored.asset(asset_id):
                    asset.write(chunk)


def export(table: Table) -> bytes:
    """For a table that is known to be small."""
    write_export(table, file := BytesIO())
    return file.getvalue()
