"""Finding the smallest change to the foes that makes a fight as hard as is wanted."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from zorome.core.game import Game
from zorome.core.refusal import Refused
from zorome.core.retune import Retune
from zorome.simulation.encounters import State, simulator_of, state_after
from zorome.simulation.outlook import RISKS, Difficulty, Outlook
from zorome.simulation.runs import Runner

FORECAST_BATTLES = 20_000
FORECAST_EFFORT = 1_000_000_000
TRIAL_BATTLES = 4_000
TRIAL_EFFORT = 40_000_000
MOST_STEPS = 12
MOST_GROUPS = 6
MOST_TRIALS = 150


def forecast(game: Game[Any], state: State, seed: int = 0, threads: int = 0) -> Outlook:
    simulator = simulator_of(game)
    runner = Runner(simulator, simulator.lay_out(state))
    return runner.run(runner.affordable(FORECAST_BATTLES, FORECAST_EFFORT), seed, threads)


@dataclass(frozen=True)
class Proposal:
    change: Retune[Any]
    state: State
    outlook: Outlook  # from dice that the search never saw


def _changes(game: Game[Any], state: State, steps: int) -> Iterator[Retune[Any]]:
    """A foe more or fewer is one step, and so is a point of edge for them all."""
    retune = simulator_of(game).retune
    groups = sorted(retune.groups(state).values(), key=len, reverse=True)[:MOST_GROUPS]
    for more in range(-steps, steps + 1):
        for edge in sorted({steps - abs(more), abs(more) - steps}):
            for foe in [group[0] for group in groups] if more else [""]:
                yield retune(foe=foe, more=more, edge=edge)


def _goes_further(change: Retune[Any], other: Retune[Any], way: int) -> bool:
    comparable = change.foe == other.foe or not (change.foe and other.foe)
    return comparable and way * (change.more - other.more) >= 0 and way * (change.edge - other.edge) >= 0


def tune(game: Game[Any], state: State, wanted: Difficulty, seed: int = 0, threads: int = 0) -> Proposal | None:
    """The change of fewest steps, and among those the nearest to the middle of the band. None if none is found."""
    simulator, (least, below), seeds = simulator_of(game), RISKS[wanted], count(seed * 1000 + 1)
    middle = (least + min(below, 0.5)) / 2
    misses: list[tuple[Retune[Any], int]] = []  # each with the way in which it overshot
    trials = 0
    for steps in range(MOST_STEPS + 1):
        near = []
        for change in _changes(game, state, steps):
            if trials >= MOST_TRIALS or any(_goes_further(change, miss, way) for miss, way in misses):
                continue
            try:
                changed = state_after(game, state, change)
            except Refused:
                continue
            runner, trials = Runner(simulator, simulator.lay_out(changed)), trials + 1
            trial = runner.run(runner.affordable(TRIAL_BATTLES, TRIAL_EFFORT), next(seeds), threads)
            if least - trial.margin(trial.risk) <= trial.risk < below + trial.margin(trial.risk):
                near.append((abs(trial.risk - middle), change, changed))
            else:
                misses.append((change, 1 if trial.risk >= below else -1))
        for _, change, changed in sorted(near, key=lambda each: each[0]):
            confirmed = forecast(game, changed, next(seeds), threads)
            if confirmed.difficulty == wanted:
                return Proposal(change, changed, confirmed)
    return None
