"""Playing a fight many times, on every core."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from typing import Any

from zorome.core.battles import Battle, Board, StartingBoard
from zorome.core.refusal import Refused
from zorome.core.simulator import Simulator
from zorome.core.text import Text
from zorome.simulation import series
from zorome.simulation.outlook import Outlook

MOST_BATTLES = 100_000_000
SEED_BITS = 62
# Effort is counted in cells of the board times rounds. A core gets through some 2,000 million a second, compiled.
PIECE_EFFORT = 100_000_000
INTERPRETED_SLOWER = 100
PILOT = 20


@cache
def can_compile() -> bool:
    if find_spec("numba") is None:
        return False
    from zorome.simulation.compiled import SWITCHED_OFF

    return not SWITCHED_OFF


def series_of(battle: Battle, compiled: bool) -> series.Series:
    if not compiled:
        return series.series_of(battle)
    from zorome.simulation.compiled import compiled_series

    return compiled_series(battle)


def check_playable(start: StartingBoard) -> None:
    if not start.party:
        raise Refused(Text("There is nobody in the party to fight.", "戦えるキャラクターがいません。"))
    if not start.foes:
        raise Refused(Text("There are no foes to fight.", "戦う相手がいません。"))


class Runner:
    """Fight number n has the same dice whoever plays it, so neither threads nor compiling change a result."""

    def __init__(self, simulator: Simulator[Any], start: StartingBoard, compiled: bool = True) -> None:
        check_playable(start)
        self._simulator, self._start = simulator, start
        self.compiled = compiled and can_compile()
        self._series = series_of(simulator.battle, self.compiled)
        pilot = Outlook.of(simulator, start, self._play(0, 0, PILOT))
        # Each fighter looks at every other, so the work grows faster than the board.
        fighters = len(start.party) + start.foes
        effort = len(start.board) * (pilot.mean_rounds + 1) * max(1, fighters / 8)
        self._effort = effort * (1 if self.compiled else INTERPRETED_SLOWER)

    def affordable(self, wanted: int, effort: float) -> int:
        """As many of the wanted fights as that effort buys, in a round number. It depends on no clock."""
        most = int(effort / self._effort)
        return wanted if most >= wanted else max(50, int(float(f"{most:.1g}")))

    def final_board(self, seed: int) -> Board:
        """As a seed's first fight leaves it."""
        board = list(self._start.board)
        self._play(seed, 0, 1, board)
        return board

    def _play(self, seed: int, first: int, end: int, on: Board | None = None) -> Board:
        board, heroes = self._start.board, [*self._start.party, 0]
        tally = [0] * (series.HEROES + series.HERO_RECORD * len(heroes))
        self._series(on or list(board), board, heroes, tally, self._start.changing, seed % 2**SEED_BITS, first, end)
        return tally

    def run(self, battles: int, seed: int, threads: int = 0, progress: Callable[[int], None] | None = None) -> Outlook:
        threads = (threads or os.cpu_count() or 1) if self.compiled else 1
        size = max(1, min(int(PIECE_EFFORT / self._effort), -(-battles // threads)))
        total = self._play(seed, 0, 0)
        pieces: deque[Future[Board]] = deque()

        def collect() -> None:
            tally = pieces.popleft().result()
            total[:] = map(sum, zip(total, tally, strict=True))
            if progress:
                progress(sum(tally[: series.UNSCATHED]))

        with ThreadPoolExecutor(threads) as pool:
            for first in range(0, battles, size):
                pieces.append(pool.submit(self._play, seed, first, min(first + size, battles)))
                # Only a few are in hand at a time, so that memory does not grow and Ctrl+C is heard.
                if len(pieces) > 2 * threads:
                    collect()
            while pieces:
                collect()
        return Outlook.of(self._simulator, self._start, total)
