"""Reading an adventure's file, which is TOML or a ZIP of that and its assets. Nothing here changes a table."""

from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, Any

from zorome.core.files import fold
from zorome.core.game import Game
from zorome.core.model import NAME_LIMIT, one_line
from zorome.core.text import BLANK, Text
from zorome.exchange import toml_files
from zorome.features.adventure.proofreading import TRACK_NAMES
from zorome.features.adventure.script import Adventure
from zorome.features.adventure_files.assets import assets_of, renamed
from zorome.features.adventure_files.writing import PACKAGING
from zorome.features.sound.state import Track
from zorome.storage import music
from zorome.storage.archives import Archive
from zorome.storage.assets import MUSIC, PICTURES
from zorome.storage.journal import Incoming
from zorome.storage.packages import members_for, naming, open_package, picture_id, picture_in

_LEFT_OUT = Text(
    "The adventure was read without its pictures, which a .toml file cannot carry. Zip them together.",
    "シナリオを読み込みました。.toml だけでは画像を運べないため、画像は外しています。いっしょに ZIP にしてください。",
)


@dataclass
class Unpacked:
    """An adventure that names its assets as its file does, and each of those by that name."""

    adventure: Adventure
    pictures: dict[str, bytes] = field(default_factory=dict)
    music: dict[str, tuple[str, Track, Incoming]] = field(default_factory=dict)  # with its id
    remark: Text = BLANK

    def for_table(self, secret: str) -> tuple[Adventure, dict[str, bytes | Incoming], dict[str, Track]]:
        """With a table's ids."""
        ids = {name: picture_id(secret, data) for name, data in self.pictures.items()}
        assets: dict[str, bytes | Incoming] = {ids[name]: data for name, data in self.pictures.items()}
        ids |= {name: track_id for name, (track_id, _, _) in self.music.items()}
        assets |= {track_id: incoming for track_id, _, incoming in self.music.values()}
        tracks = {track_id: track for track_id, track, _ in self.music.values()}
        return renamed(self.adventure, lambda _, name: ids.get(name, name)), assets, tracks


class Package:
    """Use it in a `with`, until its music has been stored. `game` is the one that it must be for, if any."""

    def __init__(self, file: IO[bytes], game: Game[Any] | None = None, scratch: Path | None = None) -> None:
        raw, self._archive = open_package(file, PACKAGING)
        self.game, self.data = (
            (game, toml_files.read_for(game, raw, "adventure")) if game else toml_files.read_game_file(raw, "adventure")
        )
        self.has_assets = self._archive is not None
        self._scratch, self._files = scratch, ExitStack()

    def __enter__(self) -> "Package":
        return self

    def __exit__(self, *failure: object) -> None:
        self._files.close()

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
        for name, member in members_for(archive, wanted, PACKAGING).items():
            with naming(name):
                if (kind := wanted[name]) == "music":
                    unpacked.music[name] = self._track(archive, name, member)
                    continue
                data = unpacked.pictures[name] = picture_in(archive, member, kind)
            if (kept := kept + len(data)) > PICTURES.size:
                raise PICTURES.refusal()
        if sum(incoming.size for _, _, incoming in unpacked.music.values()) > MUSIC.size:
            raise MUSIC.refusal()
        return unpacked
