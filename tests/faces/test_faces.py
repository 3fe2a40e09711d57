"""Everyone has a face, its owner can change it, and nobody gets one that they have not been shown."""

import re
import tomllib
from hashlib import sha256
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.support.client import same_bytes
from tests.support.parties import FOE, GAMES, check, ids, seat_party, start_fight
from tests.support.pictures import png
from zorome import games
from zorome.art.addresses import of_face
from zorome.core.faces import Face
from zorome.core.figure_faces import UNKNOWN, emblem_in
from zorome.core.seats import REFEREE
from zorome.core.text import Text
from zorome.features.adventure import library

both_games = pytest.mark.parametrize("game_id", GAMES)


def face(gm, who):
    state = gm.table.state
    return state.face_of(state.figure(REFEREE, who))


def change(who, **how):
    return {"type": "change_face", "who": who, "change": how}


def screen(seat):
    return seat.panels["stage"] + seat.panels["side"]


def one_player(site, game_id="fantasy"):
    gm, (ann, ben) = seat_party(site, game_id)
    return gm, ann, ben, ids(gm.table.state, False)[0]


@both_games
def test_every_ready_character_and_bundled_foe_has_a_face_chosen_for_it(game_id):
    game = games.load(game_id)
    bundled, pack = game.state.bundled_faces, game.default_pack
    ready = [bundled.character(name) for name in game.guide.ready(pack).values()]
    assert None not in ready and len(set(ready)) == len(ready) > 4
    assert not [name.en for name in pack.lists["foes"].values() if bundled.foe(name) in (None, UNKNOWN)]


@pytest.mark.parametrize(
    ("name", "emblem"),
    [
        ("Old wolf", "wolf"),
        ("Two dire wolf cubs", "dire_wolf"),
        ("古井戸のオオカミ", "wolf"),
        ("Rats", "rat"),
        ("Pirate", "unknown"),
    ],
)
def test_an_improvised_foe_gets_the_emblem_that_its_name_holds(name, emblem):
    assert emblem_in(Text.same(name)).emblem == emblem


@both_games
def test_a_changed_face_reaches_everyone_and_outlasts_undo(site, game_id):
    gm, ann, ben, who = one_player(site, game_id)
    before = face(gm, who)
    assert of_face(before) in screen(ben)
    ann.send(*check(game_id, who))
    ann.send(change(who, parts={"hair": "mohawk"}))
    ann.send(change(who, parts={"glasses": "dark"}))
    gm.send({"type": "undo"})
    assert face(gm, who) == before.model_copy(update={"hair": "mohawk", "glasses": "dark"})
    assert of_face(face(gm, who)) in screen(ben)
    ann.send({"type": "reset_face", "who": who})
    assert face(gm, who) == before


def test_only_its_player_and_the_gm_change_a_face_and_only_to_parts_that_exist(site):
    gm, ann, ben, who = one_player(site)
    assert ben.post(change(who, emblem="wolf")).status_code == 403
    assert ann.post(change("foes/goblin", emblem="wolf")).status_code == 403
    assert "is not one of these" in ann.post(change(who, parts={"hair": "snakes"})).json()["reason"]
    assert ann.post(change(who, parts={"pictures": "x"})).status_code == 422
    gm.send(change(who, emblem="wolf"))
    assert face(gm, who).emblem == "wolf"


@both_games
def test_a_face_stays_through_a_change_of_name(site, game_id):
    gm, ann, _, who = one_player(site, game_id)
    before = face(gm, who)
    ann.send({"type": "name_fighter", "who": who, "name": "Aki"})
    assert face(gm, who) == before


@both_games
def test_a_foes_face_is_set_for_one_for_its_namesakes_or_in_a_file(site, game_id):
    gm, _ = seat_party(site, game_id)
    kind = FOE[game_id]
    _, (first, second, own) = start_fight(gm, [{"foe": kind, "count": 2}, {"foe": kind, "name": "Bo", "face": "bear"}])
    gm.send(change(first, emblem="demon"))
    assert [face(gm, who).emblem for who in (first, second, own)] == ["demon", kind, "bear"]
    gm.send({"type": "share_face", "who": first})
    assert face(gm, second).emblem == "demon"
    gm.send(change(f"foes/{kind}", emblem="lich"))
    assert [face(gm, who).emblem for who in (first, second, own)] == ["lich", "lich", "bear"]


@both_games
def test_the_maker_offers_every_part_and_the_printed_sheet_has_the_face(site, game_id):
    gm, ann, _, who = one_player(site, game_id)
    assert f"#face/{who}" in ann.drawer("sheet")
    maker = ann.drawer(f"face/{who}")
    for part, value in (("hair", "bun"), ("skin", "dark"), ("look", "shy"), ("glasses", "dark")):
        assert of_face(face(gm, who).model_copy(update={part: value})) in maker
    assert of_face(face(gm, who)) in ann.get(f"print/{who}").text


def test_each_expression_has_its_own_upload_and_set_portrait_takes_them_away(site):
    gm, ann, ben, who = one_player(site)
    drawn = face(gm, who)
    assert ann.upload("uploads/portrait", png("red"), who=who).status_code == 200
    assert ann.upload("uploads/face", png("blue"), who=who, expression="angry").status_code == 200
    now = face(gm, who)
    assert now.picture("glad") == now.pictures.calm != now.picture("angry")
    site.catch_up()
    (medallion,) = set(re.findall(r'src="(pictures/[^"]+)"', screen(ben)))
    assert Image.open(BytesIO(ben.get(medallion).content)).convert("RGB").getpixel((9, 9))[0] > 240
    assert [seat.get(of_face(now, "angry", "bust")).status_code for seat in (ann, ben)] == [200, 404]
    ann.send({"type": "set_portrait", "who": who})
    assert face(gm, who) == drawn and ben.get(medallion).status_code == 404


