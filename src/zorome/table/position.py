"""A table at one instant. A position is never changed: a command makes the next one."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic_core import from_json, to_json

from zorome import games
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.core.parts import Parts
from zorome.core.seats import Member
from zorome.core.serialising import copy_of, dump, restore
from zorome.core.state import GameState
from zorome.core.upgrades import FORMAT_VERSION
from zorome.core.writing import Writing
from zorome.features.registry import FEATURES
from zorome.storage.patches import Document, Patch, apply, diff
from zorome.storage.record import Record

_CASTS = tuple(feature.speakers for feature in FEATURES if feature.speakers)


@lru_cache(maxsize=16)
def _shared_pack(game: Game[Any], stored: bytes) -> tuple[bytes, Pack]:
    """Most tables play with the same pack, so they share one in memory."""
    return stored, game.pack.model_validate(from_json(stored))


def _members(record: Record) -> dict[str, Member]:
    return {
        key: Member(seat.name, seat.role, seat.role != "spectator" or record.spectators_talk)
        for key, seat in record.seated().items()
    }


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
    stored_parts: Document
    stored_pack: bytes

    @classmethod
    def of(cls, document: Document) -> "Position":
        record = Record.model_validate(document["record"])
        game = games.load(record.game)
        stored_pack, pack = _shared_pack(game, to_json(document["pack"]))
        state = restore(game, document["state"], pack)
        state.parts, state.writing, state.seats = (
            Parts(document["play"]),
            Writing(document["writing"]),
            _members(record),
        )
        state.casts = _CASTS
        return cls(game, record, state, document["record"], document["state"], document["play"], stored_pack)

    def document(self) -> Document:
        kept = {"record": self.stored_record, "pack": from_json(self.stored_pack), "writing": self.state.writing.stored}
        return {"version": FORMAT_VERSION, **self.play(), **kept}

    def play(self) -> Document:
        """The share of the document that undo takes back."""
        return {"state": self.stored_state, "play": self.stored_parts}

    def patched(self, patch: Patch) -> "Position":
        """Whatever the patch does outside play is left out."""
        play = self.play()
        play = apply(play, (step for step in patch if step[0][0] in play))
        state = copy_of(self.state, play["state"], play["play"])
        return replace(self, state=state, stored_state=play["state"], stored_parts=play["play"])

    def state_for_step(self) -> GameState[Any]:
        return copy_of(self.state, self.stored_state, self.stored_parts)

    def state_for_writing(self) -> GameState[Any]:
        """Its play is this position's own, and only for reading."""
        return self.state.model_copy(update={"writing": self.state.writing.copy()})

    def after_step(self, state: GameState[Any]) -> "Position":
        stored_state = dump(state)
        if stored_state == self.stored_state:
            stored_state = self.stored_state  # so that a forecast of it stays valid
        return replace(self.after_writing(state), stored_state=stored_state, stored_parts=state.parts.dump())

    def after_writing(self, state: GameState[Any]) -> "Position":
        same_pack = state.pack is self.state.pack
        return replace(
            self, state=state, stored_pack=self.stored_pack if same_pack else to_json(state.pack, by_alias=True)
        )

    def with_record(self, record: Record) -> "Position":
        state = self.state.model_copy(update={"seats": _members(record)})
        return replace(self, record=record, state=state, stored_record=record.model_dump(mode="json"))

    def play_patch_to(self, other: "Position") -> Patch:
        return diff(self.play(), other.play())

    def patch_to(self, other: "Position") -> Patch:
        """The change in play and in writing. The record's is measured once for a whole request."""
        patch = self.play_patch_to(other) + diff(self.state.writing.stored, other.state.writing.stored, ("writing",))
        if self.stored_pack != other.stored_pack:
            patch += diff(from_json(self.stored_pack), from_json(other.stored_pack), ("pack",))
        return patch
