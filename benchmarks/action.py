"""What one action of a four-on-four with five screens costs, beside the bare room: the server's CPU, and bytes.

uv run python -m benchmarks.action [ACTIONS]
"""

import asyncio
import sys

from benchmarks.tables import BARE, FIGHT, Table, cpu_seconds, serving
from tests.support.parties import GAMES

WARM_UP = 40
PAUSE = 0.02  # lets what an action sets off finish before the next


async def play(tables: list[Table], actions: int) -> None:
    """In turn, so that a drift in the machine's speed meets both alike."""
    for _ in range(actions):
        for table in tables:
            await table.timed()
            await asyncio.sleep(PAUSE)


async def measure(game_id: str, actions: int) -> str:
    with serving() as (server, port), serving(bare=True) as (bare, bare_port):
        tables = [table := Table(port, FIGHT, game_id), Table(bare_port, BARE, game_id)]
        for one in tables:
            await one.open()
        beating = asyncio.create_task(table.keep_alive())
        await play(tables, WARM_UP)

        def totals() -> list[float]:
            gm, *players = (screen.received for screen in table.screens)
            return [cpu_seconds(server) * 1000, cpu_seconds(bare) * 1000, sum(players) / len(players), gm]

        before = totals()
        await play(tables, actions)
        ours, floor, player, gm = ((now - then) / actions for then, now in zip(before, totals(), strict=True))
        await table.check()
        beating.cancel()
        for one in tables:
            await one.close()
    return f"{game_id:8}{ours:8.2f}{floor:9.2f}{ours / floor:7.1f}{player:14.0f}{gm:11.0f}"


def main(actions: str = "400") -> None:
    print("Game      CPU ms  Bare ms  Times  B to a player  To the GM")
    for game_id in GAMES:
        print(asyncio.run(measure(game_id, int(actions))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
