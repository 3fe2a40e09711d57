"""Reading a ZIP that anyone may have made, or unpacked and packed again, in bounded memory."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from shutil import copyfileobj
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from zorome.core.refusal import Refused
from zorome.core.text import Text

CHUNK = 1 << 20
SIGNATURE = b"PK\x03\x04"
_ENCRYPTED = 1


class DamagedArchive(Refused):
    def __init__(self, place: str) -> None:
        damaged = Text(
            "The file is damaged ({place}), so nothing was imported.",
            "ファイルが壊れているため（{place}）、読み込みませんでした。",
        )
        super().__init__(damaged.format(place=place))


class _Directory:
    """`ZipFile` reads a directory whole, however long it claims to be. This file refuses to give one that is long."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.is_read = False
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > CHUNK and not self.is_read:
            raise Refused(Text("That ZIP holds too many files.", "ZIP の中のファイルが多すぎます。"))
        return self._file.read(size)


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(len(SIGNATURE)) == SIGNATURE


class Archive:
    """`members` has its files by name, without the hidden ones that a Mac adds."""

    def __init__(self, file: IO[bytes]) -> None:
        directory = _Directory(file)
        try:
            self._zip = ZipFile(cast(IO[bytes], directory))
        except Refused:
            raise
        except (BadZipFile, ValueError, NotImplementedError):
            raise Refused(
                Text(
                    "The file is cut short or damaged, so nothing was imported. Copy or download it again.",
                    "ファイルが途中で切れているか、壊れているため、読み込みませんでした。コピーし直してください。",
                )
            ) from None
        directory.is_read = True
        # Some of Windows' own tools write backslashes.
        named = ((member.filename.replace("\\", "/"), member) for member in self._zip.infolist())
        self.members: dict[str, ZipInfo] = {
            name: member for name, member in named if name.rpartition("/")[2][:1] not in ("", ".")
        }

    def folders_with(self, name: str) -> list[str]:
        return [path.removesuffix(name) for path in self.members if path.rpartition("/")[2] == name]

    def enter(self, folder: str) -> None:
        """From here on, names are those within it."""
        self.members = {name.removeprefix(folder): one for name, one in self.members.items() if name.startswith(folder)}

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        """It gives no more than the member's `file_size`."""
        if (member := self.members.get(name)) is None:
            raise DamagedArchive(name)
        # The other methods cannot be unpacked a little at a time.
        if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refused(
                Text(
                    "That ZIP has a password or an unusual compression. Zip it again in the ordinary way.",
                    "パスワードつき、または特殊な圧縮形式の ZIP です。通常の ZIP に圧縮し直してください。",
                )
            )
        try:
            if member.header_offset < 0:
                raise BadZipFile
            with BufferedReader(self._zip.open(member), CHUNK) as file:  # type: ignore[type-var]
                yield file
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError, OverflowError):
            raise DamagedArchive(ascii(name[:60])[1:-1]) from None

    def unpack(self, name: str, into: IO[bytes]) -> None:
        with self.open(name) as file:
            copyfileobj(file, into, CHUNK)
