"""Who names what, throughout an adventure. Each item is read once for as long as it stays the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from zorome.core.faces import Face, face_for
from zorome.core.files import Ref
from zorome.core.text import Text
from zorome.features.adventure.held import CAST
from zorome.features.editor.options import HOMES, Known, kind_of, mentions
from zorome.features.editor.shapes import UNNAMED, Options, Path, Shape, walk
from zorome.features.editor.state import address_of, scenes_in_order, sheet_of, stored_at, stored_item
from zorome.features.packs.guests import FOES


class Digest(NamedTuple):
    mentions: Sequence[tuple[Path, Options, str]]
    texts: Sequence[tuple[Path, Shape, Text]]


@dataclass(frozen=True, eq=False)
class _Stored:
    """A stored item is never changed in place, so it is known by its identity."""

    data: Any

    def __hash__(self) -> int:
        return id(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Stored) and other.data is self.data


@lru_cache(maxsize=1024)
def _digest(shape: Shape, item: _Stored, head: Path) -> Digest:
    values = walk(shape, item.data, head)
    texts = [(path, one, Text.of(value)) for path, one, value in values if one.kind in ("name", "prose")]
    return Digest(list(mentions(shape, item.data, head)), texts)


def digests(known: Known) -> Iterator[Digest]:
    """Of the cover, the scenes in their order, and the cast."""
    state, adventure = known.state, known.adventure
    items: dict[Path, Any] = {(): stored_item(state, adventure, ())}
    items |= {("scenes", key): data for key, data in scenes_in_order(state, adventure).items()}
    items |= {("cast", key): state.writing.stored[CAST.name][adventure.place(key)] for key in adventure.cast}
    return (_digest(known.format.at(head), _Stored(data), head) for head, data in items.items())


@dataclass(slots=True)
class Use:
    page: str
    title: Text


def title_at(known: Known, path: Path) -> Text:
    """Of the page that shows a place."""
    page = stored_at(known.state, known.adventure, sheet_of(path)) or {}
    return Text.of(page.get("title") or page.get("name")) or (Text("Map", "地図") if path[:1] == ("maps",) else UNNAMED)


def _names_one_in(options: Options, home: Path) -> bool:
    if isinstance(options, Ref):
        return home[0] == "pack" and home[1] in options.sections
    kind = kind_of(options)
    if kind == "thing":
        return home[0] == "pack" and home[1] != FOES
    return HOMES.get("clue" if kind == "flag" else kind) == home


def uses_of(known: Known, page: Path) -> list[Use]:
    """The other pages that name this one."""
    pages = {
        sheet_of(path): None
        for digest in digests(known)
        for path, options, key in digest.mentions
        if key == page[-1] and sheet_of(path) != page and _names_one_in(options, page[:-1])
    }
    return [Use(address_of(known.adventure, path), title_at(known, path)) for path in pages]


def face_at(known: Known, path: Path) -> Face:
    """The one that is written there, or else the one that follows from the name."""
    holder = stored_at(known.state, known.adventure, path[:-1]) or {}
    if holder.get("face") is not None:
        return Face.model_validate(holder["face"])
    name = Text.of(holder.get("name"))
    if path[0] == "cast":
        return face_for(name.en, known.state.game_id)
    foe = None if name else known.one(Ref(FOES), holder.get("foe") or "")
    return (foe and foe.face) or known.state.usual_face(name, True)
