"""Where a browser finds each picture. An address names all that is in it, so a browser keeps it for good."""

import string
from base64 import b64encode
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import blake2s
from importlib.metadata import version as version_of
from urllib.parse import quote

from zorome.art.drawing import BOXES, FOLDER, Frame, draw
from zorome.core import face_parts
from zorome.core.art import BACKDROPS, EMBLEMS
from zorome.core.faces import EXPRESSIONS, Crop, Expression, Face

PREFIX = "/art"
_BUNDLED = {"backdrops": BACKDROPS, "emblems": EMBLEMS}
# A drawn face is named by one letter for each of these.
_CHOICES: dict[str, list[str]] = {
    **{part: list(names) for part, names in face_parts.PARTS.items()},
    "expression": list(EXPRESSIONS),
    "frame": list(BOXES),
}


@cache
def version() -> str:
    sources = [*sorted(FOLDER.glob("*/*.svg")), FOLDER / "drawing.py"]
    made_of = [version_of("dicebear-styles"), _CHOICES, *(path.read_bytes() for path in sources)]
    return blake2s(repr(made_of).encode(), digest_size=3).hexdigest()


def backdrop(backdrop_id: str) -> str:
    return f"{PREFIX}/{version()}/backdrops/{backdrop_id}.svg"


def _name(face: Face, expression: Expression, frame: Frame) -> str:
    if face.emblem:
        return f"emblems/{face.emblem}"
    chosen = {**dict(face), "expression": expression, "frame": frame}
    return "faces/" + "".join(string.ascii_lowercase[known.index(chosen[key])] for key, known in _CHOICES.items())


@lru_cache(maxsize=4096)
def of_face(face: Face, expression: Expression = "calm", frame: Frame = "medallion") -> str:
    """An upload's address is relative to the seat, since only a seat that is shown it may fetch it."""
    if picture := face.picture(expression):
        crop = f"/{face.crop.x}-{face.crop.y}-{face.crop.size}" if frame == "medallion" else ""
        return f"pictures/{quote(picture, safe='')}{crop}"
    return f"{PREFIX}/{version()}/{_name(face, expression, frame)}.svg"


def svg(name: str) -> bytes | None:
    """What is at an address, given its part between the version and ".svg"."""
    kind, _, key = name.partition("/")
    if key in _BUNDLED.get(kind, ()):
        return (FOLDER / kind / f"{key}.svg").read_bytes()
    if kind != "faces" or len(key) != len(_CHOICES):
        return None
    by_letter = [dict(zip(string.ascii_lowercase, known, strict=False)) for known in _CHOICES.values()]
    if any(letter not in known for letter, known in zip(key, by_letter, strict=True)):
        return None
    *parts, expression, frame = (known[letter] for letter, known in zip(key, by_letter, strict=True))
    face = Face.model_validate(dict(zip(face_parts.PARTS, parts, strict=True)))
    return draw(face, expression, frame).encode()  # type: ignore[arg-type]


def drawing(face: Face, expression: Expression, frame: Frame) -> bytes:
    """The SVG of a face's emblem or parts, whatever uploads it has."""
    return svg(_name(face, expression, frame)) or b""


def _data(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{b64encode(content).decode()}"


def embedded_backdrop(backdrop_id: str) -> str:
    return _data("svg+xml", svg(f"backdrops/{backdrop_id}") or b"")


def embedded_medallion(face: Face, expression: Expression, cut: Callable[[str, Crop], bytes | None]) -> str:
    """A `data:` address, for a page that stands alone. `cut` gives an upload's medallion, if the reader may see it."""
    if (picture := face.picture(expression)) and (content := cut(picture, face.crop)):
        return _data("webp", content)
    return _data("svg+xml", drawing(face, expression, "medallion"))
