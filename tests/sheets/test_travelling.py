"""A sheet's file: what it carries, and what is refused."""

import json
import random
import tomllib
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.sheets.travellers import add_rival, answers, blow, both_games, bring, characters, question, sheet, zipped
from tests.support.command import ROOT, zorome
from tests.support.parties import seat_party
from tests.support.pictures import png
from zorome.features.packs.commands import differences
from zorome.features.sheets.profiles import profile_of
from zorome.features.sheets.sheet_file import as_toml

FACE = b'face = { pictures = { calm = "me.png" } }\n'


def guest_at(site, game_id):
    gm = site.open(game_id)
    return gm, gm.invite("Ann")


def take_away(seat, ending=".zorome-sheet"):
    return seat.get(f"sheets/{characters(seat)[0].id}{ending}").raise_for_status().content


@both_games
def test_a_sheet_travels_with_its_profile_faces_and_homemade_things(site, game_id, tmp_path):
    _, ann = guest_at(site, game_id)
    who = bring(ann, sheet(game_id))["open"].removeprefix("sheet/")
    ann.upload("uploads/face", png("red"), who=who, expression="calm")
    ann.upload("uploads/face", png("blue"), who=who, expression="angry")
    ann.send({"type": "change_face", "who": who, "change": {"crop": {"size": 40}}})
    gm, there = guest_at(site, game_id)
    bring(there, file := take_away(ann))
    assert take_away(there) == file and question(gm) is None
    state, (toki,) = gm.table.state, characters(there)
    face = state.face_of(state.figures()[0])
    assert (blow(there), profile_of(state, toki.id).en, face.crop.size) == (4, "A ferryman’s daughter.", 40)
    pictures = [there.get(f"pictures/{one}").content for one in face.pictures.ids()]
    assert pictures == [ZipFile(BytesIO(file)).read(f"faces/{n}.webp") for n in (1, 2)] and len(set(pictures)) == 2
    assert state.pack.weapons["flail"].unlisted and "brought from another table" in gm.get("log.txt").text
    (tmp_path / "toki.zorome-sheet").write_bytes(file)
    shown = zorome("sheet", tmp_path / "toki.zorome-sheet")
    assert "Flail" in shown.stdout and "ferryman" in shown.stdout, shown.stderr
    assert json.loads(zorome("sheet", tmp_path / "toki.zorome-sheet", "--json").stdout)["name"] == "Toki"


@both_games
def test_text_alone_carries_all_but_the_pictures(site, game_id):
    _, ann = guest_at(site, game_id)
    assert "pictures were left out" in bring(ann, FACE + sheet(game_id))["said"]
    _, there = guest_at(site, game_id)
    bring(there, text := take_away(ann, ".toml"))
    assert take_away(there, ".toml") == text and blow(there) == 4 and b"me.png" not in text


@both_games
def test_a_released_sheet_loads_at_a_table_and_in_the_terminal(site, game_id):
    path, gm = ROOT / f"tests/released/1/{game_id}-sheet.toml", site.open(game_id)
    bring(gm, path.read_bytes())
    assert len(characters(gm)) == 1 and zorome("sheet", path).returncode == 0
    assert not tomllib.loads(take_away(gm, ".toml").decode()).keys() & {"pack", "profile"}


def test_k34_to_k36_what_play_added_travels_and_follows_a_trait_that_is_renumbered(site):
    gained = b"""experience = 2
disadvantages = { dread = 5 }
particulars = { dread = "Deep water" }
grown = { disadvantages = { dread = 5 }, skills = { threshing = 2 } }
balance_history = [{ evening = 2, before = 0, after = -5, cause = "The ferry" }]
contacts = [{ name = "Old Mott", about = "Keeps the lock." }]
"""
    dread = b'[pack.disadvantages.dread]\nname = "Dread"\npoints = [5]'
    _, ann = guest_at(site, "kult")
    bring(ann, gained + sheet("kult") + dread)
    gm, there = guest_at(site, "kult")
    gm.send({"type": "put_entries", "entries": {"disadvantages": {"dread": {"name": "Dread", "points": [10]}}}})
    bring(there, take_away(ann))
    gm.send(answers(gm)["Let them in"])
    left, came = (take_away(seat, ".toml").decode() for seat in (ann, there))
    assert all(words in came for words in ("experience = 2", "Deep water", "The ferry", "Old Mott", "dread_2 = 5"))
    assert tomllib.loads(came.replace("dread_2", "dread")) == tomllib.loads(left)


