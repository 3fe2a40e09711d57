"""Killing a real server at random moments during play, and counting what was lost or done twice."""

import random
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from itertools import count

import httpx

from tests.support.parties import FOE, READY
from tests.support.server import Server


class Gm(threading.Thread):
    """Plays for everyone. Like a browser, it sends a command again under the same id until it is answered."""

    def __init__(self, url, game_id, seed):
        super().__init__(daemon=True)
        self.game_id, self.chance, self.ids = game_id, random.Random(seed), count()
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=30)
        self.path = self.client.post("/tables", data={"game": game_id}).headers["location"].partition("#")[0]
        self.acknowledged, self.said, self.retries, self.playing = [], [], 0, True

    def _until_answered(self, method, path, **how):
        while True:
            try:
                return self.client.request(method, self.path + path, **how)
            except httpx.TransportError:
                self.retries += 1
                time.sleep(0.05)

    def send(self, command, at=""):
        order = {"id": str(next(self.ids)), "command": command, "at": at, "overrule": True}
        answer = self._until_answered("POST", "commands", json=order)
        assert answer.status_code == 200, answer.text
        self.acknowledged.append(answer.json()["id"])

    def _step(self):
        prompts = self._until_answered("GET", "views/dock").json()["prompts"]
        if prompts[0]["key"] == "between":
            for who, *_ in self._until_answered("GET", "views/sheet").json()["others"]:
                self.send({"type": "remove", "who": who})
            for ready in READY[self.game_id][:3]:
                self.send({"type": "take_ready", "ready": ready})
            start = {"type": "muster"} if self.game_id == "fantasy" else {"type": "add_foes", "start": True}
            self.send(start | {"foes": [{"foe": FOE[self.game_id], "count": 4}]})
            return
        offers = (one for prompt in prompts for group in prompt["groups"] for one in group["offers"])
        offer = next(one for one in offers if "command" in one and not one["refusal"]["en"])
        self.send(offer["command"], offer["at"])

    def run(self):
        while self.playing:
            self._step()
            if self.chance.random() < 0.3:
                self.said.append(f"line {len(self.said)}.")
                self.send({"type": "say", "words": self.said[-1]})
        self.finished = True

    def audit(self, server):
        """How many acknowledged commands are missing, and how many were done without being acknowledged, or twice."""
        with closing(sqlite3.connect(server.data / f"{self.path.split('/')[2]}.zorome")) as database:
            stored = {key for (key,) in database.execute("SELECT id FROM entries WHERE seq > 1 AND kind != 'follow'")}
        log = self.client.get(self.path + "log.txt").text
        heard = [log.count(line) for line in self.said]
        lost = len(set(self.acknowledged) - stored) + heard.count(0)
        return Counter(lost=lost, twice=len(stored - set(self.acknowledged)) + sum(times > 1 for times in heard))


def kill_during_play(folder, kills, seed=0):
    chance = random.Random(seed)
    with Server(folder) as server:
        tables = [Gm(server.url, game_id, seed) for game_id in READY]
        for gm in tables:
            gm.start()
        for _ in range(kills):
            # Play must have resumed at every table before the next kill.
            marks, deadline = [len(gm.acknowledged) for gm in tables], time.monotonic() + 120
            while any(len(gm.acknowledged) == mark for gm, mark in zip(tables, marks, strict=True)):
                assert time.monotonic() < deadline, "a client did not recover"
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.4))
            server.kill()
            server.start()
        found = Counter(lost=0, twice=0)
        for gm in tables:
            gm.playing = False
            gm.join(120)
            assert gm.finished
            found.update(gm.audit(server), acknowledged=len(gm.acknowledged), retries=gm.retries)
            gm.client.close()
    return found
