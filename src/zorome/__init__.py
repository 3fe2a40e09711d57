"""Zorome: a table for two tabletop role-playing games.

`roll`, `odds` and `Refused` are the Python interface. Every other module is internal.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from zorome.core.dice import KnownDice, RandomDice
from zorome.core.refusal import Refused
from zorome.notation.games import chosen
from zorome.notation.reading import recall
from zorome.notation.result import Result, as_bcdice
from zorome.notation.rolling import Cup

if TYPE_CHECKING:
    from fractions import Fraction

__all__ = ["Refused", "odds", "roll"]

_RANDOM = RandomDice()


def roll(command: str, game: str | None = None, dice: Iterable[int] | None = None) -> Result:
    """Roll a dice command, or raise `Refused` with the reason.

    `game` limits the game commands to those of one game. `dice` gives the faces, in the order of rolling.

    >>> roll("2D6+3>=10", dice=[5, 3]).text
    '(2D6+3>=10) ＞ 8[5,3]+3 ＞ 11 ＞ 成功'
    """
    if dice is None:
        return as_bcdice(command, chosen(game), Cup(_RANDOM))
    known = KnownDice(dice)
    result = as_bcdice(command, chosen(game), Cup(known))
    known.finish()
    return result


def odds(command: str, game: str | None = None) -> Mapping[int | str, Fraction]:
    """The exact chance of each outcome that `roll(command)` can have, or `Refused` with the reason.

    >>> odds("2D6+8>=15")["success"]
    Fraction(7, 12)
    """
    from zorome.notation.odds import odds as exact

    return exact(recall(command, chosen(game)))
