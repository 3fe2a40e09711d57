"""From a command to the last screen of its table, for many tables at a human pace, beside as many bare rooms.

uv run python -m benchmarks.load [TABLES]
"""

import asyncio
import random
import resource
import sys
import time
from statistics import median, quantiles

import psutil

from benchmarks.tables import BARE, FIGHT, SEATS, TALK, Table, cpu_seconds, serving
from tests.support.parties import GAMES

PACE = 10  # seconds between one table's commands
WARM_UP, ROUNDS = 1, 6


async def play(table: Table, rounds: int) -> list[float]:
    """Each command falls at a random moment of its interval, so that some meet."""
    start, times = time.perf_counter(), []
    for n in range(rounds):
        await asyncio.sleep(start + (n + random.random()) * PACE - time.perf_counter())
        times.append(await table.timed())
    return times


async def measure(server: psutil.Process, port: int, kinds: list[str]) -> str:
    tables, beats = [Table(port, kind, list(GAMES)[n % len(GAMES)], n) for n, kind in enumerate(kinds)], []
    for table in tables:
        await table.open()
        beats.append(asyncio.create_task(table.keep_alive()))
    await asyncio.gather(*(play(table, WARM_UP) for table in tables))
    used, start = cpu_seconds(server), time.perf_counter()
    psutil.cpu_times_percent()
    times = [each for played in await asyncio.gather(*(play(table, ROUNDS) for table in tables)) for each in played]
    busy, memory = (cpu_seconds(server) - used) / (time.perf_counter() - start), server.memory_info().rss / 1e6
    # On a virtual machine, the time that its host gives to others sets the tail more than anything here does.
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    for table in tables:
        await table.check()
    return f"{median(times):9.1f}{quantiles(times, n=100)[-1]:9.1f}{memory:7.0f}{busy:7.0%}{stolen:7.0f}%"


def main(tables: str = "1000") -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 1000 + 2 * SEATS * int(tables)), most))
    print(f"{tables} tables of {SEATS} seats, a command every {PACE} s, a third of them in fights")
    print("            p50 ms   p99 ms     MB    CPU  Stolen")
    for name, kinds in {"Bare": [BARE] * 3, "Zorome": [FIGHT, TALK, TALK]}.items():
        with serving(bare=BARE in kinds) as (server, port):
            print(f"{name:9}{asyncio.run(measure(server, port, [kinds[n % 3] for n in range(int(tables))]))}")


if __name__ == "__main__":
    main(*sys.argv[1:])
