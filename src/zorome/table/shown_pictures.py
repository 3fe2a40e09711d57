"""Which seat may fetch which picture, and which are kept."""

from typing import Any

from zorome.core.seats import REFEREE, Viewer
from zorome.core.state import GameState
from zorome.features.registry import FEATURES
from zorome.storage.assets import format_of
from zorome.storage.journal import Incoming
from zorome.table.transaction import Transaction


def shown_to(viewer: Viewer, state: GameState[Any]) -> set[str]:
    """The pictures that are somewhere on this seat's screens."""
    return {picture for feature in FEATURES if feature.pictures for picture in feature.pictures(state, viewer)} - {""}


def _size(data: bytes | Incoming) -> int:
    return len(data) if isinstance(data, bytes) else data.size


def keep(tx: Transaction, picture_id: str, data: bytes | Incoming) -> None:
    """Store a picture with the work that shows it. Unused ones stay for undo, until their room is needed."""
    sizes = {key: size for key, size in tx.journal.picture_sizes().items() if key not in tx.change.pictures}
    sizes |= {key: _size(new) for key, new in tx.change.pictures.items() if new is not None}
    if picture_id in sizes:
        return
    sizes[picture_id] = _size(data)
    shelf = format_of(picture_id).shelf
    used = set() if shelf.holds(sizes) else {*shown_to(REFEREE, tx.position.state), *tx.change.pictures, picture_id}
    unused = iter([key for key in sizes if key not in used and format_of(key).shelf is shelf])
    while not shelf.holds(sizes):
        if (dropped := next(unused, None)) is None:
            raise shelf.refusal()
        del sizes[dropped]
        tx.change.pictures[dropped] = None
    tx.change.pictures[picture_id] = data
