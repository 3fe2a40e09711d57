"""What every game's simulated fight is made of: a board of integers, and dice that live on it.

A board is one flat run of integers. It is a list when the fight is interpreted and a bare pointer when it is compiled,
so the code that reads it only ever indexes it. A fighter is known by where its record starts.
"""

from typing import NamedTuple

from zorome.core.text import Text

Board = list[int]

DICE, ROUNDS = range(2)  # the first cells of every board: the generator's state, and the rounds played so far
OWN_CELLS = 2  # where a game's own cells begin
NOBODY = 0  # no fighter's record starts here

WON, LOST, UNDECIDED = range(3)
MOST_ROUNDS = 100  # a fight that lasts longer is undecided

# Every product is cut to 63 bits at once, so that Python's integers and a machine's, which wrap, stay equal.
_BITS = (1 << 63) - 1
_MULTIPLIER = 3512401965023503517  # for a multiplicative generator modulo 2**63, whose upper half alone is used


class Position(NamedTuple):
    """A fight, ready to be played from where it stands."""

    board: Board
    changing: int  # only the cells before this one change during a fight
    party: dict[int, Text]  # the living heroes' names, by where their records start
    foes: int  # how many are still to be beaten
    tactics: tuple[frozenset[str], frozenset[str]]  # those that the party and the foes play by


def _scrambled(value: int) -> int:
    value = (value ^ (value >> 31)) * 0x3F58476D1CE4E5B9 & _BITS
    value = (value ^ (value >> 27)) * 0x14D049BB133111EB & _BITS
    return value ^ (value >> 32)


def dice_for(seed: int, fight: int) -> int:
    """The generator's first state. It depends on the fight's number alone, and not on which thread plays it."""
    return _scrambled(_scrambled(seed ^ _MULTIPLIER) ^ fight) | 1


def die(board: Board, sides: int) -> int:
    state = board[DICE] * _MULTIPLIER & _BITS
    board[DICE] = state
    return ((state >> 31) * sides >> 32) + 1
