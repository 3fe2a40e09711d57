"""Reading an adventure's file, which is TOML or a ZIP of that and its assets. Nothing here changes a table."""

import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from hashlib import blake2s
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

from zorome.core.files import FILE_LIMIT, fold
from zorome.core.game import Game
from zorome.core.model import NAME_LIMIT, one_line
from zorome.core.play import short_id
from zorome.core.problems import at
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.exchange import toml_files
from zorome.features.adventure.proofreading import TRACK_NAMES
from zorome.features.adventure.script import Adventure
from zorome.features.adventure_files.assets import Kind, assets_of, renamed
from zorome.features.adventure_files.writing import SCRIPT
from zorome.features.sound.state import Track
from zorome.storage import music, pictures
from zorome.storage.archives import Archive, is_zip
from zorome.storage.assets import MUSIC, PICTURES
from zorome.storage.journal import Incoming

PACKAGE_LIMIT = 250_000_000  # as a file, and unpacked
_NO_SCRIPT = Text(
    "That ZIP has no adventure.toml, so it is not an adventure. A table’s export is imported from the home page.",
    "この ZIP には adventure.toml がないため、シナリオではありません。卓の書き出しは、ホームから読み込めます。",
)
_MISSING = Text(
    "The ZIP has no such file. If its name is not plain ASCII, rename it and zip it again.",
    "このファイルが ZIP の中にありません。日本語などの名前なら、半角英数字に変えて圧縮し直してください。",
)
_LEFT_OUT = Text(
    "The adventure was read without its pictures, which a .toml file cannot carry. Zip them together.",
    "シナリオを読み込みました。.toml だけでは画像を運べないため、画像は外しています。いっしょに ZIP にしてください。",
)


def _over(limit: int) -> Refused:
    large = Text("That is over the limit of {size} MB.", "上限の {size} MB を超えています。")
    return Refused(large.format(size=limit // 1_000_000))


def _plain(name: str) -> str:
    """As a file system may have respelled it."""
    return unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(at(one_line(name), refusal.reason)) from None


def _script_in(archive: Archive) -> bytes:
    scripts = [name for name in archive.members if _plain(name).rpartition("/")[2] == SCRIPT]
    if not scripts:
        raise Refused(_NO_SCRIPT)
    if scripts[1:]:
        raise Refused(Text("That ZIP holds more than one adventure.", "この ZIP には、シナリオが複数入っています。"))
    with archive.open(scripts[0]) as file:
        raw = file.read(FILE_LIMIT + 1)
    archive.enter(scripts[0][: -len(SCRIPT)])
    return raw


@dataclass
class Unpacked:
    """An adventure that names its assets as its file does, and each of those by that name."""

    adventure: Adventure
    pictures: dict[str, bytes] = field(default_factory=dict)
    music: dict[str, tuple[str, Track, Incoming]] = field(default_factory=dict)  # with its id
    remark: Text = BLANK

    def for_table(self, secret: str) -> tuple[Adventure, dict[str, bytes | Incoming], dict[str, Track]]:
        """With a table's ids. A picture's is the same each time, but only whoever has `secret` could work it out."""
        ids = {name: short_id(secret + blake2s(data).hexdigest()) for name, data in self.pictures.items()}
        assets: dict[str, bytes | Incoming] = {ids[name]: data for name, data in self.pictures.items()}
        ids |= {name: track_id for name, (track_id, _, _) in self.music.items()}
        assets |= {track_id: incoming for track_id, _, incoming in self.music.values()}
        tracks = {track_id: track for track_id, track, _ in self.music.values()}
        return renamed(self.adventure, lambda _, name: ids.get(name, name)), assets, tracks


class Package:
    """Use it in a `with`, until its music has been stored. `game` is the one that it must be for, if any."""

    def __init__(self, file: IO[bytes], game: Game[Any] | None = None, scratch: Path | None = None) -> None:
        if not file.seekable():
            file = BytesIO(file.read(FILE_LIMIT + 1))
        if file.seek(0, 2) > PACKAGE_LIMIT:
            raise _over(PACKAGE_LIMIT)
        self._archive = Archive(file) if is_zip(file) else None
        file.seek(0)
        raw = _script_in(self._archive) if self._archive else file.read(FILE_LIMIT + 1)
        self.game, self.data = (
            (game, toml_files.read_for(game, raw, "adventure")) if game else toml_files.read_game_file(raw, "adventure")
        )
        self.has_assets = self._archive is not None
        self._scratch, self._files = scratch, ExitStack()

    def __enter__(self) -> "Package":
        return self

    def __exit__(self, *failure: object) -> None:
        self._files.close()

    def _members(self, archive: Archive, wanted: dict[str, Kind]) -> dict[str, str]:
        """Each one's name in the archive, once all are known to be there and within the limits."""
        spelled, members = {_plain(name): name for name in archive.members}, {}
        for name, kind in wanted.items():
            with _naming(name):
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
        if sum(archive.members[member].file_size for member in members.values()) > PACKAGE_LIMIT:
            raise _over(PACKAGE_LIMIT)
        return members

    def _track(self, archive: Archive, name: str, member: str) -> tuple[str, Track, Incoming]:
        file = self._files.enter_context(TemporaryFile(dir=self._scratch))  # noqa: SIM115
        archive.unpack(member, file)
        size, (track_id, seconds) = file.tell(), music.recognise(file)
        titles = next((value for key, value in self.data.items() if fold(key) == TRACK_NAMES), None)
        title = str(titles.get(name, "")) if isinstance(titles, dict) else ""
        title = one_line(title)[:NAME_LIMIT].strip() or one_line(PurePosixPath(name).stem)[:NAME_LIMIT].strip()
        return track_id, Track(name=title or "♫", seconds=seconds), Incoming(file, size)

    def unpack(self, adventure: Adventure) -> Unpacked:
        """`adventure` is what the proofreader made of `data`. Music with no ending is a track's name at the table."""
        archive, wanted = self._archive, assets_of(adventure)
        if archive is None:
            bare = renamed(adventure, lambda kind, name: name if kind == "music" else "")
            return Unpacked(bare, remark=BLANK if bare == adventure else _LEFT_OUT)
        wanted = {name: kind for name, kind in wanted.items() if kind != "music" or PurePosixPath(name).suffix}
        unpacked, kept = Unpacked(adventure), 0
        for name, member in self._members(archive, wanted).items():
            with _naming(name):
                if wanted[name] == "music":
                    unpacked.music[name] = self._track(archive, name, member)
                    continue
                archive.unpack(member, raw := BytesIO())
                data = unpacked.pictures[name] = pictures.kept_or_developed(raw.getvalue(), wanted[name] == "portrait")
            if (kept := kept + len(data)) > PICTURES.size:
                raise PICTURES.refusal()
        if sum(incoming.size for _, _, incoming in unpacked.music.values()) > MUSIC.size:
            raise MUSIC.refusal()
        return unpacked
