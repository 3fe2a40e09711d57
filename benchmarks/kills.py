"""Kills the server at random moments during play in both games.

uv run python -m benchmarks.kills [KILLS]
"""

import sys
import tempfile
from pathlib import Path

from tests.support.kills import kill_during_play


def main(kills: int = 100) -> None:
    with tempfile.TemporaryDirectory() as folder:
        found = kill_during_play(Path(folder), kills)
    print(f"{kills} kills, {found['acknowledged']:,} commands: {found['lost']} lost, {found['twice']} done twice")
    if found["lost"] or found["twice"]:
        sys.exit(1)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
