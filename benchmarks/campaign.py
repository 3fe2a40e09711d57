"""A table of 50 evenings beside one of 5: opening it, searching it and a command.

uv run python -m benchmarks.campaign
"""

import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median

from tests.support.client import Seat, Site
from tests.support.parties import FOE, check, fight_commands, ids, seat_party
from zorome.features.chronicle import views
from zorome.features.chronicle.state import standing
from zorome.table.table import Request, Table

EVENINGS = (5, 50)
SCENES, LINES, CHECKS = 6, 30, 15  # in an evening, and in each of its scenes
ROUNDS = 15
WORDS = "The lamp in the window went out, and nobody in the village would say who had lit it."
_numbers = count()


def put_away(site: Site) -> None:
    """The server closes a table only when it has finished writing to it."""
    while len(site.app.state.rooms):
        site.client.portal.call(site.app.state.rooms.close_idle, 0)


def play_an_evening(table: Table, gm: Seat, player: Seat) -> None:
    def do(seat: Seat, kind: str = "", /, **command: object) -> str:
        request = Request(id=f"old{next(_numbers)}", command={"type": kind, **command})
        table.submit(table.viewer(seat.id), request)
        return table.receipt(table.viewer(seat.id), request)

    roll, _ = check("fantasy", ids(table.state, False)[0])
    names = [f"{table.state.evening}-{scene}" for scene in range(SCENES)]
    scenes = {f"s{scene}": {"title": f"Place {name}", "words": WORDS} for scene, name in enumerate(names)}
    do(gm, "open_adventure", script={"title": f"Adventure {table.state.evening}", "scenes": scenes})
    for scene, name in enumerate(names):
        do(gm, "go_to_scene", scene=f"s{scene}")
        for line in range(LINES):
            do(player, "say", words=f"{WORDS} {name}-{line}")
        for _ in range(CHECKS):
            do(player, **roll)
        do(player, "write_chronicle_entry", kind=("clue", "task")[scene % 2], title=f"Note {name}", words=WORDS)
        if scene % 3 == 0:
            for command in fight_commands(table.game, [{"foe": FOE["fantasy"], "count": 3}]):
                do(gm, **(command if isinstance(command, dict) else command.model_dump(mode="json", by_alias=True)))
            do(gm, "end_fight", result="victory")
            do(gm, "award", gold=5)
    do(gm, "say", words=WORDS, speaker=do(gm, "add_cast", name=f"Villager {table.state.evening}"))
    do(gm, "give_handout", everyone=True, handout=do(gm, "add_handout", title=f"Letter {name}", words=WORDS))
    do(gm, "end_evening", evening=table.state.evening)
    do(gm, "begin_evening")


def campaign(site: Site, evenings: int) -> tuple[Seat, Seat]:
    gm, (player, *_) = seat_party(site, "fantasy", players=4, live=False)
    put_away(site)
    with closing(site.shelf.open(gm.table_id)) as table:
        for _ in range(evenings):
            play_an_evening(table, gm, player)
    return gm, player


def tasks(site: Site, gm: Seat, player: Seat) -> dict[str, Callable[[], object]]:
    roll, _ = check("fantasy", ids(gm.table.state, False)[0])

    def open_it() -> None:
        player.get("")
        player.connect()

    return {
        "Opening, from the file to a player's screen": open_it,
        "The chronicle, the first time": lambda: player.drawer("chronicle"),
        "A search of the chronicle, the first time": lambda: player.drawer("chronicle/search/0/Note 3-4"),
        "The next search of it": lambda: player.drawer("chronicle/search/0/Place 2-1"),
        "Closing the chronicle": lambda: player.drawer(""),
        "The first roll": lambda: player.send(roll),
        "The next roll": lambda: player.send(roll),
        "A line of talk": lambda: player.send({"type": "say", "words": WORDS}),
        "A new scene, which the chronicle enters": lambda: gm.send(
            {"type": "set_scene", "title": f"Somewhere {next(_numbers)}"}
        ),
        "A search of the log, for a common word": lambda: player.get("log/search", words="lamp"),
    }


def measure(site: Site, tables: list[tuple[Seat, Seat]]) -> None:
    """The tables take turns, so that the machine's drift falls on both."""
    taken: dict[str, list[list[float]]] = {}

    def timed(name: str, place: int, work: Callable[[], object]) -> None:
        start = time.process_time()
        work()
        taken.setdefault(name, [[] for _ in tables])[place].append((time.process_time() - start) * 1000)

    for number in range(ROUNDS):
        for place, (gm, player) in enumerate(tables):
            work = tasks(site, gm, player)
            put_away(site)
            views._searchable.cache_clear()
            for name, task in work.items():
                timed(name, place, task)
            for name in ("The first search of the whole log", "The next") if number < 3 else ():
                timed(name, place, lambda player=player: player.get("log/search", words="Letter 1-"))
            player.disconnect()
    print(f"{'Milliseconds of CPU, by evenings':56}" + "".join(f"{n:9}" for n in EVENINGS))
    print(f"{'Entries of the log':56}" + "".join(f"{gm.table.journal.length:9,}" for gm, _ in tables))
    print(f"{'Entries of the chronicle':56}" + "".join(f"{len(standing(gm.table.state)):9,}" for gm, _ in tables))
    for name, times in taken.items():
        print(f"{name:56}" + "".join(f"{median(each):9.1f}" for each in times))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        measure(site, [campaign(site, evenings) for evenings in EVENINGS])


if __name__ == "__main__":
    main()
