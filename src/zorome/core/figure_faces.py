"""Which face a character or a foe wears.

Until somebody chooses one, it follows from the name alone, so that a face tells players nothing that the name does not.
"""

import re
import tomllib
from functools import cached_property, lru_cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

from zorome.core.art import EMBLEMS
from zorome.core.faces import Face
from zorome.core.seats import THE_GM
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection

UNKNOWN = Face(emblem="unknown")


@lru_cache(maxsize=1024)
def named(name: Text) -> str:
    """The id of the face that every foe of this name wears."""
    return f"named/{blake2s(name.en.encode(), digest_size=8).hexdigest()}"


def _title(state: Any, key: str) -> Text:
    names = {named(name): name for name in state.pack.lists.get("foes", {}).values()}
    title: Text = (names | {one.id: one.name for one in state.figures()}).get(key, BLANK)
    return title


# Each under a figure's id, or under `named`.
FACES = Collection(
    "faces", Face, label=Text("Face", "顔"), title=_title, owner=lambda state, key: state.owners.get(key, THE_GM)
)


@lru_cache(maxsize=1024)
def emblem_in(name: Text) -> Face:
    """An “Old wolf” is a wolf. The longest match wins, and an English one must be a whole word."""

    def length(key: str) -> int:
        emblem = EMBLEMS[key].name
        if re.search(rf"\b{emblem.en}s?\b", name.en, re.IGNORECASE):
            return len(emblem.en)
        return len(emblem.ja) if emblem.ja in name.ja else 0

    best = max(EMBLEMS, key=length)
    return Face(emblem=best) if length(best) else UNKNOWN


class BundledFaces:
    """A game's `data/faces.toml`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _faces(self) -> dict[str, dict[str, Face]]:
        sections = tomllib.loads(self._path.read_text("utf-8")).items()
        return {key: {name: Face.model_validate(face) for name, face in faces.items()} for key, faces in sections}

    def character(self, name: Text) -> Face | None:
        return self._faces["characters"].get(name.en)

    def foe(self, name: Text) -> Face | None:
        return self._faces["foes"].get(name.en)
