"""What was stored or written against a release keeps working. Each numbered folder is frozen: never edit one."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.frozen import lost, lost_from
from tests.support.client import Seat
from tests.support.command import as_json
from tests.support.parties import GAMES
from zorome.core.serialising import dump
from zorome.table import log

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*"))
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def contents(table):
    """Each seat's log stands for what that seat may know."""
    seats = table.record.seated()
    return {
        "pictures": table.journal.picture_sizes(),
        "logs": {seat: [card.id for card in log.cards(table, table.viewer(seat))] for seat in seats},
    }


def from_the_folder(site, stem):
    shutil.copy(stem.with_suffix(".zorome"), site.shelf.folder)
    return stem.name


def from_an_export(site, stem):
    answer = site.request("POST", "/uploads/table", content=stem.with_suffix(".zorome-table").read_bytes())
    return answer.json()["go"].split("/")[2]


@pytest.mark.parametrize("bring", [from_the_folder, from_an_export])
@pytest.mark.parametrize("game_id", GAMES)
def test_a_saved_table_opens_whole_and_plays_on(site, folder, game_id, bring):
    table = site.client.portal.call(site.app.state.rooms.get, bring(site, folder / game_id)).table
    then = json.loads((folder / f"{game_id}.json").read_text("utf-8"))
    assert lost_from(table, then) == []
    assert lost({part: then[part] for part in ("pictures", "logs")}, contents(table)) == []

    links = {seat: f"/t/{table.id}/link/{table.links[seat]}" for seat in table.record.seated()}
    seats = {seat: Seat(site, site.request("GET", link), "ja").connect() for seat, link in links.items()}
    gm = seats[table.record.leader()]
    gm.pry(*(figure.id for figure in table.state.figures()))
    before = dump(table.state)
    gm.send(next(offer for offer in gm.offers() if not offer["refusal"]["en"]))
    gm.send({"type": "undo"})
    assert dump(table.state) == before
    while gm.post({"type": "undo"}).is_success:
        site.catch_up()
    assert not list(table.state.figures())


def test_sheets_read_the_same(folder):
    toki, noor = (as_json("sheet", folder / f"{game_id}-sheet.toml") for game_id in GAMES)
    assert lost({"name": "Toki", "evasion": 14, "magic_defence": 11, "armour": 1}, toki) == []
    numbers = {"mental_balance": 10, "skill_points": 140, "initiative_bonus": 0, "actions": 2, "carry": [4, 3, 3]}
    assert lost({"name": "Noor", **numbers}, noor) == []


def test_a_pack_and_an_encounter_load(site, folder):
    gm = site.open("fantasy")
    for kind in ("pack", "encounter"):
        assert gm.upload(f"uploads/{kind}", (folder / f"{kind}.toml").read_bytes()).is_success
    assert gm.table.state.pack.weapons["longsword"].price == 8 and gm.table.state.pack.foes["bog_hound"].poisonous
    found = as_json("simulate", folder / "encounter.toml", "--pack", folder / "pack.toml", "--battles", 50, "--seed", 1)
    assert found["battles"] == 50 and found.keys() >= {"win_rate", "death_rate", "mean_rounds", "difficulty", "seed"}


def test_an_adventure_plays_to_its_endings(folder):
    found = as_json("adventure", "playtest", folder / "adventure.toml", "--runs", 40, "--seed", 1)
    assert found["runs"] == found["finished"] == 40 and found["endings"].keys() == {"across", "home"}


def test_a_program_still_runs(server, folder):
    done = subprocess.run([sys.executable, folder / "program.py", server.url], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
