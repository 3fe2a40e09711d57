"""Where faces come from. Rules are handed dice and never make their own."""

import random
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text


class Purpose(NamedTuple):
    """What dice are rolled for. Stored dice are known by `id`, so it never changes."""

    id: str
    label: Text = BLANK  # shown to whoever is asked for real dice, so it holds no secret
    by_hand: bool = True  # False: the machine always rolls it


UNNAMED = Purpose("")


class Dice(Protocol):
    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        """The faces of `count` dice. `by` is the figure or seat that they are for, whoever rolls them."""


class RandomDice:
    def __init__(self, source: random.Random | None = None) -> None:
        self._source = source or random.SystemRandom()

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        # One uniform number, read as digits, asks the system for randomness once rather than once a die.
        digits = self._source.randrange(sides**count)
        faces = []
        for _ in range(count):
            digits, face = divmod(digits, sides)
            faces.append(face + 1)
        return tuple(faces)


def check_faces(faces: Iterable[int], sides: int) -> None:
    for face in faces:
        if type(face) is not int or not 1 <= face <= sides:
            impossible = Text("A D{sides} cannot show {face}.", "D{sides} で {face} の目は出ません。")
            raise Refused(impossible.format(sides=sides, face=repr(face)))


class KnownDice:
    """Hands out given faces in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = tuple(faces)
        self._used = 0

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        faces = self._faces[self._used : self._used + count]
        if len(faces) < count:
            few = Text(
                "Too few faces: {given} given, and at least {needed} needed.",
                "出目が足りません。{needed}個以上必要ですが、{given}個しかありません。",
            )
            raise Refused(few.format(given=len(self._faces), needed=self._used + count))
        check_faces(faces, sides)
        self._used += count
        return faces

    def finish(self) -> None:
        """Refuse faces that nothing asked for."""
        if self._used < len(self._faces):
            many = Text(
                "Too many faces: {given} given, and only {used} needed.",
                "出目が多すぎます。必要なのは{used}個ですが、{given}個あります。",
            )
            raise Refused(many.format(given=len(self._faces), used=self._used))
