"""Telling music that a browser can play from any other file. It is kept as it came."""

import re
from hashlib import blake2s
from typing import IO, BinaryIO, NamedTuple, cast

from tinytag import TinyTag, TinyTagException

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.storage.archives import CHUNK

UPLOAD_LIMIT = 40_000_000
SHORTEST = 1  # second
MEDIA_TYPES = {".mp3": "audio/mpeg", ".m4a": "audio/mp4", ".ogg": "audio/ogg", ".wav": "audio/wav"}
# Each of these containers can also hold what browsers do not play, such as Apple Lossless or ADPCM.
_PLAYABLE = {
    ".mp3": r"audio/mpeg",
    ".m4a": r'audio/mp4; codecs="mp4a\..+"',
    ".ogg": r'audio/ogg; codecs="(vorbis|opus)"',
    ".wav": r'audio/wav; codecs="(1|3|FFFE)"',
}
NOT_MUSIC = Text(
    "That file cannot be played. Choose an MP3, an M4A (AAC), an Ogg or a WAV (PCM) that is a second long or more.",
    "このファイルは再生できません。長さが1秒以上の MP3・M4A（AAC）・Ogg・WAV（PCM）を選んでください。",
)


class Recording(NamedTuple):
    id: str  # it follows from the content, so a file is stored once
    seconds: float


def _examine(file: IO[bytes]) -> tuple[str, float]:
    """Its ending, or "", and its length."""
    file.seek(0)
    try:
        found = TinyTag.get(file_obj=cast(BinaryIO, file), tags=False)
    except TinyTagException:
        return "", 0
    ending = next((key for key, kind in _PLAYABLE.items() if re.fullmatch(kind, found.mime_type or "")), "")
    seconds = found.duration or 0
    # An M4A that was written as it was recorded or streamed does not say how long it is.
    return (ending, seconds) if seconds >= SHORTEST or (ending, seconds) == (".m4a", 0) else ("", 0)


def is_music(ending: str, file: IO[bytes]) -> bool:
    return _examine(file)[0] == ending


def recognise(file: IO[bytes]) -> Recording:
    ending, seconds = _examine(file)
    if not ending:
        raise Refused(NOT_MUSIC)
    file.seek(0)
    digest = blake2s(digest_size=6)
    while chunk := file.read(CHUNK):
        digest.update(chunk)
    file.seek(0)
    return Recording(digest.hexdigest() + ending, seconds)
