"""Writing that was deleted, overwritten or left behind by an undo, kept so that its writer can put it back.

Every collection and the pack have it with no code of their own: a request is compared with the table before it.
Each seat has a list of its own, so that nobody's writing can push out, or show in, anybody else's.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic_core import from_json, to_json

from zorome.core.model import Model
from zorome.core.seats import THE_GM, Role, Viewer
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection, Stored, Writing
from zorome.storage.patches import differing
from zorome.table.catalogue import collections
from zorome.table.position import Position
from zorome.table.transaction import Transaction

MOST_KEPT = 50
MOST_OF_ONE = 10  # so that work on one item does not push out all the others
KEPT_LIMIT = 400_000  # bytes for one seat, though its latest version is kept whatever its size
# Forms are saved as they are typed in. For this long after a version is kept, corrections make no other.
SITTING = 600  # seconds
CORRECTION = 12  # characters
MOST_CORRECTED = 4  # values at once
_A_CHOICE = re.compile(r"[a-z_]+")  # such as a weapon or a hair style, which is picked and not typed
PACK = "pack."  # before a section's name, in place of a collection's

Fate = Literal["deleted", "overwritten", "left"]


class Piece(Model):
    """One item as it was."""

    collection: str
    key: str
    title: Text = BLANK
    data: dict[str, Any]


class Version(Model):
    """All that one request took away from one seat."""

    time: int
    role: Role  # that the seat had then
    by: str  # the seat that sent the request
    fate: Fate
    pieces: Annotated[list[Piece], Field(min_length=1)]

    @property
    def places(self) -> list[tuple[str, str]]:
        return [(piece.collection, piece.key) for piece in self.pieces]


EARLIER = Collection("earlier", Version)  # by "seat/id", oldest first


def versions_of(writing: Writing, seat: str) -> dict[str, Version]:
    kept = writing[EARLIER]
    return {key: kept[key] for key in kept if key.startswith(f"{seat}/")}


def with_pack(position: Position) -> Stored:
    sections = {PACK + name: entries for name, entries in from_json(position.stored_pack).items()}
    return {**position.state.writing.stored, **sections}


def may_read(position: Position, viewer: Viewer, version: Version) -> bool:
    """What goes with a role or with a character is given up with it."""
    keeps_role = viewer.role == version.role or viewer.is_gm or version.role == "player"
    for piece in version.pieces:
        collection = collections(position.game).get(piece.collection)
        owner = collection.owner(position.state, piece.key) if collection and collection.owner else None
        if not (keeps_role if owner is None else viewer.is_gm or owner in ("", viewer.seat)):
            return False
    return True


def _alike(one: str, other: str) -> int:
    """How many characters they begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def _losses(old: object, new: object) -> Iterator[bool]:
    """One for each value in `old` that `new` does not have in full: whether that is more than a correction."""
    if old == new or old in ("", None):
        return
    if isinstance(old, dict):
        for key, value in old.items():
            yield from _losses(value, new.get(key) if isinstance(new, dict) else new)
        # Defaults are not stored, so a number or a choice that appears has taken the place of one.
        for key, value in new.items() if isinstance(new, dict) else ():
            if key not in old and (isinstance(value, int | float) or _A_CHOICE.fullmatch(str(value))):
                yield False
    elif isinstance(old, list):
        others = new if isinstance(new, list) else []
        for place, value in enumerate(old):
            if value not in others:
                yield from _losses(value, others[place] if place < len(others) else None)
    elif isinstance(old, str):
        words = new if isinstance(new, str) else ""
        start = _alike(old, words)
        end = _alike(old[start:][::-1], words[start:][::-1])
        if gone := len(old) - start - end:
            yield gone > min(CORRECTION, len(old) / 2) and not _A_CHOICE.fullmatch(old)
    else:
        yield False


def _owner(position: Position, name: str, key: str) -> str:
    collection = collections(position.game).get(name)
    owner = collection.owner(position.state, key) if collection and collection.owner else ""
    return position.record.leader() if owner == THE_GM else owner


