"""Killing a real server at random moments during play, and counting what was lost or done twice."""

import random
import sqlite3
import threading
import time
from collections import Counter
from contextlib import closing
from itertools import count
from zipfile import ZipFile

import httpx

from tests.support.parties import FOE, READY
from tests.support.pictures import png
from tests.support.server import Server
from zorome.table.files.backups import backups_of
from zorome.table.table_store import TableStore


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
                time.sleep(0.02)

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


class Mover(threading.Thread):
    """Opens tables, uploads pictures to them, exports and imports them. What is not answered it tries afresh."""

    def __init__(self, url):
        super().__init__(daemon=True)
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=30)
        self.pictures, self.done, self.playing = {}, Counter(), True  # how many pictures each table must have

    def _call(self, kind, method, path, **how):
        while True:
            try:
                answer = self.client.request(method, path, **how)
            except httpx.TransportError as error:
                self.done[f"cut {kind}"] += not isinstance(error, httpx.ConnectError)
                time.sleep(0.02)
            else:
                assert answer.status_code < 400, answer.text
                self.done[kind] += 1
                return answer

    def run(self):
        while self.playing:
            self.client.cookies.clear()
            seat = self._call("tables", "POST", "/tables", data={"game": "kult"}).headers["location"].partition("#")[0]
            for _ in range(2):
                self._call("uploads", "POST", seat + "uploads/handout", content=png())
            file = self._call("exports", "GET", seat + "export").content
            copy = self._call("imports", "POST", "/uploads/table", content=file).json()["go"]
            self.pictures |= {path.split("/")[2]: 2 for path in (seat, copy)}
            time.sleep(0.1)
        self.finished = True

    def audit(self, store):
        """Every table and backup must be whole, whether or not it was acknowledged."""
        found = Counter(self.done, lost=len(self.pictures.keys() - set(store.ids())))
        found["broken"] = sum(path.suffix != ".zorome" for path in store.folder.glob("*.[zi]*"))
        for table_id in store.ids():
            with closing(store.open(table_id)) as table:
                kept, handouts = table.journal.picture_sizes(), table.state.writing.stored.get("handouts", {})
            found["lost"] += len(kept) < self.pictures.get(table_id, 0)
            found["broken"] += {handout["picture"] for handout in handouts.values()} != kept.keys()
            for backup in backups_of(store, table_id):
                with ZipFile(backup.path) as archive:
                    found.update(backups=1, broken=archive.testzip() is not None)
        return found


def kill_during_play(folder, kills, seed=0, server=Server, seconds=None):
    """With `seconds`, it stops early once they have passed."""
    chance = random.Random(seed)
    end = time.monotonic() + (seconds or 1e9)
    with server(folder) as server:
        tables = [Gm(server.url, game_id, seed) for game_id in READY]
        mover, found = Mover(server.url), Counter(lost=0, twice=0)
        for client in (*tables, mover):
            client.start()
        while found["kills"] < kills and time.monotonic() < end:
            # Play must have resumed at every table before the next kill.
            marks, deadline = [len(gm.acknowledged) for gm in tables], time.monotonic() + 120
            while any(len(gm.acknowledged) == mark for gm, mark in zip(tables, marks, strict=True)):
                assert time.monotonic() < deadline, "a client did not recover"
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.2))
            server.kill()
            server.start()
            found["kills"] += 1
        mover.playing = False
        mover.join(120)
        assert mover.finished
        mover.client.close()
        for gm in tables:
            gm.playing = False
            gm.join(120)
            assert gm.finished
            found.update(gm.audit(server), acknowledged=len(gm.acknowledged), retries=gm.retries)
            gm.client.close()
    found.update(mover.audit(TableStore(server.data)))
    return found
