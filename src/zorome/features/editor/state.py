"""Where each part of an adventure is stored, and what was typed that the format cannot hold."""

from hashlib import blake2s
from typing import Annotated, Any
from urllib.parse import quote

from pydantic import Field

from zorome.core.model import Model
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.writing import Collection
from zorome.features.adventure.held import CAST, COVERS, SCENES, Held
from zorome.features.adventure.story import State
from zorome.features.editor.shapes import GONE, Path, parts_of

_APART: dict[str, Collection[Any]] = {"scenes": SCENES, "cast": CAST}


class Slip(Model):
    """Such as "2D6+" for damage. It stays in its box and on the proofreader's list, and play has the value before."""

    path: Annotated[list[str], Field(max_length=20)]
    typed: Text
    problem: Text


SLIPS = Collection(
    "slips",
    Slip,
    keys=r"\w+/\w+",
    label=Text("Unfinished entry", "入力途中の項目"),
    most=200,
    title=lambda state, key: Text("In the editor", "シナリオの編集"),
)


def id_at(path: Path) -> str:
    """A short name for a place, which is safe in an address and in HTML."""
    return "c" + blake2s("\n".join(path).encode(errors="replace"), digest_size=5).hexdigest()


def slips_of(state: State, adventure: Held) -> dict[str, Slip]:
    slips = state.writing[SLIPS]
    return {key: slips[key] for key in slips if key.startswith(adventure.place(""))}


def home_of(adventure: Held, path: Path) -> tuple[Collection[Any], str, Path]:
    """The collection and the id of the item that holds a place, and that item's own place."""
    if path and path[0] in _APART:
        if len(path) < 2:
            raise Refused(GONE)
        return _APART[path[0]], adventure.place(path[1]), path[:2]
    return COVERS, adventure.id, ()


def stored_item(state: State, adventure: Held, path: Path) -> Any:
    collection, key, head = home_of(adventure, path)
    if (data := state.writing.stored.get(collection.name, {}).get(key)) is None and head:
        raise Refused(GONE)
    return adventure.cover.model_dump(mode="json", exclude_defaults=True) if data is None else data


def stored_at(state: State, adventure: Held, path: Path) -> Any:
    """None where it is left out."""
    value = stored_item(state, adventure, path)
    for step in path[len(home_of(adventure, path)[2]) :]:
        value = dict(parts_of(value)).get(step)
    return value


def scenes_in_order(state: State, adventure: Held) -> dict[str, Any]:
    """As they are stored, which costs far less than reading each."""
    prefix, stored = adventure.place(""), state.writing.stored.get(SCENES.name, {})
    own = [(key[len(prefix) :], data) for key, data in stored.items() if key.startswith(prefix)]
    return dict(sorted(own, key=lambda pair: pair[1].get("rank", 0)))


def sheet_of(path: Path) -> Path:
    """The place of the page that shows a place. The cover's is empty."""
    if path[:1] in (("pack",), ("maps",)):
        return path[: 3 if path[0] == "pack" else 2]
    return path[:2] if path[:1] in (("scenes",), ("cast",), ("handouts",), ("clues",), ("counters",)) else ()


def address_of(adventure: Held, path: Path) -> str:
    """The panel that shows a place, with its argument. A map has a workshop of its own."""
    if path[:1] != ("maps",):
        return "/".join(("write", *(sheet_of(path) or ("",))))
    chart = quote(path[1], safe="") if "/" in path[1] else path[1]
    chosen = (path[2].removesuffix("s"), path[3]) if path[3:] else ()
    return "/".join(("edit_map", adventure.id, chart, *chosen))
