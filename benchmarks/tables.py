"""A server on loopback and the tables that play on it, for the benchmarks of the server."""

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
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address
from itertools import count
from urllib.parse import urlsplit

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.support.parties import READY

SEATS = 5
BARE, TALK, FIGHT = "bare room", "talk and dice", "fight"
CHAT = [{"command": {"type": "say", "words": text}} for text in ("I listen at the door.", "2D6+7>=15", "1D20<=12")]
OFFER = re.compile(r'class="btn offer[^"]*" data-send="(.*?)"')
# Nobody falls, so that every command is one of a four-on-four. `Table.check` makes sure.
DUMMY = {"name": "Dummy", "count": 4, "abilities": {"LIF": 99, "STR": 1, "DEX": 1}}
THUG = {
    "foe": "thug",
    "count": 4,
    "skills": {"impact_weapons": 0, "dodge": 99},
    "abilities": {"CON": 99},
    "equipped": ["club", "riot_gear"],
}
FIGHTS = {
    "fantasy": [{"type": "muster", "foes": [DUMMY]}, {"type": "next_turn"}],
    "kult": [{"type": "add_foes", "start": True, "foes": [THUG]}],
}


@contextmanager
def serving(bare: bool = False):
    with socket.create_server(("127.0.0.1", 0)) as free, tempfile.TemporaryDirectory() as folder:
        port = str(free.getsockname()[1])
        free.close()
        ours = ["zorome", "serve", "--host", "127.0.0.1", "--port", port, "--data", folder, "--no-browser"]
        command = ["benchmarks.bare_room", port, folder] if bare else ours
        process = psutil.Popen([sys.executable, "-m", *command], stdout=subprocess.DEVNULL)
        try:
            while not any(link.status == "LISTEN" for link in process.net_connections()):
                assert process.poll() is None, "The server did not start."
                time.sleep(0.1)
            yield process, int(port)
        finally:
            if process.poll() is None:
                process.terminate()
                process.wait()


def cpu_seconds(process: psutil.Process) -> float:
    """Of all its threads, and not of the forecast worker."""
    return sum(process.cpu_times()[:2])


class Screen(ClientConnection):
    """Counts the bytes that reach it, as they are on the wire."""

    received = 0

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        super().data_received(data)


class Table:
    """One keep-alive connection for the commands, written by hand so that the client takes little of the machine."""

    def __init__(self, port: int, kind: str, game_id: str, number: int = 0) -> None:
        self.port, self.kind, self.game_id, self.number = port, kind, game_id, number
        self.ids, self.order = count(), {"command": {"type": "attack"}}
        self.screens, self.readers, self.unheard, self.heard = [], [], set(), asyncio.Event()
        self.stream = None

    async def request(self, path: str, body: str = "", cookie: str = "", kind: str = "application/json"):
        """As a browser does, it asks again if the server was just closing the idle connection."""
        if self.stream and not self.stream[0].at_eof():
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                return await self._exchange(path, body, cookie, kind)
        self.stream = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._exchange(path, body, cookie, kind)

    async def _exchange(self, path: str, body: str, cookie: str, kind: str):
        reader, writer = self.stream
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\ncookie: {cookie}\r\n"
        # Each table is its own visitor behind a proxy, since one address may open only so many.
        head += f"x-forwarded-for: {IPv4Address('127.1.0.0') + self.number}\r\n"
        writer.write(f"{head}content-type: {kind}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        return int(status.split()[1]), headers, await reader.readexactly(int(headers["content-length"]))

    async def _sit(self, path: str, form: str) -> tuple[str, str]:
        status, headers, body = await self.request(path, form, kind="application/x-www-form-urlencoded")
        assert status == 303, body
        return headers["location"].partition("#")[0], headers["set-cookie"].partition(";")[0]

    async def send(self, seat: tuple[str, str], order: dict) -> None:
        body = json.dumps({"id": str(next(self.ids)), **order})
        status, _, answer = await self.request(seat[0] + "commands", body, seat[1])
        assert status == 200, answer

    async def view(self, panel: str):
        return json.loads((await self.request(f"{self.gm[0]}views/{panel}", cookie=self.gm[1]))[2])

    async def _gather(self) -> list[tuple[str, str]]:
        self.gm = await self._sit("/tables", f"game={self.game_id}")
        link, seats = urlsplit((await self.view("invite"))["links"][0]).path, [self.gm]
        for ready in READY[self.game_id][: SEATS - 1]:
            seats.append(await self._sit(link, f"name={ready}"))
            await self.send(seats[-1], {"command": {"type": "take_ready", "ready": ready}})
        return seats

    async def _start_fight(self) -> None:
        # A handgun's best hit is fatal at any Constitution, so Kult's heroes fight with their fists.
        for hero in (await self.view("side"))["cast"] if self.game_id == "kult" else ():
            await self.send(self.gm, {"command": {"type": "draw", "who": hero["id"], "weapon": "unarmed"}})
            fists = {"type": "adjust", "who": hero["id"], "skills": {"unarmed_combat": 12}, "abilities": {"STR": 10}}
            await self.send(self.gm, {"command": fists})
        for command in FIGHTS[self.game_id]:
            await self.send(self.gm, {"command": command})

    async def open(self) -> None:
        """The GM and two players read English, and two players Japanese."""
        seats = [(f"/room{self.number}/", "")] * SEATS if self.kind == BARE else await self._gather()
        self.gm = seats[0]
        if self.kind == FIGHT:
            await self._start_fight()
        for n, (path, cookie) in enumerate(seats):
            address = f"ws://127.0.0.1:{self.port}{path}live?lang={'ja' if n % 2 else 'en'}"
            how = {"additional_headers": {"cookie": cookie}, "proxy": None, "ping_interval": None}
            self.screens.append(await connect(address, create_connection=Screen, open_timeout=60, **how))
            if self.kind != BARE:
                self._hear(n, await self.screens[n].recv())
            self.readers.append(asyncio.create_task(self._read(n)))

    def _hear(self, seat: int, message: str) -> None:
        if not seat and (offer := OFFER.search(json.loads(message).get("panels", {}).get("dock", ""))):
            self.order = json.loads(html.unescape(offer[1]))
        if message.startswith('{"append"'):
            self.unheard.discard(seat)
            if not self.unheard:
                self.heard.set()

    async def _read(self, seat: int) -> None:
        async for message in self.screens[seat]:
            self._hear(seat, message)

    async def timed(self) -> float:
        """Milliseconds from a command to the last screen. In a fight it is the first offer on the GM's."""
        self.unheard, start = set(range(SEATS)), time.perf_counter()
        self.heard.clear()
        await self.send(self.gm, random.choice(CHAT) if self.kind == TALK else self.order)
        await asyncio.wait_for(self.heard.wait(), 60)
        return (time.perf_counter() - start) * 1000

    async def keep_alive(self) -> None:
        """As a browser does."""
        await asyncio.sleep(10 * random.random())
        while True:
            for screen in self.screens:
                await screen.send("{}")
            await asyncio.sleep(10)

    async def check(self) -> None:
        if self.kind == FIGHT:
            fallen = re.findall(r'"out": (\w+)', json.dumps(await self.view("stage")))
            assert fallen == ["false"] * 8, f"Someone fell in the {self.game_id} fight."

    async def close(self) -> None:
        await asyncio.gather(*(screen.close() for screen in self.screens))