def test_f50_a_homemade_thing_keeps_its_bonuses_and_shows_them_to_the_gm(site):
    gm, ann = guest_at(site, "fantasy")
    ring = b'[pack.items.ring]\nname = "Ring"\nbonuses = { magic_defence = 3 }'
    bring(ann, sheet("fantasy", illegal=True).replace(b'["flail"]', b'["flail", "ring", "owl_monocle"]') + ring)
    shown = gm.view("arrival", question(gm)["key"].partition("/")[2])["waiting"]["things"]
    assert "Magic defence 3" in str(shown) and len(shown) == 2
    gm.send(answers(gm)["Let them in"])
    pack = tomllib.loads(take_away(ann, ".toml").decode())["pack"]
    assert pack["items"] == {"ring": {"name": "Ring", "bonuses": {"magic_defence": 3}}}


def test_a_character_that_no_file_could_bring_can_still_be_saved(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1, live=False)
    state = gm.table.state.model_copy(deep=True)
    state.characters[0].copper = 10**10
    assert tomllib.loads(as_toml(state, characters(ann)[0].id))["gold"] == 10**8


def test_a_bundled_thing_goes_along_only_if_more_than_its_price_was_changed(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1, live=False)
    weapon = next(key for key in characters(ann)[0].equipped if key in gm.table.state.pack.weapons)
    for change, carried in (("price = 99", []), ("power = 9", [weapon])):
        gm.upload("uploads/pack", f'game = "fantasy"\n[weapons.{weapon}]\n{change}\n[items.x]\nname = "X"'.encode())
        pack = tomllib.loads(take_away(ann, ".toml").decode()).get("pack", {})
        assert [key for entries in pack.values() for key in entries] == carried


@both_games
def test_a_thing_that_was_renumbered_on_a_visit_is_known_again_at_home(site, game_id):
    home, ann = guest_at(site, game_id)
    bring(ann, sheet(game_id))
    gm, there = guest_at(site, game_id)
    add_rival(gm)
    bring(there, take_away(ann))
    gm.send(answers(gm)["Let them in"])
    before = home.table.state.pack
    bring(ann, take_away(there))
    ann.send(answers(ann)["Replace the present Toki"])
    assert home.table.state.pack == before and blow(ann) == 4 and len(home.table.state.removed) == 1


def test_a_sheet_brings_neither_what_it_does_not_use_nor_the_numbers_that_judge_it(site, tmp_path):
    gm, ann = guest_at(site, "kult")
    extra = b'[pack.numbers.ability_points]\nvalue = 108\n[pack.foes.stowaway]\nname = "Stowaway"'
    bring(ann, file := sheet("kult", illegal=True) + extra)
    assert "8 too many" in question(gm)["text"]["en"]
    gm.send(answers(gm)["Let them in"])
    assert differences(gm.table.game.default_pack, gm.table.state.pack).keys() == {"weapons", "skills"}
    (tmp_path / "toki.toml").write_bytes(file)
    assert "8 too many" in zorome("sheet", tmp_path / "toki.toml").stderr


