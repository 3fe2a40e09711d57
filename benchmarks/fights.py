"""Fights a second, compiled beside the same code interpreted; the memory of a long run; and a warm forecast.

uv run python -m benchmarks.fights [ENCOUNTER...]
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import psutil

from zorome.cli.encounter import read_encounter
from zorome.simulation.encounters import simulator_of
from zorome.simulation.runs import Runner
from zorome.simulation.tuning import forecast

EXAMPLES = Path(__file__).parents[1] / "examples"
ROUNDS = 5


def seconds(work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes(path: Path, battles: int) -> float:
    command = [sys.executable, "-m", "zorome", "simulate", str(path), "--battles", str(battles)]
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    return peak / 1e6


def measure(path: Path) -> None:
    game, state, _ = read_encounter(path, None)
    simulator = simulator_of(game)
    plain, compiled = (Runner(simulator, simulator.lay_out(state), compiled=on) for on in (False, True))
    assert plain.run(200, 1) == compiled.run(200, 1), "the two do not play the same fights"
    rounds = [
        (
            1_000 / seconds(lambda: plain.run(1_000, 1)),
            200_000 / seconds(lambda: compiled.run(200_000, 1, threads=1)),
            400_000 / seconds(lambda: compiled.run(400_000, 1)),
            seconds(lambda: forecast(game, state, threads=1)),
        )
        for _ in range(ROUNDS)
    ]
    slow, one, every, wait = map(median, zip(*rounds, strict=True))
    memory = " / ".join(f"{peak_megabytes(path, battles):.0f}" for battles in (10_000, 5_000_000))
    print(f"{path.name:20}{slow:12,.0f}{one:12,.0f}{every:12,.0f}{every / slow:8.0f}{wait * 1000:12.0f}{memory:>16}")


def main(*paths: str) -> None:
    print("Fights a second. The forecast is 20,000 fights on one core; memory is for 10,000 / 5,000,000 fights.")
    print(f"{'':20}{'interpreted':>12}{'one core':>12}{'all cores':>12}{'times':>8}{'forecast ms':>12}{'MB':>16}")
    for path in map(Path, paths or (EXAMPLES / "gatehouse.toml", EXAMPLES / "cellar.toml")):
        measure(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
