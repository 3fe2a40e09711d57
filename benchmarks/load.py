"""From a command to the last screen of its table, on loopback, beside a bare room.

uv run python -m benchmarks.load [TABLES,FIGHTING ...]
"""

import asyncio
import html
import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from statistics import median, quantiles
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import connect

from tests.support.parties import READY

WARM_UP, SECONDS = 3, 20
BARE, TALK, FIGHTS = "bare room", "talk and dice", "fight actions"
# So many tables, of which so many are fighting while the rest talk and roll.
RUNS = ["200,0", "200,25", "200,200", "50,50", "250,0"]
CHAT = [{"command": {"type": "say", "words": text}} for text in ("I listen at the door.", "2D6+7>=15", "1D20<=12")]
OFFER = re.compile(r'class="btn offer[^"]*" data-send="(.*?)"')
# Nobody falls, so that every command is one of a fight.
DUMMY = {"name": "Dummy", "count": 4, "abilities": {"LIF": 99, "STR": 1, "DEX": 1}}
THUG = {
    "foe": "thug",
    "count": 4,
    "skills": {"impact_weapons": 0, "dodge": 99},
    "abilities": {"CON": 99},
    "equipped": ["club", "riot_gear"],
}
FOES = {"fantasy": {"type": "muster", "foes": [DUMMY]}, "kult": {"type": "add_foes", "start": True, "foes": [THUG]}}


@contextmanager
def serving(bare: bool):
    with socket.create_server(("127.0.0.1", 0)) as free, tempfile.TemporaryDirectory() as folder:
        port = str(free.getsockname()[1])
        free.close()
        ours = ["zorome", "serve", "--host", "127.0.0.1", "--port", port, "--data", folder, "--no-browser"]
        command = ["benchmarks.bare_room", port, folder] if bare else ours
        process = psutil.Popen([sys.executable, "-m", *command], stdout=subprocess.DEVNULL)
        try:
            while not any(link.status == "LISTEN" for link in process.net_connections()):
                time.sleep(0.1)
            yield process, int(port)
        finally:
            process.terminate()
            process.wait()


