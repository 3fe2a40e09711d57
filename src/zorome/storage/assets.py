"""The files that a table keeps beside its history: their kinds, and how many of each it holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import IO

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.storage import music, pictures


@dataclass(frozen=True)
class Shelf:
    """The room that a table has for one kind of asset, in whatever formats."""

    folder: str  # in an export
    most: int
    size: int  # of all together
    full: Text

    def holds(self, sizes: Mapping[str, int]) -> bool:
        """Given the sizes of all of a table's assets, by id."""
        own = [size for asset_id, size in sizes.items() if format_of(asset_id).shelf is self]
        return len(own) <= self.most and sum(own) <= self.size

    def refusal(self) -> Refused:
        return Refused(self.full.format(n=self.most, size=self.size // 1_000_000))


@dataclass(frozen=True)
class Format:
    shelf: Shelf
    ending: str
    media_type: str
    is_valid: Callable[[IO[bytes]], bool]  # asked of what an import brings
    file_limit: int


PICTURES = Shelf(
    "pictures",
    300,
    80_000_000,
    Text(
        "A table holds at most {n} pictures, and {size} MB of them. Remove one first.",
        "1つの卓に置ける画像は{n}枚、合計 {size} MB までです。先に不要な画像を外してください。",
    ),
)
MUSIC = Shelf(
    "music",
    60,
    150_000_000,
    Text(
        "A table holds at most {n} tracks, and {size} MB of them. Delete one first.",
        "1つの卓に置けるBGMは{n}曲、合計 {size} MB までです。先に不要な曲を削除してください。",
    ),
)
WEBP = Format(PICTURES, ".webp", "image/webp", pictures.is_developed, pictures.UPLOAD_LIMIT)
# By what follows the twelve hexadecimal digits of an asset's id. For any but a picture that is its file's ending.
FORMATS = {"": WEBP} | {
    ending: Format(MUSIC, ending, media_type, partial(music.is_music, ending), music.UPLOAD_LIMIT)
    for ending, media_type in music.MEDIA_TYPES.items()
}
_DIGITS = 12


def format_of(asset_id: str) -> Format:
    return FORMATS[asset_id[_DIGITS:]]


def file_name(asset_id: str) -> str:
    """In an archive."""
    known = format_of(asset_id)
    return f"{known.shelf.folder}/{asset_id[:_DIGITS]}{known.ending}"


def id_of(name: str) -> str | None:
    """The asset that has this name in an archive, if any could."""
    digits = name.partition("/")[2][:_DIGITS]
    if len(digits) < _DIGITS or digits.strip("0123456789abcdef"):
        return None
    return next((digits + tail for tail in FORMATS if file_name(digits + tail) == name), None)
