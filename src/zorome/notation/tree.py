"""What a command asks for. Counts, sides and targets are already worked out, and within the limits."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import NamedTuple

from zorome.core.dice_commands import GameCommand

# Wherever dice are added up, 66 sides mean two six-sided dice read as tens and units.
D66_SIDES = 66

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Comparison(NamedTuple):
    sign: str
    target: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.target)

    def hits(self, sides: int) -> int:
        """How many faces of a die it holds for."""
        below, up_to = (min(max(bound, 0), sides) for bound in (self.target - 1, self.target))
        stretches = {self.target - 1: below, self.target: up_to - below, self.target + 1: sides - up_to}
        return sum(faces for value, faces in stretches.items() if self.holds(value))


class Pool(NamedTuple):
    number: int
    sides: int
    keep: str = ""  # KH, KL, DH or DL
    how_many: int = 0

    def kept(self) -> range:
        """The places of the dice that count, once the faces are in rising order."""
        chosen = min(self.how_many, self.number)
        match self.keep:
            case "KH":
                return range(self.number - chosen, self.number)
            case "KL":
                return range(chosen)
            case "DH":
                return range(self.number - chosen)
        return range(chosen, self.number)


class Brackets(NamedTuple):
    inner: Expression


class Negated(NamedTuple):
    inner: Expression
    times: int


class Chain(NamedTuple):
    """Operands worked from left to right, each with its sign and, after a division, its rounding."""

    first: Expression
    rest: list[tuple[str, Expression, str]]


Expression = int | Pool | Brackets | Negated | Chain


class Total(NamedTuple):
    """2D6+3>=10"""

    expression: Expression
    comparison: Comparison | None
    open_sign: str = ""  # the sign of 2D6>=?


class Count(NamedTuple):
    """3B6>=4"""

    pools: list[Pool]
    comparison: Comparison | None


class Reroll(NamedTuple):
    """2R6[6]>=5"""

    pools: list[Pool]
    again: Comparison
    comparison: Comparison | None


class OpenEnded(NamedTuple):
    """2U6[6]+1>=10"""

    pools: list[Pool]
    threshold: int
    modifier: int
    comparison: Comparison | None


class Tally(NamedTuple):
    """3TY6, and 3TZ6, which also lists the faces that did not come up."""

    pool: Pool
    letters: str


class D66(NamedTuple):
    order: str

    def read(self, first: int, second: int) -> int:
        if (self.order in ("A", "S") and first > second) or (self.order == "D" and first < second):
            first, second = second, first
        return first * 10 + second


class Calculation(NamedTuple):
    expression: Expression


class Choice(NamedTuple):
    items: list[str]
    picks: int
    brackets: str  # "[]", "()", or "" for items between spaces


class Game(NamedTuple):
    command: GameCommand


Command = Total | Count | Reroll | OpenEnded | Tally | D66 | Calculation | Choice | Game
