"""A command, a reconnection and opening the file, at a short table and a very long one.

uv run python -m benchmarks.long_table
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.client import Site
from tests.support.parties import check, ids, seat_party
from zorome.table.table import Request


def milliseconds(work, times: int) -> float:
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken) * 1000


def measure(site: Site, entries: int) -> str:
    gm, (ann, _) = seat_party(site, "fantasy", live=False)
    table = gm.table
    command, _ = check("fantasy", ids(table.state, False)[0])
    for number in range(table.journal.length, entries):
        table.submit(table.viewer(ann.id), Request(id=f"old{number}", command=command))
    rolling = milliseconds(lambda: ann.send(command), 50)
    waking = milliseconds(lambda: ann.connect().disconnect(), 20)
    opening = milliseconds(lambda: site.shelf.open(table.id).close(), 5)
    return f"{entries:8,}{rolling:10.1f}{waking:14.1f}{opening:10.1f}"


def main() -> None:
    print(f"Milliseconds, in one process\n{'entries':>8}{'command':>10}{'reconnection':>14}{'opening':>10}")
    for entries in (500, 5_000, 50_000):
        with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
            print(measure(site, entries), flush=True)


if __name__ == "__main__":
    main()
