"""What every game's simulated fight is made of: a board of integers, and dice that live on it.

A board is one flat run of integers. It is a list when the fight is interpreted and a bare pointer when it is compiled,
so the code that reads it only ever indexes it. A fighter is known by where its record starts.
"""

from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from zorome.core.text import Text

Board = list[int]

DICE, ROUNDS = range(2)  # the first cells of every board: the generator's state, and the rounds played so far
OWN_CELLS = 2  # where a game's own cells begin
NOBODY = 0  # no fighter's record starts here

WON, LOST, UNDECIDED = range(3)
STANDING, DOWN, DYING, DEAD = range(4)  # a hero's plight, once it is over
MOST_ROUNDS = 100  # a fight that lasts longer is undecided

# No product may pass 63 bits: compiled, an overflow is undefined, and the dice would differ from the interpreter's.
_HALF = (1 << 32) - 1
_MULTIPLIER = 2083801278  # for Marsaglia's multiply-with-carry generator, with a period of about 2**62


class StartingBoard(NamedTuple):
    """A fight, ready to be played from where it stands."""

    board: Board
    changing: int  # only the cells before this one change during a fight
    party: dict[int, Text]  # the living heroes' names, by where their records start
    foes: int  # how many are still to be beaten
    tactics: tuple[frozenset[str], frozenset[str]]  # those that the party and the foes play by


class Battle(NamedTuple):
    """A game's fight, in functions that Numba can compile. See docs/simulator.md."""

    fight: Callable[[Board], int]  # plays to the end, and returns it
    fate: Callable[[Board, int], tuple[int, int, int]]  # of one hero: a fate, a bit for each mark, and their plight
    calls: tuple[ModuleType, ...]  # the modules that are compiled along with those two's own


def _scrambled(value: int) -> int:
    value &= _HALF
    value = (value ^ (value >> 16)) * 0x21F0AAAD & _HALF
    value = (value ^ (value >> 15)) * 0x735A2D97 & _HALF
    return value ^ (value >> 15)


def dice_for(seed: int, fight: int) -> int:
    """The generator's first state. It depends on the fight's number alone, and not on which thread plays it."""
    low = _scrambled(_scrambled(fight + 1) + _scrambled(seed))
    carry = _scrambled(_scrambled(low + (seed >> 32)) + fight) % (_MULTIPLIER - 2) + 1
    return carry << 32 | low


def die(board: Board, sides: int) -> int:
    state = (board[DICE] & _HALF) * _MULTIPLIER + (board[DICE] >> 32)
    board[DICE] = state
    return ((state & _HALF) * sides >> 32) + 1
