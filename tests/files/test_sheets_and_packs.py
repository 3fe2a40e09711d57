import tomllib
from itertools import permutations

import pytest

from tests.support.parties import GAMES, ids, seat_party
from zorome.core.serialising import dump

SHEET = """game = "fantasy"
name = "髙橋①ソ表"
specialties = ["swordsmanship", "athletics"]
equipped = ["longsword", "leather_armour"]
gold = 1

[abilities]
STR = 9
DEX = 8
PER = 7
LIF = 9
MEP = 6
INT = 6
"""
PACK = """game = "fantasy"
[weapons.flail]
name = { en = "Flail", ja = "フレイル" }
power = 2
[foes.jailer]
name = "Jailer"
equipped = ["フレイル"]
[foes.goblin]
award = 99
"""


def read_back(site, raw):
    gm = site.open("fantasy")
    answer = gm.upload("uploads/sheet", raw)
    assert answer.status_code == 200, answer.text
    return gm.get(f"sheets/{ids(gm.table.state, False)[0]}.toml").text


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.replace("specialties", "Specialties").replace("STR", "str").replace('"fantasy"', '"Fantasy"'),
        SHEET.replace("longsword", "ロングソード")
        .replace("swordsmanship", "剣術")
        .replace("leather_armour", "Leather Armour"),
        SHEET.replace("STR = 9", '"筋力" = "９"'),
    ],
    ids=["field case 16: BOM and CRLF", "letter case", "display names", "full-width digits"],
)
def test_a_sheet_as_people_save_it_reads_as_a_clean_one(site, saved):
    clean = read_back(site, SHEET.encode())
    assert read_back(site, saved.encode()) == clean and "髙橋①ソ表" in clean


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (SHEET.encode("cp932"), "Save it again as UTF-8"),
        (SHEET.encode("utf-16"), "Save it again as UTF-8"),
        (SHEET.replace("equipped", "equiped").encode(), "equiped: There is no such key. Did you mean “equipped”?"),
        (
            SHEET.replace("longsword", "longswrod").encode(),
            "equipped[1]: “longswrod” is not known. Did you mean “longsword”?",
        ),
        (SHEET.replace("STR = 9", "STR = ９").encode(), "Line 8"),
        (SHEET.replace("fantasy", "kult").encode(), "this table plays"),
        (b"a = " + b"[" * 100_000, "nested too deeply"),
        (b"#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=["field case 16: Shift_JIS", "UTF-16", "key", "id", "digit", "game", "depth", "size"],
)
def test_a_bad_sheet_is_refused_by_name_and_changes_nothing(site, raw, reason):
    gm = site.open("fantasy")
    assert reason in gm.upload("uploads/sheet", raw).json()["reason"]
    assert gm.table.journal.length == 1


@pytest.mark.parametrize("game_id", GAMES)
def test_a_character_is_carried_to_another_table_whole(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    file = ann.get(f"sheets/{ids(gm.table.state, False)[0]}.toml").content
    other = site.open(game_id)
    there = other.invite("Ann")
    assert there.upload("uploads/sheet", file).status_code == 200
    assert there.get(f"sheets/{ids(other.table.state, False)[0]}.toml").content == file


def test_a_pack_goes_from_one_table_to_another_and_a_bad_one_changes_nothing(site):
    first, second = site.open("fantasy"), site.open("fantasy")
    before = first.table.state.pack
    assert (
        "“flial” is not known" in first.upload("uploads/pack", PACK.replace('["フレイル"]', '["flial"]').encode()).text
    )
    assert first.table.state.pack == before
    assert "2 added, 1 changed" in first.upload("uploads/pack", PACK.encode()).text
    second.upload("uploads/pack", first.get("pack.toml").content)
    assert second.table.state.pack == first.table.state.pack != before
    assert site.open("fantasy").table.state.pack == before


@pytest.mark.parametrize("game_id", GAMES)
def test_the_whole_default_pack_reads_back_unchanged_and_every_entry_has_a_form(site, game_id):
    gm = site.open(game_id).connect()
    assert "has all of that already" in gm.upload("uploads/pack", gm.get("pack.toml", whole=True).content).text
    for section, names in gm.table.state.pack.lists.items():
        assert "save_entry" in gm.drawer(f"pack/{section}/{next(iter(names))}")


@pytest.mark.parametrize(("game_id", "foe"), [("fantasy", "ゴブリン"), ("kult", "Guard Dog")])
def test_an_encounter_is_uploaded_saved_and_started_with_one_command(site, game_id, foe):
    gm, _ = seat_party(site, game_id)
    before = dump(gm.table.state)
    gm.upload(
        "uploads/encounter", f'game = "{game_id}"\nname = "Ambush"\n[[Foes]]\nfoe = "{foe}"\ncount = "２"'.encode()
    )
    (saved,) = gm.view("encounters")["saved"]
    assert dump(gm.table.state) == before
    assert tomllib.loads(gm.get(f"encounters/{saved['id']}.toml").text)["foes"][0]["count"] == 2
    gm.send(saved["start"])
    assert len(ids(gm.table.state, True)) == 2


def test_a_file_of_another_kind_is_called_what_it_is(site):
    gm = site.open("fantasy")
    files = {
        "sheet": SHEET.encode(),
        "pack": gm.get("pack.toml", whole=True).content,
        "encounter": b'game = "fantasy"\n[[foes]]\nfoe = "wolf"',
        "adventure": b'game = "fantasy"\ntitle = "Home"\n[scenes.end]\ntitle = "End"\nending = true',
    }
    for kind, wanted in permutations(files, 2):
        reason = gm.upload(f"uploads/{wanted}", files[kind]).json()["reason"]
        assert f"{kind}, and a" in reason and f"{wanted} is needed" in reason


def test_a_kult_encounter_overrides_a_foe_with_less_as_well_as_more(site):
    gm, _ = seat_party(site, "kult")
    foes = [{"foe": "cultist", "equipped": [], "skills": {"daggers": 3}}, {"ready": "tess"}]
    gm.send({"type": "save_encounter", "foes": foes})
    assert "Tess" in gm.drawer("encounters")
    gm.send(gm.table.game.muster(gm.table.state.pack, foes))
    gm.send(gm.table.game.muster(gm.table.state.pack, gm.table.game.lineup(gm.table.state)))
    state = gm.table.state
    cultists = [(foe.weapon, foe.level(state.pack, "daggers")) for foe in state.foes if foe.source == "cultist"]
    assert cultists == [("unarmed", 3)] * 2
