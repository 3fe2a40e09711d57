"""Dice, a clock and tokens that a test can foresee."""

import random
from itertools import count

from zorome.core.dice import RandomDice, check_faces
from zorome.table.sources import Sources


class LoadedDice:
    """Gives the faces that were loaded, then seeded random ones."""

    def __init__(self, seed=0):
        self.faces = []
        self._random = RandomDice(random.Random(seed))

    def roll(self, count, sides, by="", purpose=None):
        loaded, self.faces = self.faces[:count], self.faces[count:]
        check_faces(loaded, sides)
        # Loaded faces leave the seeded ones where they were.
        return (*loaded, *(self._random.roll(count - len(loaded), sides) if len(loaded) < count else ()))


class Clock:
    """Stands still until a test adds to `now`."""

    def __init__(self):
        self.now = 1_700_000_000

    def __call__(self):
        return self.now


def foreseeable(seed=0):
    tokens = count()
    return Sources(LoadedDice(seed), Clock(), lambda: f"token-{next(tokens):016}")
