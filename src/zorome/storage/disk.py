"""Putting a finished file in its place, so that a kill or a power cut leaves all of it or none."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from zorome.core.text import Text
from zorome.storage.failures import StorageFailed

KEPT_FREE = 50_000_000  # for play, which neither a backup nor an import may crowd out


def need_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + KEPT_FREE:
        full = Text(
            "The disk is too full: that needs {size} MB free.", "ディスクの空きが足りません。{size} MB 必要です。"
        )
        raise StorageFailed(full.format(size=(size + KEPT_FREE) // 1_000_000 + 1))


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There a plain sync stops at the drive's cache. Not every file system knows the full one.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def put_in_place(draft: Path, path: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)
