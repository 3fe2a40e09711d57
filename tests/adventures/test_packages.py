"""An adventure as one file: out, in, copied and printed; and every way in which such a file goes wrong."""

import random
import tomllib
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.support.client import Seat
from tests.support.command import as_json, refusal, zorome
from tests.support.music import add_track, wav
from tests.support.parties import GAMES, READY
from tests.support.pictures import png
from tests.support.vault import FIGHT, vault
from zorome import games
from zorome.features.adventure import library
from zorome.features.adventure.held import held
from zorome.features.adventure.proofreading import playable
from zorome.features.adventure_files import reading
from zorome.features.adventure_files.gathering import gathered
from zorome.features.adventure_files.writing import as_toml
from zorome.features.sound.state import TRACKS

SCRIPT = """
game = "fantasy"
title = "The Cave"
[cast.mina]
name = "Mina"
face = { pictures = { glad = "faces/Mina.png" } }
[pack.foes.boss]
name = "Boss"
face = { pictures = { calm = "boss.png" } }
[maps.cave]
picture = "地図.png"
places.mouth.outline = [[0, 0], [50, 50]]
[scenes.mouth]
title = "Mouth"
picture = "cave.png"
sound = { music = "Dusk.wav" }
choices = [{ label = "In", to = "end" }]
[scenes.end]
title = "End"
ending = true
"""
FILES = {
    "adventure.toml": SCRIPT,
    "cave.png": png("red"),
    "faces/Mina.png": png("blue"),
    "boss.png": png("green"),
    "地図.png": png("white"),
    "Dusk.wav": wav(),
}


