import json
import re
import tomllib
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

import zorome
from tests.support.parties import GAMES, check, ids, seat_party, start_fight
from zorome.core.serialising import dump
from zorome.features.adventure.held import present_scene
from zorome.features.adventure.story import Story
from zorome.table.files.table_export import export

both_games = pytest.mark.parametrize("game_id", GAMES)
NAMES = ['<b>勇者</b>&"<!--', "=SUM(A1)", "{STR} {who} {0}", "two\nlines"]


def photo(size=(4000, 3000)):
    """On its side, with a place in it, as a phone saves one."""
    file, exif = BytesIO(), Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "WHERE I LIVE"
    Image.new("RGB", size, "teal").save(file, "JPEG", exif=exif)
    return file.getvalue()


def imported(site, file):
    answer = site.request("POST", "/uploads/table", content=file)
    if answer.status_code != 200:
        return answer.json()["reason"]
    return site.client.portal.call(site.app.state.rooms.get, answer.json()["go"].split("/")[2]).table


@both_games
def test_an_exported_table_holds_no_token_and_imports_to_the_same_state(site, game_id):
    gm, _ = seat_party(site, game_id)
    start_fight(gm)
    gm.upload("uploads/scene", photo((40, 30)))
    gm.send({"type": "automate"})
    gm.send({"type": "undo"})
    file, table = gm.get("export").content, gm.table
    with ZipFile(BytesIO(file)) as archive:
        inside = b"".join(map(archive.read, archive.namelist()))
    assert not any(token.encode() in inside for token in table.links.values())
    copy = imported(site, file)
    assert (dump(copy.state), copy.record, copy.state.pack) == (dump(table.state), table.record, table.state.pack)
    assert copy.journal.picture_sizes() == table.journal.picture_sizes() and copy.journal.has_redo
    assert not set(copy.links.values()) & set(table.links.values())


def test_a_table_in_the_middle_of_an_adventure_imports(site):
    host = site.adventure("first_errand")
    for command in ({"type": "take_ready", "ready": "mage"}, {"type": "begin_adventure"}):
        host.send(command)
    copy, state = imported(site, export(host.table)).state, host.table.state
    assert (copy.parts.dump(), copy.writing.stored) == (state.parts.dump(), state.writing.stored)
    assert Story.of(copy).scene.title.en == "A baker with nothing to bake"


def test_what_is_no_table_or_unpacks_without_end_is_refused_and_leaves_nothing(site):
    good = site.open("fantasy").get("export").content
    bomb = BytesIO()
    with ZipFile(bomb, "w", 8) as archive:
        archive.writestr("table.json", '{"zorome_table": 1}')
        archive.writestr("history.jsonl", b" " * 60_000_000)
    reasons = [imported(site, file) for file in (b"hello", good[:-40], bomb.getvalue())]
    assert all(isinstance(reason, str) for reason in reasons) and "not an exported table" in reasons[0]
    assert len(site.shelf.ids()) == 1


def test_a_photo_comes_out_upright_scaled_and_without_its_metadata(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    gm.upload("uploads/scene", photo())
    served = ann.get(f"pictures/{present_scene(gm.table.state).picture}").content
    assert Image.open(BytesIO(served)).size == (1200, 1600) and b"WHERE I LIVE" not in served


def test_what_is_no_picture_or_too_large_is_refused_by_name(site):
    gm, huge = site.open("fantasy"), BytesIO()
    Image.new("1", (9000, 9000)).save(huge, "PNG")
    files = (b"<svg/>", photo((400, 300))[:900], huge.getvalue(), bytes(25_000_001))
    for file, reason in zip(files, ("not a picture", "damaged", "megapixels", "25 MB"), strict=True):
        assert reason in gm.upload("uploads/scene", file).json()["reason"]


@both_games
@pytest.mark.parametrize("name", NAMES)
def test_field_case_21_a_name_stays_text_everywhere(site, game_id, name):
    gm, (ann, _) = seat_party(site, game_id)
    who, shown = ids(gm.table.state, False)[0], name.replace("\n", " ")
    gm.send({"type": "name_fighter" if game_id == "fantasy" else "adjust", "who": who, "name": name})
    gm.send({"type": "retitle", "title": name})
    ann.send({"type": "rename", "name": name})
    ann.send({"type": "say", "words": name})
    ann.send(*check(game_id, who))
    start_fight(gm)
    pages = [gm.log, *gm.panels.values(), *(gm.drawer(each) for each in ("people", f"sheet/{who}", "ask", "history"))]
    pages += [gm.get(path).text for path in ("", "log.html", f"print/{who}")]
    assert not any("<b>勇者" in page or "<!--" in page for page in pages)
    assert shown in ann.get("log.txt").text
    sheet = ann.get(f"sheets/{who}.toml")
    assert tomllib.loads(sheet.text)["name"] == shown and sheet.headers["content-disposition"].isascii()
    assert ann.get(f"ccfolia/{who}").json()["data"]["name"] == shown
    xml = ZipFile(BytesIO(ann.get(f"udonarium/{who}").content)).read("data.xml")
    assert ElementTree.fromstring(xml).find(".//data[@name='common']/data[@name='name']").text == shown


@both_games
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_palette_line_is_a_common_command_once_its_values_are_filled_in(site, game_id, lang):
    gm, _ = seat_party(site, game_id, players=5, live=False)
    for who in ids(gm.table.state, False):
        data = gm.get(f"ccfolia/{who}", lang=lang).json()["data"]
        values = {one["label"]: str(one["value"]) for one in data["params"] + data["status"]}
        assert len(values) == len(data["params"] + data["status"]) and len(data["status"]) <= 8
        for line in data["commands"].splitlines():
            filled = re.sub(r"\{(.*?)\}", lambda found, values=values: values[found[1]], line)
            assert re.match(r"\((2D6|1D20)", zorome.roll(filled).text) and zorome.roll(filled).comment


def test_a_palette_check_succeeds_on_the_faces_that_ours_does(site):
    gm, _ = seat_party(site, "kult", live=False)
    ren = ids(gm.table.state, False)[1]
    data = gm.get(f"ccfolia/{ren}").json()["data"]
    (agility,) = [line for line in data["commands"].splitlines() if " Agility (" in line]
    assert [zorome.roll(agility, dice=[n]).success for n in range(1, 21)] == [
        zorome.roll("KC20", dice=[n]).success for n in range(1, 21)
    ]


def test_a_kult_export_leaves_the_secrets_out_unless_asked(site):
    gm, (ann, _) = seat_party(site, "kult", live=False)
    mara = ids(gm.table.state, False)[0]
    exports = [json.dumps(ann.get(f"ccfolia/{mara}", secrets=asked).json()) for asked in (False, True)]
    assert ["locked house" in each or "Paranoia" in each for each in exports] == [False, True]