def test_an_svg_is_refused_and_the_face_stays(site):
    gm, ann, _, who = one_player(site)
    before = face(gm, who)
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    refusal = ann.upload("uploads/face", svg, who=who)
    assert refusal.status_code == 422 and "PNG" in refusal.json()["reason"] and face(gm, who) == before


@both_games
def test_hidden_faces_and_uploads_not_yet_shown_reach_no_player(tmp_path, game_id):
    def play(site, secret):
        colour, emblem, kind = secret
        gm, (ann, ben) = seat_party(site, game_id)
        tv = gm.spectator().connect()
        _, (seen, hidden) = start_fight(gm, [{"foe": FOE[game_id]}, {"foe": kind, "hidden": True}])
        gm.send(change(hidden, emblem=emblem))
        gm.upload("uploads/face", png("green"), who=seen)
        for who, expression in ((hidden, "calm"), (seen, "angry"), (f"foes/{kind}", "calm")):
            assert gm.upload("uploads/face", png(colour), who=who, expression=expression).status_code == 200
        unseen = [face(gm, hidden).picture(), face(gm, seen).picture("angry")]
        site.catch_up()
        for seat in (ann, ben, tv):
            seat.pry(seen, hidden)
            assert {seat.get(f"pictures/{key}{crop}").status_code for key in unseen for crop in ("", "/0-0-50")} == {
                404
            }
            assert not [key for key in unseen if key.encode() in b"".join(seat.heard[:-4])]
        return ann, ben, tv

    other = {"fantasy": "bear", "kult": "guard_dog"}[game_id]
    heard = same_bytes(tmp_path, play, [("red", "demon", "cultist"), ("blue", "lich", other)])
    assert b"pictures/" in heard and of_face(Face(emblem="lich")).encode() not in heard


@both_games
def test_a_foe_under_another_name_does_not_show_what_it_is(site, game_id):
    gm, _ = seat_party(site, game_id)
    _, (foe,) = start_fight(gm, [{"foe": "cultist", "name": "Stranger"}])
    assert face(gm, foe) == UNKNOWN


def standing(width, height, head):
    """A cut-out figure with a red head at `head`, over a wider blue body."""
    image, file = Image.new("RGBA", (width, height)), BytesIO()
    image.paste("blue", (head[0] - 60, head[3], head[2] + 60, height))
    image.paste("red", head)
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("size, head", [((400, 1000), (200, 80, 320, 220)), ((900, 700), (100, 20, 260, 200))])
def test_a_standing_picture_is_kept_whole_and_its_crop_starts_at_the_head_and_can_be_moved(site, size, head):
    gm, ann, ben, who = one_player(site)

    def seen(frame):
        return Image.open(BytesIO(ben.get(of_face(face(gm, who), "calm", frame)).content)).convert("RGBA")

    ann.upload("uploads/face", standing(*size, head), who=who)
    assert seen("bust").size == size and seen("bust").getpixel((0, 0))[3] == 0
    assert all(seen("medallion").getpixel(place)[0] > 200 for place in ((50, 30), (96, 96), (140, 120)))
    ann.send(change(who, crop={"x": face(gm, who).crop.x, "y": 100, "size": 20}))
    moved = face(gm, who).crop
    assert seen("medallion").getpixel((96, 96))[2] > 200
    ann.upload("uploads/face", png(), who=who, expression="glad")
    assert face(gm, who).crop == moved
    assert ben.get(f"pictures/{face(gm, who).picture()}/0-0-900").status_code == 422


@both_games
def test_a_chosen_face_goes_with_a_sheet_and_with_saved_foes(site, game_id):
    gm, ann, _, who = one_player(site, game_id)
    ann.send(change(who, parts={"hat": "crown"}))
    drawn = face(gm, who)
    ann.upload("uploads/portrait", png(), who=who)
    other = site.open(game_id)
    assert other.upload("uploads/sheet", ann.get(f"sheets/{who}.toml").content).status_code == 200
    assert face(other, ids(other.table.state, False)[0]) == drawn
    _, (first, _) = start_fight(gm)
    gm.send(change(first, emblem="demon"))
    _, foes = start_fight(other, gm.table.game.lineup(gm.table.state))
    assert [face(other, foe).emblem for foe in foes] == ["demon", FOE[game_id]]


def test_udonariums_piece_has_the_drawn_face_or_the_upload(site):
    _, ann, _, who = one_player(site)
    for ending, start in ((".svg", b"<svg"), (".webp", b"RIFF")):
        piece = ZipFile(BytesIO(ann.get(f"udonarium/{who}").content))
        identifier = ElementTree.fromstring(piece.read("data.xml")).find(".//data[@name='imageIdentifier']").text
        picture = piece.read(identifier + ending)
        assert picture.startswith(start) and sha256(picture).hexdigest() == identifier
        ann.upload("uploads/portrait", png(), who=who)


@both_games
def test_the_bar_shows_each_player_by_their_characters_face(site, game_id):
    gm, ann, _, who = one_player(site, game_id)
    ann.send(change(who, parts={"hat": "helmet"}))
    assert of_face(face(gm, who)) in gm.panels["bar"]


@pytest.mark.parametrize("adventure_id", library.IDS)
def test_every_foe_that_a_bundled_adventure_renames_has_a_face(adventure_id):
    scenes = tomllib.loads(library.path_of(adventure_id).read_text("utf-8"))["scenes"].values()
    choices = [choice for scene in scenes for choice in scene.get("choices", ())]
    foes = [foe for choice in choices for foe in choice.get("fight", {}).get("foes", ())]
    assert foes and not [foe["name"] for foe in foes if "name" in foe and "face" not in foe]
