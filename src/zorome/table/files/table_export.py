"""A whole table as one file: a ZIP of a header, the history and the pictures. It holds no token."""

from io import BytesIO
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic import BaseModel, Field
from pydantic_core import to_json

from zorome.core.upgrades import FORMAT_VERSION
from zorome.table.files.frozen_read import frozen
from zorome.table.table import Table

SUFFIX = ".zorome-table"
HEADER, HISTORY, PICTURES = "table.json", "history.jsonl", "pictures/"
STANDINGS = ("stands", "undone", "abandoned")  # by the journal's numbers


class Header(BaseModel):
    """Open to more keys, so that a later version's file is told by its number."""

    zorome_table: Annotated[int, Field(ge=1)]


def _member(name: str, compression: int = ZIP_DEFLATED) -> ZipInfo:
    """With no date, the same table always gives the same bytes."""
    member = ZipInfo(name)
    member.compress_type = compression
    return member


def export(table: Table) -> bytes:
    packed = BytesIO()
    with frozen(table) as (_, journal), ZipFile(packed, "w") as archive:
        archive.writestr(_member(HEADER), to_json(Header(zorome_table=FORMAT_VERSION)))
        with archive.open(_member(HISTORY), "w") as history:
            for entry_id, kind, standing, *stored in journal.stored():
                words = map(to_json, (entry_id, kind, STANDINGS[standing]))
                history.write(
                    b'{"id":%b,"kind":%b,"standing":%b,"body":%b,"forward":%b,"back":%b}\n' % (*words, *stored)
                )
        for picture_id in journal.picture_sizes():
            archive.writestr(_member(f"{PICTURES}{picture_id}.webp", ZIP_STORED), journal.picture(picture_id) or b"")
    return packed.getvalue()
