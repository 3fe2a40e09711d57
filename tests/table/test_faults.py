import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.parties import seat_party, start_fight
from zorome.core.serialising import dump
from zorome.features.adventure.held import present_scene
from zorome.storage import journal, patches
from zorome.web.screen import BACKLOG, Screen


def put_away(site):
    site.client.portal.call(site.app.state.rooms.close_idle, 0)


def test_a_full_disk_refuses_the_command_and_keeps_the_table(site):
    gm, _ = seat_party(site, "fantasy")
    database, before = gm.table.journal.file.db, dump(gm.table.state)
    database.execute("PRAGMA max_page_count = 1")
    scene = {"type": "set_scene", "title": "Cave", "words": "long " * 1900}
    refusal = gm.post(scene, id="same")
    assert refusal.status_code == 507 and "disk full" in refusal.json()["reason"]
    assert dump(gm.table.state) == before
    database.execute("PRAGMA max_page_count = 100000")
    gm.send(scene, id="same")
    assert present_scene(gm.table.state).title.en == "Cave"


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:5000], lambda data: data[:4096] + b"\xff" * len(data)]
)
def test_a_damaged_file_is_named_left_untouched_and_stops_no_other(site, spoil):
    broken, sound = site.open("fantasy"), site.open("kult")
    put_away(site)
    path = site.shelf.path(broken.table_id)
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    assert f"{path.name}, is damaged" in broken.get("log").json()["reason"]
    assert path.read_bytes() == spoiled
    sound.send({"type": "say", "words": "still here"})


def test_a_file_from_a_newer_version_is_refused(site):
    gm = site.open("fantasy")
    put_away(site)
    with closing(sqlite3.connect(site.shelf.path(gm.table_id))) as database:
        database.execute(f"PRAGMA user_version = {journal.FORMAT_VERSION + 1}")
    assert "newer Zorome" in gm.get("log").json()["reason"]


def test_a_snapshot_is_only_a_cache(site, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 4)
    gm, _ = seat_party(site, "kult", live=False)
    start_fight(gm)
    before = dump(gm.table.state)
    put_away(site)
    with closing(sqlite3.connect(site.shelf.path(gm.table_id))) as database, database:
        assert database.execute("DELETE FROM snapshot").rowcount == 1
    assert dump(gm.table.state) == before


def test_a_stalled_screen_is_cut_off_and_holds_up_nobody(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    room = site.client.portal.call(site.app.state.rooms.get, gm.table_id)
    stalled = Screen(ann.id, gm.table.links[ann.id], "en", ("http://testserver",))
    room.screens.append(stalled)
    for number in range(BACKLOG + 5):
        gm.send({"type": "say", "words": f"line {number}"})
    assert stalled not in room.screens and f"line {BACKLOG + 4}" in ann.log


documents = st.dictionaries(
    st.sampled_from("abc"),
    st.recursive(
        st.integers(2, 4) | st.none(),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("abc"), inner),
        max_leaves=6,
    ),
)


@given(documents, documents)
def test_a_patch_turns_one_document_into_the_other_and_leaves_the_first_alone(old, new):
    kept = repr(old)
    assert patches.apply(old, patches.diff(old, new)) == new and repr(old) == kept
