"""Kills the server at random moments during play in both games, uploads, imports and backups. Not for Windows.

uv run python -m benchmarks.kills [KILLS [SECONDS]]
"""

import multiprocessing
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

from tests.support.kills import kill_during_play
from tests.support.server import Server

FORKS = multiprocessing.get_context("forkserver")


def _serve(port: int, data: Path, output: Path) -> None:
    from zorome.cli.serve import serve

    with output.open("ab") as file:
        os.dup2(file.fileno(), 2)
    sys.stdout = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    serve("127.0.0.1", port, data, no_browser=True)


class ForkedServer(Server):
    """Forked from a process that has loaded the code and has never opened this folder, so that it starts quickly."""

    def start(self):
        if not self.port:
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
        self.process = FORKS.Process(target=_serve, args=(self.port, self.data, self._output))
        self.process.start()
        self.process.wait = self.process.join
        return self

    def __enter__(self):
        self.start()
        while not (self.data / "address.txt").exists():
            assert self.process.is_alive(), self.output
            time.sleep(0.05)
        return self


def main(kills: int = 100, seconds: int | None = None) -> None:
    FORKS.set_forkserver_preload(["tests.support.kills", "benchmarks.loaded"])
    with tempfile.TemporaryDirectory() as folder:
        found = kill_during_play(Path(folder), kills, server=ForkedServer, seconds=seconds)
    for what, count in found.items():
        print(f"{what:14}{count:8,}")
    if found["lost"] or found["twice"] or found["broken"]:
        sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