@pytest.mark.parametrize(
    "files",
    [
        {"Toki/sheet.toml": FACE + sheet("fantasy"), "Toki/me.png": png(), "__MACOSX/Toki/._sheet.toml": "x"},
        {
            "Toki\\Sheet.TOML": b"\xef\xbb\xbf" + (FACE + sheet("fantasy")).replace(b"\n", b"\r\n"),
            "Toki\\ME.PNG": png(),
        },
        {
            "sheet.toml": (FACE + sheet("fantasy"))
            .replace(b"pack.weapons.flail", b"Pack.Weapons.Flail")
            .replace(b'["flail"]', '["フレイル"]'.encode())
            .replace(b"profile", b"Profile")
            .replace(b"face", b"Face"),
            "me.png": png(),
        },
    ],
    ids=["a Mac", "Windows", "as typed"],
)
def test_a_sheet_as_people_zip_it_reads_as_a_clean_one(site, files):
    clean, saved = site.open("fantasy"), site.open("fantasy")
    bring(clean, zipped({"sheet.toml": FACE + sheet("fantasy"), "me.png": png()}))
    bring(saved, zipped(files))
    assert take_away(saved) == take_away(clean)


GOOD = {"sheet.toml": FACE + sheet("fantasy"), "me.png": png()}
BAD = {
    "cut short": (lambda: zipped(GOOD)[:-30], "cut short"),
    "no sheet": (lambda: zipped({"adventure.toml": ""}), "no sheet.toml"),
    "two sheets": (lambda: zipped(GOOD | {"old/sheet.toml": ""}), "more than one sheet"),
    "no picture": (lambda: zipped({"sheet.toml": GOOD["sheet.toml"]}), "me.png: The ZIP has no such file"),
    "outside": (lambda: zipped(GOOD | {"sheet.toml": GOOD["sheet.toml"].replace(b"me.", b"../me.")}), "no such file"),
    "not a picture": (lambda: zipped(GOOD | {"me.png": "<svg onload=x>"}), "me.png: "),
    "swollen text": (lambda: zipped({"sheet.toml": b"#" * 2_000_000}), "limit of 1 MB"),
    "swollen picture": (lambda: zipped(GOOD | {"me.png": bytes(25_000_001)}), "me.png: That is over the limit of 25"),
    "huge": (lambda: zipped(GOOD) + bytes(40_000_000), "limit of 40 MB"),
    "other game": (lambda: zipped({"sheet.toml": sheet("kult")}), "this table plays"),
    "thing": (lambda: sheet("fantasy").replace(b"power = 4", b"power = 400"), "pack: weapons.flail.power"),
    "section": (lambda: sheet("fantasy").replace(b"pack.weapons", b"pack.wepons"), "Did you mean “weapons”"),
    "no pack": (lambda: b"pack = 3\n" + sheet("fantasy").partition(b"[pack")[0], "pack: A table of keys"),
    "no entries": (lambda: sheet("fantasy") + b"[pack]\nitems = 3", "heading of its own"),
    "undefined": (lambda: sheet("fantasy").partition(b"[pack")[0], "“flail” is not known"),
    "profile": (lambda: sheet("fantasy").replace(b"A ferry", b"x" * 10_000), "profile: Use at most 10000"),
    "twice": (lambda: b'Profile = "x"\n' + sheet("fantasy"), "given twice"),
    "many": (lambda: sheet("fantasy") + b"".join(b"[pack.items.i%d]\n" % n for n in range(2001)), "at most 2000"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(site, fault):
    (gm, ann), (make, reason) = guest_at(site, "fantasy"), BAD[fault]
    length = gm.table.journal.length
    assert reason in ann.upload("uploads/sheet", make()).json()["reason"]
    assert gm.table.journal.length == length and not gm.table.journal.picture_sizes()


def test_a_spoiled_file_is_read_or_refused_and_never_breaks_anything(site):
    gm, chance, whole = site.open("fantasy"), random.Random(1), zipped(GOOD)
    for _ in range(60):
        file, length = bytearray(whole), gm.table.journal.length
        file[chance.randrange(len(file))] ^= 1 << chance.randrange(8)
        if (status := gm.upload("uploads/sheet", bytes(file)).status_code) == 200:
            gm.send({"type": "undo"})
        else:
            assert (status, gm.table.journal.length) == (422, length)
