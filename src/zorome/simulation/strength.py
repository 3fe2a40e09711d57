"""A foe's strength: how many ready characters one of it is a match for."""

from collections.abc import Callable, Sequence
from itertools import cycle, islice
from math import log
from typing import Any

from zorome.core.game import Game
from zorome.core.serialising import restore
from zorome.simulation.encounters import set_up, simulator_of
from zorome.simulation.runs import Runner

BATTLES = 4_000
FOES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40)
HEROES = (6, 7, 8, 10, 12, 18, 24)
MOST_IN_AN_ENTRY = 20


def _even_at(counts: Sequence[int], lead: Callable[[int], float]) -> float:
    """The count at which a lead that shrinks is gone, interpolated."""
    fewer, before = counts[0], lead(counts[0])
    for count in counts[1:]:
        now = lead(count)
        if now < 0:
            return fewer + (count - fewer) * before / (before - now)
        fewer, before = count, now
    return counts[-1]


def strength(game: Game[Any], foe: str) -> float:
    """Characters for each foe, in the fight that they win half the time. One side is six ready ones, or one foe."""
    simulator, pack = simulator_of(game), game.default_pack
    ready = simulator.ready_party(restore(game, {}, pack))

    def lead(heroes: int, foes: int) -> float:
        """The party's odds of winning, as a logarithm."""
        groups = [{"foe": foe, "count": min(MOST_IN_AN_ENTRY, foes - had)} for had in range(0, foes, MOST_IN_AN_ENTRY)]
        state = set_up(game, pack, list(islice(cycle(ready), heroes)), groups, {})
        wins = Runner(simulator, simulator.lay_out(state)).run(BATTLES, 0).win_rate
        return log((wins + 1 / BATTLES) / (1 - wins + 1 / BATTLES))

    if lead(HEROES[0], 1) < 0:
        return _even_at(HEROES, lambda heroes: -lead(heroes, 1))
    return HEROES[0] / _even_at(FOES, lambda foes: lead(HEROES[0], foes))
