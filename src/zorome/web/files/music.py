"""Bringing a table its music, and fetching it in ranges. No whole track is ever in memory."""

import re
import unicodedata
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import PurePosixPath
from tempfile import TemporaryFile

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response, StreamingResponse

from zorome.core.commands import require
from zorome.core.files import parse
from zorome.core.letters import first_letters
from zorome.core.model import NAME_LIMIT, one_line
from zorome.core.text import Text
from zorome.features.sound.commands import AddTrack
from zorome.features.sound.state import TRACKS, may_fetch
from zorome.storage import music
from zorome.storage.assets import format_of
from zorome.storage.disk import need_room
from zorome.storage.journal import Incoming
from zorome.web.access import SEAT
from zorome.web.files.seats import Anyone
from zorome.web.files.uploads import Uploading
from zorome.web.files.workers import in_worker
from zorome.web.limits import chunks_of
from zorome.web.rooms import Room

router = APIRouter(prefix=SEAT)

PIECE = 1_000_000
_ONE_RANGE = re.compile(r"bytes=(\d{1,18})-(\d{0,18})|bytes=-(\d{1,18})")
_ADDED = Text("“{name}” was added.", "「{name}」を追加しました。")
_KNOWN = Text("That music is here already, as “{name}”.", "その曲は「{name}」として追加済みです。")


def _title(file_name: str) -> str:
    stem = one_line(unicodedata.normalize("NFC", PurePosixPath(file_name).stem))
    fitting = (first_letters(stem, count) for count in range(NAME_LIMIT, 0, -1))
    return next((title for title in fitting if len(title) <= NAME_LIMIT), "") or "♫"


@router.post("/uploads/music")
async def add_music(upload: Uploading, name: str = "", adventure: str = "", scene: str = "") -> Response:
    require(upload.at.viewer, "gm")
    folder = upload.at.table.journal.path.parent
    # For this copy, the write-ahead log's and the table's own.
    need_room(folder, 3 * music.UPLOAD_LIMIT)
    with TemporaryFile(dir=folder) as file:
        async for chunk in chunks_of(upload.request, music.UPLOAD_LIMIT):
            file.write(chunk)
        size = file.tell()
        track, seconds = await in_worker(lambda: music.recognise(file))
        place = {"adventure": adventure, "scene": scene}
        command = parse(AddTrack, {"track": track, "name": _title(name), "seconds": seconds, **place})
        known = upload.at.table.state.writing[TRACKS].get(track)
        said = _KNOWN.format(name=known.name) if known else _ADDED.format(name=command.name)
        return await upload.send(command, lambda _: upload.answer(said), (track, Incoming(file, size)))


def _asked(header: str, size: int) -> range | None:
    """None for the whole, which HTTP allows as the answer to any range that a server does not take."""
    if not (found := _ONE_RANGE.fullmatch(header)):
        return None
    first, last, tail = found.groups()
    return range(size)[max(size - int(tail), 0) :] if tail else range(size)[int(first) : int(last or size) + 1]


async def _pieces(room: Room, track: str, wanted: range) -> AsyncIterator[bytes]:
    """A browser stops reading for minutes at a time, so nothing is held open between pieces."""
    for start in wanted[::PIECE]:
        piece, length = bytearray(), min(PIECE, wanted.stop - start)
        async with room.lock:
            if room.closed:
                return
            with closing(room.table.journal.asset(track, start)) as chunks:
                while len(piece) < length and (chunk := next(chunks, b"")):
                    piece += chunk
        yield bytes(piece[:length])


@router.get("/music/{track}")
async def fetch_music(request: Request, at: Anyone, track: str) -> Response:
    async with at.room.lock:
        size = at.table.journal.picture_sizes().get(track) if track in may_fetch(at.table.state, at.viewer) else None
    if not size:
        raise HTTPException(404)
    asked = _asked(request.headers.get("range", ""), size)
    if asked is not None and not asked:
        return Response(status_code=416, headers={"content-range": f"bytes */{size}"})
    wanted = asked or range(size)
    headers = {
        "accept-ranges": "bytes",
        "content-length": str(len(wanted)),
        "cache-control": "private, max-age=86400, immutable",
        "etag": f'"{track}"',  # without one a browser keeps no ranges
    }
    if asked:
        headers["content-range"] = f"bytes {asked[0]}-{asked[-1]}/{size}"
    pieces = _pieces(at.room, track, wanted)
    return StreamingResponse(pieces, 206 if asked else 200, headers, format_of(track).media_type)