def _piece(position: Position, name: str, key: str, data: dict[str, Any]) -> Piece:
    collection = collections(position.game).get(name)
    if collection and collection.title:
        return Piece(collection=name, key=key, title=collection.title(position.state, key), data=data)
    return Piece(collection=name, key=key, title=Text.of(data.get("title") or data.get("name")), data=data)


def _is_being_typed(tx: Transaction, name: str, key: str) -> bool:
    """What putting back overwrites is always kept, so that it can be put back in its turn."""
    return tx.order.command.get("type") != "put_back" and any(
        (name, key) in version.places and version.by == tx.viewer.seat and tx.sources.clock() - version.time < SITTING
        for version in versions_of(tx.position.state.writing, tx.viewer.seat).values()
    )


def _replaced(tx: Transaction, before: Position) -> Iterator[tuple[str, Fate, Piece]]:
    """Each for the seat that replaced it, and for the one whose own it was."""
    then, now = before.state.writing.stored, tx.position.state.writing.stored
    if before.stored_pack != tx.position.stored_pack:
        then, now = with_pack(before), with_pack(tx.position)
    for name, items in then.items():
        collection = collections(before.game).get(name)
        if items is now.get(name) or not (collection.keeps_versions if collection else name.startswith(PACK)):
            continue
        for key in differing(items, now.get(name, {})):
            old, new = items[key], now.get(name, {}).get(key)
            losses = [True] if new is None else list(_losses(old, new))
            if not losses:
                continue
            seats = {_owner(before, name, key), tx.viewer.seat}
            if not any(losses) and len(losses) <= MOST_CORRECTED and _is_being_typed(tx, name, key):
                continue
            for seat in seats - {""}:
                yield seat, "deleted" if new is None else "overwritten", _piece(before, name, key, old)


def _left_behind(tx: Transaction, before: Position) -> Iterator[tuple[str, Fate, Piece]]:
    """Such as the notes on a character whose joining was undone."""
    for name, collection in collections(before.game).items():
        items: Mapping[str, Any] = before.state.writing.stored.get(name, {}) if collection.owner else {}
        for key, data in items.items():
            if (seat := _owner(before, name, key)) and not _owner(tx.position, name, key) and data:
                yield seat, "left", _piece(before, name, key, data)


def _keep(writing: Writing, seat: str, key: str, version: Version) -> None:
    alike = {other: kept for other, kept in versions_of(writing, seat).items() if kept.places == version.places}
    for place, (other, kept) in enumerate(reversed(alike.items()), 1):
        if kept.pieces == version.pieces or place >= MOST_OF_ONE:
            writing.drop(EARLIER, other)
    writing.put(EARLIER, f"{seat}/{key}", version)
    size = 0
    for place, other in enumerate(reversed(versions_of(writing, seat))):
        size += len(to_json(writing.stored[EARLIER.name][other]))
        if place and (place >= MOST_KEPT or size > KEPT_LIMIT):
            writing.drop(EARLIER, other)


def keep_earlier(tx: Transaction, before: Position) -> None:
    """`before` is the table as the request found it."""
    lost = list(_replaced(tx, before))
    if tx.retold or before.state.owners != tx.position.state.owners:
        lost += _left_behind(tx, before)
    versions: dict[str, Version] = {}
    for seat, fate, piece in lost:
        if member := tx.record.seated().get(seat):
            time = int(tx.sources.clock())
            first = Version(time=time, role=member.role, by=tx.viewer.seat, fate=fate, pieces=[piece])
            if versions.setdefault(seat, first) is not first:
                versions[seat].pieces.append(piece)
    if versions:
        state = tx.position.state_for_writing()
        state.writing.editable = True
        for seat in sorted(versions):
            _keep(state.writing, seat, tx.receipt, versions[seat])
        tx.add("table", after=tx.position.after_writing(state))