class Table:
    """One keep-alive connection for the commands, written by hand so that the client takes little of the machine."""

    def __init__(self, port: int, seats: int) -> None:
        self.port, self.seats, self.ids, self.order = port, seats, count(), {"command": {"type": "attack"}}
        self.sockets, self.readers, self.unheard, self.heard = [], [], 0, asyncio.Event()
        self.stream = None

    async def request(self, path: str, body: str = "", cookie: str = "", kind: str = "application/json"):
        if self.stream is None or self.stream[0].at_eof():
            self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\ncookie: {cookie}\r\n"
        writer.write(f"{head}content-type: {kind}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        return int(status.split()[1]), headers, await reader.readexactly(int(headers["content-length"]))

    async def _sit(self, path: str, form: str) -> tuple[str, str]:
        while (answer := await self.request(path, form, kind="application/x-www-form-urlencoded"))[0] == 429:
            await asyncio.sleep(1)
        return answer[1]["location"].partition("#")[0], answer[1]["set-cookie"].partition(";")[0]

    async def send(self, seat: tuple[str, str], order: dict) -> None:
        status, _, body = await self.request(
            seat[0] + "commands", json.dumps({"id": str(next(self.ids)), **order}), seat[1]
        )
        assert status == 200, body

    async def open(self, number: int, kind: str) -> None:
        self.kind = kind
        seats = [(f"/room{number}/", "")] * self.seats
        if kind != BARE:
            game_id = list(READY)[number % 2]
            seats[0] = gm = await self._sit("/tables", f"game={game_id}")
            link = json.loads((await self.request(gm[0] + "views/invite", cookie=gm[1]))[2])["links"][0]
            for n in range(1, self.seats):
                seats[n] = await self._sit(urlsplit(link).path, f"name=P{n}")
                await self.send(seats[n], {"command": {"type": "take_ready", "ready": READY[game_id][n - 1]}})
        if kind == FIGHTS:
            await self.send(gm, {"command": FOES[game_id]})
            if game_id == "fantasy":
                await self.send(gm, {"command": {"type": "next_turn"}})
        self.gm = seats[0]
        for n, (path, cookie) in enumerate(seats):
            address = f"ws://127.0.0.1:{self.port}{path}live?lang={'ja' if n % 2 else 'en'}"
            how = {"additional_headers": {"cookie": cookie}, "proxy": None, "compression": None, "ping_interval": None}
            self.sockets.append(await connect(address, **how))
            self.readers.append(asyncio.create_task(self._read(self.sockets[-1], is_gm=not n)))

    async def _read(self, screen, is_gm: bool) -> None:
        async for message in screen:
            if is_gm and (offer := OFFER.search(json.loads(message).get("panels", {}).get("dock", ""))):
                self.order = json.loads(html.unescape(offer[1]))
            if message.startswith('{"append"'):
                self.unheard -= 1
                if not self.unheard:
                    self.heard.set()

    async def timed(self) -> float:
        self.unheard, start = self.seats, time.perf_counter()
        self.heard.clear()
        await self.send(self.gm, random.choice(CHAT) if self.kind == TALK else self.order)
        await asyncio.wait_for(self.heard.wait(), 60)
        return (time.perf_counter() - start) * 1000

    async def play(self, seconds: int) -> list[float]:
        start, times = time.perf_counter() + random.random(), []
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            times.append(await self.timed())
        return times

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(10 + random.random())
            for screen in self.sockets:
                await screen.send("{}")


async def one_table(port: int, kind: str) -> float:
    table = Table(port, seats=6)
    await table.open(0, kind)
    times = []
    for _ in range(120):
        await asyncio.sleep(0.05)
        times.append(await table.timed())
    return median(times[20:])


async def many_tables(process, port: int, kinds: list[str]) -> str:
    tables, beats = [Table(port, seats=5) for _ in kinds], []
    for number, table in enumerate(tables):
        await table.open(number, kinds[number])
        beats.append(asyncio.create_task(table.keep_alive()))
    await asyncio.gather(*(table.play(WARM_UP) for table in tables))
    used, start = sum(process.cpu_times()[:2]), time.perf_counter()
    psutil.cpu_times_percent()
    times = [each for played in await asyncio.gather(*(table.play(SECONDS) for table in tables)) for each in played]
    used, memory = sum(process.cpu_times()[:2]) - used, process.memory_info().rss / 1e6
    busy, each = used / (time.perf_counter() - start), used / len(times) * 1000
    # On a virtual machine, the time that its host gives to others sets the tail more than anything here does.
    stolen = getattr(psutil.cpu_times_percent(), "steal", 0)
    return f"{median(times):9.1f}{quantiles(times, n=100)[-1]:9.1f}{memory:7.0f}{busy:7.0%}{each:9.1f}{stolen:7.0f}%"


def run(kinds: list[str]) -> None:
    with serving(BARE in kinds) as (process, port):
        fighting = "bare" if BARE in kinds else kinds.count(FIGHTS)
        print(f"{len(kinds):6}{fighting:>10}{asyncio.run(many_tables(process, port, kinds))}", flush=True)


def main(*runs: str) -> None:
    single = {}
    for kind in (BARE, FIGHTS):
        with serving(kind == BARE) as (process, port):
            idle = process.memory_info().rss / 1e6
            single[kind] = asyncio.run(one_table(port, kind))
    ours, floor = single[FIGHTS], single[BARE]
    print(f"One fight, six seats: {ours:.1f} ms; the bare room: {floor:.1f} ms; {ours / floor:.1f} times as long")
    print(f"The idle server: {idle:.0f} MB\n\nTables of five seats, a command a second each, for {SECONDS} s")
    print("Tables  Fighting   p50 ms   p99 ms     MB    CPU  ms each  Stolen")
    run([BARE] * 200)
    for each in runs or RUNS:
        tables, fighting = map(int, each.split(","))
        run([FIGHTS] * fighting + [TALK] * (tables - fighting))


if __name__ == "__main__":
    main(*sys.argv[1:])