def zipped(files, folder="", method=ZIP_DEFLATED):
    with ZipFile(out := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(folder + name, content)
    return out.getvalue()


def unzipped(raw):
    with ZipFile(BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def load(gm, raw):
    answer = gm.upload("uploads/adventure", raw)
    assert answer.status_code == 200, answer.text
    return gm


def export(gm, adventure=""):
    answer = gm.get(f"adventures/{adventure or held(gm.table.state).id}.zorome-adventure")
    assert answer.status_code == 200, answer.text
    return answer.content


def test_it_comes_with_its_pictures_faces_map_and_music_and_leaves_with_them(site):
    first = load(site.open("fantasy"), zipped(FILES))
    exported = export(first)
    second = load(site.open("fantasy"), exported)
    assert export(second) == exported and len(unzipped(exported)) == len(FILES)
    adventure, state = held(second.table.state), second.table.state
    pictures = [
        adventure.scenes["mouth"].picture,
        adventure.cast["mina"].face.pictures.glad,
        adventure.cover.maps["cave"].picture,
        adventure.cover.pack["foes"]["boss"]["face"]["pictures"]["calm"],
    ]
    ann = second.invite("Ann")
    assert [
        (second.get(f"pictures/{one}").status_code, ann.get(f"pictures/{one}").status_code) for one in pictures
    ] == [(200, 404)] * 4
    track = adventure.scenes["mouth"].sound.music
    assert state.writing[TRACKS][track].name == "Dusk" and second.get(f"music/{track}").content == FILES["Dusk.wav"]
    assert pictures[0] != held(first.table.state).scenes["mouth"].picture


def test_the_same_file_twice_is_one_adventure_with_one_set_of_assets(site):
    gm = load(site.open("fantasy"), zipped(FILES))
    before = held(gm.table.state).id, gm.table.journal.picture_sizes()
    assert (held(load(gm, zipped(FILES)).table.state).id, gm.table.journal.picture_sizes()) == before


@pytest.mark.parametrize("folder", ["The Cave/", "Desktop\\cave\\"])
def test_it_may_be_unpacked_and_zipped_again(site, folder):
    exported = export(load(site.open("fantasy"), zipped(FILES)))
    files = {name.upper(): content for name, content in unzipped(exported).items()}
    again = zipped(files | {"__MACOSX/._adventure.toml": b"\0", "Thumbs.db": b"x", "../../x": b"x"}, folder)
    assert export(load(site.open("fantasy"), again)) == exported


@pytest.mark.parametrize("game_id", GAMES)
def test_every_key_survives_being_written(game_id):
    game = games.load(game_id)
    own = [playable(game, game.default_pack, vault(game_id))]
    for adventure in own + [one.adventure for one in library.every() if one.game is game][:1]:
        data = tomllib.loads(as_toml(game, adventure))
        assert data.pop("game") == game_id and playable(game, game.default_pack, data) == adventure


def test_a_half_written_adventure_opens_for_a_gm_but_not_for_the_narrator(site):
    gm = site.open("fantasy")
    gm.send({"type": "set_scene", "words": "No title yet."})
    assert "Untitled" in str(gathered(load(site.open("fantasy"), export(gm)).table.state, ""))
    gm.send({"type": "open_adventure", "script": vault("fantasy")})
    gm.send({"type": "put_entries", "entries": {"items": {"gem": {"name": "Gem"}}}})
    kept = gathered(gm.table.state, "").model_dump(mode="json", exclude_defaults=True)
    kept["scenes"]["hall"]["choices"]["1"] |= {"to": "deleted", "needs": ["never_set"], "reward": {"items": ["gem"]}}
    del kept["pack"]["foes"], kept["pack"]["items"]
    gm.send({"type": "open_adventure", "script": kept | {"draft": True}})
    other = load(site.open("fantasy"), exported := export(gm))
    assert held(other.table.state).scenes["hall"].choices[1].to == "deleted"
    assert held(other.table.state).cover.pack["items"]["gem"] == {"name": {"en": "Gem", "ja": "Gem"}}
    other.send({"type": "take_ready", "ready": READY["fantasy"][0]})
    other.send({"type": "begin_adventure"})
    assert (
        other.view("script")["helm"]["cues"] and other.get(f"booklet/{held(other.table.state).id}").status_code == 200
    )
    assert "deleted" in site.adventure("first_errand").upload("uploads/adventure", exported).json()["reason"]


def test_music_that_was_chosen_at_the_table_goes_along_under_its_name(site):
    gm = site.open("kult")
    gm.send({"type": "set_scene", "title": "Rain"})
    add_track(gm, "雨の夜.wav", wav(), scene=next(iter(held(gm.table.state).scenes)))
    other = load(site.open("kult"), export(gm))
    assert [track.name for track in other.table.state.writing[TRACKS].values()] == ["雨の夜"]


def test_a_toml_file_alone_is_read_without_its_pictures_and_says_so(site):
    gm = site.open("fantasy")
    assert "without its pictures" in gm.upload("uploads/adventure", SCRIPT.encode()).json()["said"]
    assert held(gm.table.state).scenes["mouth"].picture == ""


BAD = {
    "cut short": (zipped(FILES)[:-40], "cut short or damaged"),
    "no script": (zipped(FILES | {"adventure.toml": None}), "no adventure.toml"),
    "two scripts": (zipped(FILES | {"old/adventure.toml": SCRIPT}), "more than one"),
    "missing picture": (zipped(FILES | {"cave.png": None}), "cave.png: The ZIP has no such file"),
    "not a picture": (zipped(FILES | {"boss.png": "<svg onload=alert(1)/>"}), "boss.png: That file is not a picture"),
    "not music": (zipped(FILES | {"Dusk.wav": b"RIFF"}), "Dusk.wav: That file cannot be played"),
    "outside": (zipped(FILES | {"adventure.toml": SCRIPT.replace("cave.png", "../cave.png")}), "no such file"),
    "swollen picture": (zipped(FILES | {"cave.png": bytes(25_000_001)}), "cave.png: That is over the limit of 25 MB"),
    "swollen script": (zipped({"adventure.toml": SCRIPT + "#" * 2_000_000}), "limit of 1 MB"),
    "odd compression": (zipped(FILES, method=ZIP_BZIP2), "unusual compression"),
    "dangling": (zipped(FILES | {"adventure.toml": SCRIPT.replace('to = "end"', 'to = "x"')}), "“x” is not known"),
    "empty": (b"", "which game"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_by_name_and_changes_nothing(site, tmp_path, fault):
    (raw, said), gm = BAD[fault], site.open("fantasy")
    before, tables = gm.table.position, set(site.folder.iterdir())
    for answer in (
        gm.upload("uploads/adventure", raw),
        site.request("POST", "/uploads/table-from-adventure", content=raw),
    ):
        assert answer.status_code == 422 and said in answer.json()["reason"]
    assert gm.table.position is before and not gm.table.journal.picture_sizes() and set(site.folder.iterdir()) == tables
    (path := tmp_path / "bad.zorome-adventure").write_bytes(raw)
    assert said in refusal("adventure", "check", path)


def test_a_flipped_byte_is_refused_or_harmless(site):
    gm, chance = load(site.open("fantasy"), zipped(FILES)), random.Random(1)
    exported = export(gm)
    for _ in range(40):
        raw = bytearray(exported)
        raw[chance.choice([chance.randrange(600), -chance.randrange(1, 400)])] ^= 1 << chance.randrange(8)
        answer = gm.upload("uploads/adventure", bytes(raw))
        assert answer.status_code in (200, 422) and export(gm) == exported


def test_too_much_in_all_is_refused(site, monkeypatch):
    gm = site.open("fantasy")
    scenes = "".join(f'[scenes.s{n}]\ntitle = "x"\npicture = "{n}.png"\n' for n in range(298))
    many = FILES | {"adventure.toml": SCRIPT + scenes} | {f"{n}.png": b"" for n in range(298)}
    assert "at most 300 pictures" in gm.upload("uploads/adventure", zipped(many)).json()["reason"]
    monkeypatch.setattr(reading, "PACKAGING", reading.PACKAGING._replace(limit=1_000_000))
    assert (
        "limit of 1 MB" in gm.upload("uploads/adventure", zipped(FILES | {"cave.png": bytes(10**6)})).json()["reason"]
    )


def test_assets_that_the_table_has_no_room_for_change_nothing(site):
    def with_pictures(count, shade):
        scenes = "".join(f'[scenes.s{n}]\ntitle = "x"\npicture = "{n}.png"\n' for n in range(count))
        pictures = {f"{n}.png": png(f"#{n:02x}{shade}{n * 37 % 256:02x}") for n in range(count)}
        return zipped({"adventure.toml": 'game = "kult"\ntitle = "x"\n' + scenes} | pictures)

    gm = load(site.open("kult"), with_pictures(160, "00"))
    before = gm.table.position, gm.table.journal.picture_sizes()
    assert "at most 300 pictures" in gm.upload("uploads/adventure", with_pictures(160, "ff")).json()["reason"]
    assert (gm.table.position, gm.table.journal.picture_sizes()) == before


@pytest.mark.parametrize("gm", ["true", "false"])
def test_it_opens_from_the_home_page(site, gm):
    answer = site.request("POST", "/uploads/table-from-adventure", params={"gm": gm}, content=zipped(FILES))
    answer.status_code, answer.headers["location"] = 303, answer.json()["go"]
    leader = Seat(site, answer, "en")
    leader.send({"type": "take_ready", "ready": READY["fantasy"][0]})
    leader.send({"type": "begin_adventure"})
    adventure = held(leader.table.state)
    assert leader.get(f"pictures/{adventure.scenes['mouth'].picture}").status_code == 200
    paths = (f"adventures/{adventure.id}.zorome-adventure", f"booklet/{adventure.id}", f"copy/{adventure.id}")
    assert {leader.get(path).status_code for path in paths} == {200 if gm == "true" else 403}
    assert ("booklet/" in leader.connect().drawer("adventure")) == (gm == "true")


def test_the_commands_take_it(site, tmp_path):
    (path := tmp_path / "cave.zorome-adventure").write_bytes(export(load(site.open("fantasy"), zipped(FILES))))
    assert "nothing wrong" in zorome("adventure", "check", path).stdout
    assert as_json("adventure", "playtest", path, "--runs", 2)["finished"] == 2


def test_it_is_copied_only_to_a_table_that_this_browser_leads(site):
    gm, there, stranger = (
        load(site.open("fantasy"), zipped(FILES)),
        site.open("fantasy", title="Friday"),
        site.open("fantasy"),
    )
    player = stranger.invite("Me")
    cookies = {"cookie": "; ".join(one.headers["cookie"] for one in (gm, there, player, site.open("kult")))}
    path, adventure = f"copy/{held(gm.table.state).id}", gathered(gm.table.state, "")
    assert gm.request("GET", path, cookies).text.count('name="to"') == 3
    assert gm.request("POST", path, cookies, data={"to": stranger.table_id}).status_code == 422
    assert gm.request("POST", path, cookies, data={"to": there.table_id}).headers["location"].startswith(there.path)
    (copied,) = [one for one in there.view("adventure")["adventures"] if one["deletes"]]
    assert export(there, copied["deletes"]) == export(gm) and not there.table.state.scripted
    new = Seat(site, gm.request("POST", path, cookies, data={"to": "new"}), "en")
    assert held(new.table.state).cover.title == adventure.title


@pytest.mark.parametrize("game_id", GAMES)
def test_the_booklet_has_all_that_a_gm_needs_and_keeps_text_as_text(site, game_id):
    gm, script = site.open(game_id), vault(game_id)
    script["scenes"]["hall"]["gm_note"] = "<script>alert(1)</script> {x}"
    script["scenes"]["hall"]["choices"][int(FIGHT)]["fight"]["foes"][0]["count"] = [1, 1, 2, 2, 3]
    gm.send({"type": "open_adventure", "script": script})
    page = gm.get(f"booklet/{held(gm.table.state).id}").text
    wanted = (
        "&lt;script&gt;",
        "→ 2 vault",
        "The Warden ×1/1/2/2/3",
        "Uses: Iron key",
        "Rotten bridge",
        "Two sets",
        "The sea!",
        "Brass claw",
    )
    assert [words for words in wanted if words not in page] == [] and "<script>alert" not in page
    for one in library.every():
        assert gm.get(f"booklet/{one.id}").status_code == (200 if one.game.id == game_id else 422)
