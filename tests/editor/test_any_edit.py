"""A writer who taps and types at random."""

import random

import pytest

from tests.support.editor import RandomWriter, Writer

GAMES = ("fantasy", "kult")


@pytest.mark.parametrize("game_id", GAMES)
def test_every_page_can_be_drawn_and_every_edit_undone(site, game_id):
    writer = Writer.at_home(site, game_id)
    writer.seat.connect(writer.adventure)
    kinds = ("adventures", "scenes", "cast", "slips")

    def written():
        return {name: writer.state.writing.stored.get(name, {}) for name in kinds}

    at_first, scribbler = written(), RandomWriter(writer, random.Random(game_id))
    for _ in range(150):
        scribbler.step()
    assert scribbler.taken > 100
    for page in writer.pages():
        assert 'class="sheet"' in writer.seat.drawer(f"write/{page}\tdeleting")
    writer.seat.disconnect()
    for route in ("editor", "editor-overview", "editor-length"):
        assert writer.seat.get(route, adventure=writer.adventure).status_code == 200
    at_last = written()
    while writer.seat.table.edits.to_restore(writer.adventure, "undo"):
        writer.retrace("undo")
    assert written() == at_first
    while writer.seat.table.edits.to_restore(writer.adventure, "redo"):
        writer.retrace("redo")
    assert written() == at_last
