"""A TOML file that comes alone, or in a ZIP with the pictures and music that it names."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2s
from io import BytesIO
from typing import IO, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from zorome.core.files import FILE_LIMIT
from zorome.core.model import one_line
from zorome.core.play import short_id
from zorome.core.problems import at
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.storage import music, pictures
from zorome.storage.archives import Archive, is_zip
from zorome.storage.assets import MUSIC, PICTURES

Kind = pictures.Use | Literal["music"]

_MISSING = Text(
    "The ZIP has no such file. If its name is not plain ASCII, rename it and zip it again.",
    "このファイルが ZIP の中にありません。日本語などの名前なら、半角英数字に変えて圧縮し直してください。",
)


class Packaging(NamedTuple):
    text_name: str
    limit: int  # as a file, and unpacked
    if_none: Text
    if_several: Text


def _over(limit: int) -> Refused:
    large = Text("That is over the limit of {size} MB.", "上限の {size} MB を超えています。")
    return Refused(large.format(size=limit // 1_000_000))


def _plain(name: str) -> str:
    """As a file system may have respelled it."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(at(one_line(name), refusal.reason)) from None


def open_package(file: IO[bytes], packaging: Packaging) -> tuple[bytes, Archive | None]:
    """Its TOML, up to just past the limit, and the ZIP if it is one."""
    if not file.seekable():
        file = BytesIO(file.read(FILE_LIMIT + 1))
    if not is_zip(file):
        file.seek(0)
        return file.read(FILE_LIMIT + 1), None
    if file.seek(0, 2) > packaging.limit:
        raise _over(packaging.limit)
    archive = Archive(file)
    texts = [name for name in archive.members if _plain(name).rpartition("/")[2] == packaging.text_name]
    if len(texts) != 1:
        raise Refused(packaging.if_several if texts else packaging.if_none)
    with archive.open(texts[0]) as text:
        raw = text.read(FILE_LIMIT + 1)
    archive.enter(texts[0][: -len(packaging.text_name)])
    return raw, archive


def members_for(archive: Archive, wanted: Mapping[str, Kind], packaging: Packaging) -> dict[str, str]:
    """Each one's name in the archive, once all are known to be there and within the limits."""
    spelled, members = {_plain(name): name for name in archive.members}, {}
    for name, kind in wanted.items():
        with naming(name):
            if not (member := name if name in archive.members else spelled.get(_plain(name))):
                raise Refused(_MISSING)
            limit = music.UPLOAD_LIMIT if kind == "music" else pictures.UPLOAD_LIMIT
            if archive.members[member].file_size > limit:
                raise _over(limit)
        members[name] = member
    tracks = sum(kind == "music" for kind in wanted.values())
    for shelf, count in (MUSIC, tracks), (PICTURES, len(wanted) - tracks):
        if count > shelf.most:
            raise shelf.refusal()
    if sum(archive.members[member].file_size for member in members.values()) > packaging.limit:
        raise _over(packaging.limit)
    return members


def picture_in(archive: Archive, member: str, use: pictures.Use) -> bytes:
    archive.unpack(member, raw := BytesIO())
    return pictures.kept_or_developed(raw.getvalue(), use)


def picture_id(secret: str, data: bytes) -> str:
    """The same each time, but only whoever has `secret` could work it out."""
    return short_id(secret + blake2s(data).hexdigest())


def write_package(
    file: IO[bytes], packaging: Packaging, text: str, names: Mapping[str, str], asset: Callable[[str], Iterable[bytes]]
) -> None:
    """`names` has each asset's name in the ZIP, by its id."""
    with ZipFile(file, "w") as archive:
        archive.writestr(ZipInfo(packaging.text_name), text, ZIP_DEFLATED)
        for asset_id, name in names.items():
            with archive.open(ZipInfo(name), "w") as member:
                member.writelines(asset(asset_id))
