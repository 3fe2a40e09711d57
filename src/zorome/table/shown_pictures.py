"""Which seat may fetch which picture, and which are kept."""

from typing import Any

from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE, Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.registry import FEATURES
from zorome.storage.pictures import MOST_PICTURES, STORED_LIMIT, fit
from zorome.table.transaction import Transaction


def shown_to(viewer: Viewer, state: GameState[Any]) -> set[str]:
    """The pictures that are somewhere on this seat's screens."""
    return {picture for feature in FEATURES if feature.pictures for picture in feature.pictures(state, viewer)} - {""}


def keep(tx: Transaction, picture_id: str, data: bytes) -> None:
    """Store a picture with the work that shows it. Unused ones stay for undo, until their room is needed."""
    sizes = tx.journal.picture_sizes() | {picture_id: len(data)}
    used = shown_to(REFEREE, tx.position.state)
    unused = iter([key for key in sizes if key not in used])
    while not fit(len(sizes), sum(sizes.values())):
        if (dropped := next(unused, None)) is None:
            full = Text(
                "A table holds at most {n} pictures, and {size} MB of them. Remove one first.",
                "1つの卓に置ける画像は{n}枚、合計 {size} MB までです。先に不要な画像を外してください。",
            )
            raise Refused(full.format(n=MOST_PICTURES, size=STORED_LIMIT // 1_000_000))
        del sizes[dropped]
        tx.change.pictures[dropped] = None
    tx.change.pictures[picture_id] = data
