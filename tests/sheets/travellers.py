"""Characters with homemade things, for both games."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.support.parties import GAMES

both_games = pytest.mark.parametrize("game_id", GAMES)

SHEETS = {
    "fantasy": """game = "fantasy"
name = "Toki"
profile = "A ferryman’s daughter."
abilities = { STR = 6, DEX = 9, PER = 10, LIF = 7, MEP = 6, INT = 7 }
specialties = ["archery", "stealth"]
equipped = ["flail"]
gold = 3

[pack.weapons.flail]
name = { en = "Flail", ja = "フレイル" }
power = 4
""",
    "kult": """game = "kult"
name = "Toki"
profile = "A ferryman’s daughter."
archetype = "journalist"
equipped = ["flail"]
abilities = { AGL = 12, STR = 9, CON = 11, COM = 12, EGO = 15, CHA = 14, PER = 14, EDU = 13 }
secrets = { victim_of_crime = "The gravestone." }
skills = { dodge = 10, threshing = 9 }

[pack.skills.threshing]
name = "Threshing"
ability = "STR"

[pack.weapons.flail]
name = { en = "Flail", ja = "フレイル" }
skill = "Threshing"
damage = 4
""",
}
# The table's own flail.
RIVALS = {"fantasy": {"power": 1}, "kult": {"skill": "daggers", "damage": 1}}


def sheet(game_id, illegal=False):
    text = SHEETS[game_id]
    return (text.replace("STR = 6", "STR = 10").replace("STR = 9", "STR = 17") if illegal else text).encode()


def add_rival(gm, **more):
    flail = {"name": {"en": "Flail", "ja": "フレイル"}, **RIVALS[gm.table.game.id], **more}
    gm.send({"type": "put_entries", "entries": {"weapons": {"flail": flail}}})


def zipped(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def bring(seat, file):
    answer = seat.upload("uploads/sheet", file)
    assert answer.status_code == 200, answer.text
    seat.site.catch_up()
    return answer.json()


def characters(seat):
    state = seat.table.state
    return [state.actor(one.id) for one in state.characters_of(seat.id)]


def blow(seat):
    """Of the weapon in the hand of the seat's character."""
    (one,), pack = characters(seat), seat.table.state.pack
    return one.weapon(pack).power if seat.table.game.id == "fantasy" else pack.weapons[one.weapon].damage


def question(seat):
    return next((one for one in seat.view("dock")["prompts"] if one["key"].startswith("arrival/")), None)


def answers(seat):
    return {one["label"]["en"]: one for one in question(seat)["groups"][0]["offers"] if "command" in one}
