"""The features' share of play, such as the present scene. It is undone together with the game's state."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from zorome.core.model import Model


class Part(Model):
    """Every field has a default, which is how a new table has it."""

    key: ClassVar[str]


P = TypeVar("P", bound=Part)


class Parts:
    """A part is read when it is first wanted, and a command then changes it in place."""

    def __init__(self, stored: Mapping[str, Any] | None = None) -> None:
        self._stored = stored or {}
        self._read: dict[str, Any] = {}

    def __getitem__(self, kind: type[P]) -> P:
        if kind.key not in self._read:
            self._read[kind.key] = kind.model_validate(self._stored.get(kind.key, {}))
        part: P = self._read[kind.key]
        return part

    def dump(self) -> dict[str, Any]:
        # One that was only looked at is left out, so that looking never shows as a change.
        used = {key: part for key, part in self._read.items() if key in self._stored or part != type(part)()}
        return {**self._stored, **{key: part.model_dump(mode="json") for key, part in used.items()}}
