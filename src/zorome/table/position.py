"""A table at one instant. A position is never changed: a command makes the next one."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from zorome import games
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.core.serialising import dump, restore
from zorome.core.state import GameState
from zorome.storage.patches import Document, Patch, apply, diff
from zorome.table.record import Record


@lru_cache(maxsize=16)
def _shared_pack(game: Game[Any], stored: bytes) -> tuple[bytes, Pack]:
    """Most tables play with the same pack, so they share one in memory."""
    return stored, game.pack.model_validate(from_json(stored))


@dataclass(frozen=True, slots=True)
class Position:
    """The models, and beside them the data as it was stored, against which the next change is measured.

    The two differ when a later release has added a field; the next change then adds it to the stored data.
    """

    game: Game[Any]
    record: Record
    state: GameState[Any]
    stored_record: Document
    stored_state: Document
    stored_pack: bytes

    @classmethod
    def of(cls, document: Document) -> "Position":
        record = Record.model_validate(document["record"])
        game = games.load(record.game)
        stored_pack, pack = _shared_pack(game, to_json(document["pack"]))
        state = restore(game, document["state"], pack)
        return cls(game, record, state, document["record"], document["state"], stored_pack)

    def document(self) -> Document:
        return {"record": self.stored_record, "state": self.stored_state, "pack": from_json(self.stored_pack)}

    def patched(self, patch: Patch) -> "Position":
        return Position.of(apply(self.document(), patch))

    def scratch_state(self) -> GameState[Any]:
        state: GameState[Any] = restore(self.game, self.stored_state, self.state.pack)
        return state

    def with_state(self, state: GameState[Any]) -> "Position":
        same_pack = state.pack is self.state.pack
        stored_pack = self.stored_pack if same_pack else to_json(state.pack, by_alias=True)
        stored_state = dump(state)
        if stored_state == self.stored_state:
            stored_state = self.stored_state  # so that a forecast of it stays valid
        return Position(self.game, self.record, state, self.stored_record, stored_state, stored_pack)

    def with_record(self, record: Record) -> "Position":
        return replace(self, record=record, stored_record=record.model_dump(mode="json"))

    def patch_to(self, other: "Position") -> Patch:
        """The change in the game. The record's is kept apart, since it is never undone."""
        patch = diff(self.stored_state, other.stored_state, ("state",))
        if self.stored_pack != other.stored_pack:
            patch += diff(from_json(self.stored_pack), from_json(other.stored_pack), ("pack",))
        return patch
