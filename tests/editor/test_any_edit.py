"""A writer who taps and types at random. EDITOR_SEEDS=20 tries more of them."""

import os
import random
from pprint import pformat

import pytest

from tests.support.editor import RandomWriter, Writer
from zorome.features.adventure.held import held
from zorome.features.adventure_files.gathering import gathered
from zorome.features.editor.shapes import format_of

GAMES = ("fantasy", "kult")
SEEDS = range(int(os.environ.get("EDITOR_SEEDS", "1")))


def meaning(shape, value):
    """Without what a file does not say: the ids of lines and choices, and a game's defaults."""
    if isinstance(value, list):
        return [meaning(shape.item, one) for one in value]
    if not isinstance(value, dict) or not (shape.item or shape.fields):
        return value
    if shape.kind == "numbered":
        return [meaning(shape.item, one) for one in value.values()]
    if shape.item:
        return [(key, meaning(shape.item, one)) for key, one in value.items()]
    known = {key: one for key, one in value.items() if key not in shape.fields or shape.fields[key].is_set(one)}
    told = {key: meaning(shape.fields[key], one) if key in shape.fields else one for key, one in known.items()}
    return {key: one for key, one in told.items() if key not in ("reward", "pack") or one}


def whole(seat, adventure):
    written = gathered(seat.table.state, adventure).model_dump(mode="json", exclude_defaults=True)
    return pformat(meaning(format_of(seat.table.game), written))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game_id", GAMES)
def test_whatever_is_made_is_drawn_survives_export_and_import_and_is_undone(site, game_id, seed):
    writer = Writer.at_home(site, game_id)
    kinds = ("adventures", "scenes", "cast", "slips")

    def written():
        return {name: writer.state.writing.stored.get(name, {}) for name in kinds}

    at_first, scribbler = written(), RandomWriter(writer, random.Random(f"{game_id}{seed}"))
    for _ in range(3):
        for _ in range(50):
            scribbler.step()
        friend = site.open(game_id)
        answer = friend.upload("uploads/adventure", writer.export())
        assert answer.status_code == 200, answer.text
        assert whole(friend, held(friend.table.state).id) == whole(writer.seat, writer.adventure)
    assert scribbler.taken > 100

    writer.seat.connect(writer.adventure)
    for page in writer.pages():
        assert 'class="manuscript"' in writer.seat.drawer(f"write/{page}\tdeleting")
    writer.seat.disconnect()
    for route in ("editor", "editor-overview", "editor-length"):
        assert writer.seat.get(route, adventure=writer.adventure).status_code == 200
    assert writer.seat.get(f"booklet/{writer.adventure}").status_code == 200

    at_last = written()
    while writer.seat.table.edits.to_restore(writer.adventure, "undo"):
        writer.retrace("undo")
    assert written() == at_first
    while writer.seat.table.edits.to_restore(writer.adventure, "redo"):
        writer.retrace("redo")
    assert written() == at_last
