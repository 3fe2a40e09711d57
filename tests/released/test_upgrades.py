"""The features' upgrades one by one, and then writing and play on either side of one."""

import pytest

from tests.released.frozen import figures, repeat
from tests.released.test_every_command import Saved
from tests.support.parties import GAMES, READY
from zorome.features.drafts.upgrades import drafts_become_writing
from zorome.features.encounters.upgrades import encounters_become_writing
from zorome.features.faces.upgrades import portraits_become_faces
from zorome.features.handouts.upgrades import words_part_from_who_has_them
from zorome.features.notes.upgrades import notes_become_writing
from zorome.features.random_tables.upgrades import tables_become_writing
from zorome.storage.upgrades import waiting_rolls_name_stand_ins


def upgraded(upgrade, **record):
    document = {"record": record, "play": {}, "writing": {}}
    upgrade(document)
    return document


def test_a_seats_notes_become_writing():
    document = upgraded(notes_become_writing, seats={"ann": {"notes": "The butler"}, "ben": {"notes": ""}})
    assert document["writing"] == {"notes": {"ann": {"notes": "The butler"}}}
    assert document["record"] == {"seats": {"ann": {}, "ben": {}}}


def test_a_seats_draft_becomes_writing():
    document = upgraded(drafts_become_writing, seats={"ann": {"draft": {"name": "Rina"}}, "ben": {"draft": {}}})
    assert [draft["values"] for draft in document["writing"]["drafts"].values()] == [{"name": "Rina"}]
    assert document["record"] == {"seats": {"ann": {}, "ben": {}}}


def test_saved_encounters_become_writing():
    document = upgraded(encounters_become_writing, encounters={"gate": {"name": "The gate"}})
    assert (document["record"], document["writing"]) == ({}, {"encounters": {"gate": {"name": "The gate"}}})


def test_random_tables_become_writing():
    document = upgraded(tables_become_writing, random_tables={"Weather": "Weather\n1D2\n1:Rain\n2:Sun"})
    assert document["writing"] == {"random_tables": {"Weather": {"source": "Weather\n1D2\n1:Rain\n2:Sun"}}}


def test_a_handouts_words_become_writing_and_who_has_it_play():
    handouts = {"a": {"words": "Run", "given": True, "seats": ["ann"]}, "b": {"words": "", "given": False, "seats": []}}
    document = upgraded(words_part_from_who_has_them, handouts=handouts)
    assert document["writing"] == {"handouts": {"a": {"words": "Run"}, "b": {"words": ""}}}
    assert document["play"] == {"handouts": {"to": {"a": ["ann"]}}}


def test_portraits_become_faces():
    document = {"state": {"portraits": {"rina": "a1"}}, "writing": {}}
    portraits_become_faces(document)
    assert document == {"state": {}, "writing": {"faces": {"rina": {"pictures": {"calm": "a1"}}}}}


def test_a_hosts_waiting_roll_may_still_stand_in_for_anyone():
    seats, waiting = (
        {"ann": {"role": "host"}, "ben": {"role": "player"}},
        {"1": {"sender": "ann"}, "2": {"sender": "ben"}},
    )
    record = upgraded(waiting_rolls_name_stand_ins, seats=seats, waiting=waiting)["record"]
    assert [roll["stands_in_for"] for roll in record["waiting"].values()] == [["ann", "ben"], []]


@pytest.mark.parametrize("game_id", GAMES)
def test_open_write_play_undo_to_the_start_and_redo(site, game_id):
    saved = Saved(site, f"{game_id}-death.zorome.xz")
    gm, table = saved.leader, saved.table
    hero = next(iter(table.state.owners))
    gm.send({"type": "save_notes", "notes": "Written since"})
    words = "On the sheet since"
    writes = {
        "fantasy": {"type": "write_notes", "notes": words},
        "kult": {"type": "write", "page": "notes", "words": words},
    }
    gm.send({**writes[game_id], "who": hero})
    gm.send({"type": "take_ready", "ready": READY[game_id][-1]}, overrule=True)
    board = figures(table)

    assert len(list(repeat(gm, "undo"))) > 2 and figures(table) == []
    assert gm.view("notes")["notes"] == "Written since"
    assert list(repeat(gm, "redo")) and figures(table) == board
    assert words in gm.get(f"sheets/{hero}.toml").text
