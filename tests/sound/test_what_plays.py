"""What plays, as scenes and fights come and go, and who may know of it."""

from dataclasses import replace

import pytest

from tests.support.client import same_bytes
from tests.support.music import add_track, heard, wav
from tests.support.parties import FOE, GAMES, seat_party, start_fight
from zorome.web.shared_panels import SHARED

both_games = pytest.mark.parametrize("game_id", GAMES)
ADVENTURE = """
game = "fantasy"
title = "Storm"
start = "moor"

[scenes.moor]
title = "The moor"
words = "Wolves."
sound = { ambience = "wind", music = "moor.mp3" }

[[scenes.moor.choices]]
label = "Fight"
fight = { foes = [{ foe = "goblin" }], sound = { ambience = "drone", music = "Wolves" } }
victory = { to = "inn" }
defeat = { to = "inn" }
flight = { to = "inn" }

[scenes.inn]
title = "The inn"
words = "Warm."
sound = { ambience = "fire" }
ending = true
"""


def scene(gm, id=None, **sound):
    key = gm.send({"type": "add_scene", "title": "A place"}, id=id)
    gm.send({"type": "set_scene_sound", "scene": key, **sound}, id=id and f"{id} sound")
    return key


@both_games
def test_the_sound_follows_the_scene_into_a_fight_and_back(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    calm, battle, boss = (add_track(gm, "a", wav(pitch)) for pitch in (200, 300, 400))
    road, lair = scene(gm, music=calm, ambience="rain"), scene(gm, music=calm)
    gm.send({"type": "go_to_scene", "scene": road})
    start_fight(gm)
    assert heard(ann) == (calm, "rain")
    gm.send({"type": "set_fight_sound", "music": battle})
    gm.send({"type": "set_fight_sound", "scene": lair, "music": boss})
    assert heard(ann) == (battle, "rain")
    gm.send({"type": "end_fight", "called_off": True})
    assert heard(ann) == (calm, "rain")
    gm.send({"type": "undo"})
    assert heard(ann) == (battle, "rain")
    gm.send({"type": "go_to_scene", "scene": lair})
    assert heard(ann) == (boss, "")


@both_games
def test_a_change_lasts_for_its_scene_or_its_fight_and_leaves_what_was_prepared(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    calm, other = (add_track(gm, "a", wav(pitch)) for pitch in (200, 300))
    road, inn = scene(gm, music=calm, ambience="rain"), scene(gm, ambience="fire")
    gm.send({"type": "go_to_scene", "scene": road})
    gm.send({"type": "play_sound", "music": ""})
    for _ in range(2):
        start_fight(gm)
        assert heard(ann) == ("", "rain")
        gm.send({"type": "play_sound", "music": other, "ambience": "drone"})
        assert heard(ann) == (other, "drone")
        gm.send({"type": "end_fight", "called_off": True})
    assert heard(ann) == ("", "rain")
    gm.send({"type": "go_to_scene", "scene": inn})
    gm.send({"type": "go_to_scene", "scene": road})
    assert heard(ann) == (calm, "rain")
    ann.send({"type": "pause"})
    gm.send({"type": "play_sound", "music": "", "ambience": ""})
    assert heard(ann) == ("", "")
    gm.send({"type": "play_sound"})
    assert heard(ann) == (calm, "rain")


def test_giving_the_present_scene_a_sound_is_heard_even_after_a_passing_change(site):
    gm = site.open("fantasy").connect()
    gm.send({"type": "play_sound", "ambience": "wind"})
    gm.send({"type": "set_scene_sound", "ambience": "rain"})
    assert heard(gm) == ("", "rain")


def test_a_deleted_track_falls_silent_and_plays_again_once_it_is_put_back(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    track = add_track(gm, "Dusk", wav(), scene="_opening_")
    gm.send({"type": "drop_track", "track": track})
    assert heard(ann) == ("", "") and ann.get(f"music/{track}").status_code == 404
    assert "no such track" in gm.post({"type": "play_sound", "music": track}).text
    gm.send({"type": "put_back", "version": gm.view("put_back")["versions"][0]["id"]})
    assert heard(ann) == (track, "") and ann.get(f"music/{track}").content == wav()


def begin(leader):
    assert leader.upload("uploads/adventure", ADVENTURE.encode()).status_code == 200
    leader.connect().send({"type": "take_ready", "ready": "mage"})
    leader.send({"type": "begin_adventure"})


def fight(leader):
    leader.send(next(one for one in leader.offers() if one["label"]["en"] == "Fight"))


def test_an_adventures_file_names_its_tracks(site):
    begin(gm := site.open("fantasy"))
    assert heard(gm) == ("", "wind") and "moor.mp3" in gm.drawer("scene_sound")
    moor, wolves = add_track(gm, "Moor.ogg", wav(200)), add_track(gm, "wolves.wav", wav(300))
    assert heard(gm) == (moor, "wind")
    gm.send({"type": "decide", "step": 1, "option": "0"})
    assert heard(gm) == (wolves, "drone")
    gm.send({"type": "end_fight", "result": "victory"})
    assert heard(gm) == ("", "fire")


def test_with_the_narrator_the_ambiences_play(site):
    begin(host := site.adventure("first_errand"))
    assert heard(host) == ("", "wind")
    fight(host)
    assert heard(host) == ("", "drone")


@both_games
def test_a_fights_actions_build_nothing_for_sound(site, game_id, monkeypatch):
    gm, _ = seat_party(site, game_id)
    gm.send({"type": "set_fight_sound", "music": add_track(gm, "a", wav())})
    start_fight(gm)
    built, panel = [], SHARED["playing"]
    counted = replace(panel, view=lambda context: built.append(1) or panel.view(context))
    monkeypatch.setitem(site.app.state.panels, "playing", counted)
    for _ in range(4):
        gm.send(gm.offers()[0], overrule=True)
    assert gm.table.state.fight and not built
    gm.send({"type": "end_fight", "called_off": True})
    assert built


@both_games
def test_music_is_in_no_byte_that_a_player_gets_until_it_plays(tmp_path, game_id):
    hidden = []

    def play(site, secret):
        gm, (ann, ben) = seat_party(site, game_id)
        tv, public = gm.spectator().connect(), add_track(gm, f"MARKER {secret}", wav(100), scene="_opening_")
        later = add_track(gm, "MARKER", wav(secret))
        hidden.append(later)
        scene(gm, music=later, ambience="rain" if secret == 200 else "fire")
        gm.send({"type": "set_fight_sound", "music": later})
        lurking = {"foes": [{"foe": FOE[game_id], "hidden": True}]}
        gm.send({"type": {"fantasy": "muster", "kult": "add_foes"}[game_id], **lurking})
        ann.post({"type": "set_portrait", "who": ann.view("sheet")["tools"]["figure"][0], "picture": hidden[0]})
        for seat in (ann, ben, tv):
            seat.pry()
            assert seat.get(f"music/{public}").content == wav(100)
            for path in ("music", "pictures"):
                assert seat.get(f"{path}/{hidden[0]}").status_code == 404
            seat.get("log.html")
        return ann, ben, tv

    received = same_bytes(tmp_path, play, [200, 300])
    assert b"MARKER" not in received and hidden[1].encode() not in received
