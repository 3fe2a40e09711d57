"""An edit to an adventure of 300 scenes, beside the same edit to one of 30.

uv run python -m benchmarks.editing
"""

import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from tests.support.client import Site
from tests.support.editor import Writer
from zorome.features.adventure.held import held

SIZES = (30, 300)
ROUNDS = 40
PROSE = "One lantern still burns. Far below, a hammer rings three times. " * 4


def scene(n: int, last: bool) -> dict:
    check = {"label": "Creep past", "check": {"ability": "DEX", "tn": 14}, "success": f"s{n + 1}", "failure": {}}
    onward = {"ending": True} if last else {"choices": [check, {"label": "Walk on", "to": f"s{n + 1}"}]}
    lines = [{"speaker": "mina", "words": "That is my brother’s lantern."}] * 3
    return {"title": f"Room {n}", "backdrop": "mine", "words": PROSE, "gm_note": PROSE, "lines": lines, **onward}


def writer_of(site: Site, scenes: int) -> Writer:
    gm, written = site.open("fantasy"), {f"s{n}": scene(n, n == scenes - 1) for n in range(scenes)}
    script = {"title": "The Mine", "cast": {"mina": {"name": "Mina"}}, "scenes": written}
    gm.send({"type": "open_adventure", "script": script})
    writer = Writer(gm, held(gm.table.state).id)
    gm.connect(writer.adventure).drawer("write/scenes/s9")
    return writer


def stored(writer: Writer) -> int:
    """The bytes of the journal's entries, with the patches both ways."""
    with closing(sqlite3.connect(writer.seat.table.journal.path)) as db:
        return db.execute("SELECT sum(length(body) + length(forward) + length(back)) FROM entries").fetchone()[0]


def type_a_word(writer: Writer, n: int) -> None:
    writer.seat.post(writer.order("set_value", "scenes/s9/words", value={"en": PROSE + "word " * (n % 10), "ja": ""}))
    writer.seat.catch_up()


def move_a_scene(writer: Writer, n: int) -> None:
    writer.seat.post(writer.order("move_scene", scene="s9", above=f"s{3 + n % 2 * 12}"))
    writer.seat.catch_up()


def look_it_over(writer: Writer, n: int) -> None:
    writer.seat.get("editor-overview", adventure=writer.adventure)


def main() -> None:
    print(f"{'':14}" + "".join(f"{f'ms at {size}':>12}{'bytes':>8}" for size in SIZES))
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        writers = [writer_of(site, size) for size in SIZES]
        for work in (type_a_word, move_a_scene, look_it_over):
            before, times = list(map(stored, writers)), [[] for _ in writers]
            for n in range(ROUNDS):
                for writer, taken in zip(writers, times, strict=True):
                    start = time.process_time()
                    work(writer, n)
                    taken.append(time.process_time() - start)
            grown = [(stored(writer) - size) / ROUNDS for writer, size in zip(writers, before, strict=True)]
            figures = (f"{median(taken) * 1000:12.1f}{size:8.0f}" for taken, size in zip(times, grown, strict=True))
            print(f"{work.__name__:14}" + "".join(figures), flush=True)


if __name__ == "__main__":
    main()
