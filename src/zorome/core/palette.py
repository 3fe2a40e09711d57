"""A character's numbers by name: for {name} in chat, and for a piece on another tool's table."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from zorome.core.text import Text

S_contra = TypeVar("S_contra", contravariant=True)


class Palette(Protocol[S_contra]):
    def values(self, state: S_contra, figure_id: str) -> Mapping[str, int]:
        """What {name} stands for in chat."""

    def numbers(self, state: S_contra, figure_id: str) -> Mapping[str, tuple[Text, int]]: ...

    def counters(self, state: S_contra, figure_id: str) -> Mapping[str, tuple[Text, int, int]]:
        """What changes in play, each with its value and its most."""

    def initiative(self, state: S_contra, figure_id: str) -> int: ...

    def lines(self, state: S_contra, figure_id: str) -> Iterable[tuple[str, Text]]:
        """Commands that BCDice knows, with the keys of `numbers` and `counters` in braces, and their labels."""

    def memo(self, state: S_contra, figure_id: str, secrets: bool) -> Iterable[tuple[Text, Text]]: ...
