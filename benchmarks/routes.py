"""Schemathesis against the OpenAPI description, as a GM of each game. It looks for 500s.

uv run python -m benchmarks.routes
"""

import subprocess
import tempfile
from pathlib import Path

import httpx

from tests.support.parties import GAMES
from tests.support.server import Server

HOW = [
    "--checks",
    "not_a_server_error",
    "--phases",
    "examples,fuzzing",
    "--max-examples",
    "100",
    "--continue-on-failure",
]


def main() -> None:
    for game_id in GAMES:
        with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
            opened = httpx.post(f"{server.url}/tables", data={"game": game_id}, trust_env=False)
            _, _, table, seat, _ = opened.headers["location"].split("/")
            Path(folder, "schemathesis.toml").write_text(f'[parameters]\ntable = "{table}"\nseat = "{seat}"', "utf-8")
            cookie = opened.headers["set-cookie"].partition(";")[0]
            target = [f"{server.url}/openapi.json", "--header", f"Cookie: {cookie}"]
            subprocess.run(["uv", "tool", "run", "schemathesis", "run", *target, *HOW], cwd=folder, check=False)


if __name__ == "__main__":
    main()
