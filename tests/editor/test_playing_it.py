"""Where the editor meets play: Play from here, editing at a running table, and who is kept out."""

import pytest

from tests.support.client import Seat, same_bytes
from tests.support.editor import Writer
from tests.support.music import wav
from tests.support.pictures import png
from zorome.features.adventure.held import Present, held, present_scene
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.story import Story
from zorome.features.sound.state import playing

BUNDLED = {"fantasy": "drowned_bell", "kult": "night_ferry"}


def try_out(writer, headers=None, **form):
    answer = writer.seat.request("POST", "editor-trial", headers, data={"adventure": writer.adventure, **form})
    return Seat(writer.seat.site, answer, "en")


@pytest.mark.parametrize("as_gm", [False, True])
@pytest.mark.parametrize("game_id", BUNDLED)
def test_play_from_here_begins_there_with_four_heroes_and_leaves_the_table_alone(site, game_id, as_gm):
    writer = Writer.at_table(site.open(game_id), like=BUNDLED[game_id])
    scene, length = list(writer.held.in_order())[2], writer.seat.table.journal.length
    tester = try_out(writer, scene=scene, gm=as_gm)
    state = tester.table.state
    assert (state.parts[Present].scene, Story.of(state).narrated) == (scene, not as_gm)
    assert len(guide_of(tester.table.game).able(state)) == 4
    tester.send({"type": "say", "words": "2D6"})
    assert tester.table_id != writer.seat.table_id and writer.seat.table.journal.length == length


def test_an_unfinished_scene_is_tried_with_its_picture_and_its_music(writer):
    writer.seat.upload(writer.control("scenes/start/picture").extra, png())
    writer.seat.upload("uploads/music", wav(), name="Dusk.wav", adventure=writer.adventure, scene="start")
    tester = try_out(writer)
    assert tester.get(f"pictures/{present_scene(tester.table.state).picture}").status_code == 200
    assert tester.get(f"music/{playing(tester.table.state).music}").content == wav()


def test_the_last_test_table_goes_with_the_next_unless_somebody_has_joined_it(writer):
    def try_again(last):
        cookies = [writer.seat.headers["cookie"], last.headers["cookie"], f"trial={last.table_id}"]
        return try_out(writer, {"cookie": "; ".join(cookies)})

    first = try_out(writer)
    second = try_again(first)
    second.invite("Ann")
    try_again(second)
    assert (first.get("").status_code, second.get("").status_code) == (404, 200)


def test_it_goes_to_the_narrator_once_it_has_an_ending(writer, site):
    def narrated():
        return writer.seat.request("POST", f"copy/{writer.adventure}", data={"to": "narrated"})

    assert narrated().status_code == 422
    writer.set("scenes/start/ending", True)
    assert Story.of(Seat(site, narrated(), "en").table.state).narrated


def test_the_narrators_host_cannot_open_print_copy_export_or_try_the_running_adventure(site):
    host = site.adventure("drowned_bell")
    key = held(host.table.state).id
    for path in ("editor", "editor-overview", f"booklet/{key}", f"copy/{key}", f"adventures/{key}.zorome-adventure"):
        assert host.get(path, adventure=key).status_code == 403
    for path in ("editor-trial", "editor-new", f"copy/{key}"):
        assert host.request("POST", path, data={"adventure": key, "to": "new"}).status_code == 403
    assert "manuscript" not in host.connect(key).drawer("write/") and "editor?" not in host.drawer("adventure")
    assert "editor" not in host.drawer("menu")


def test_a_choice_that_is_added_during_play_can_be_taken_at_once(writer):
    gm = writer.seat
    ann = gm.invite("Ann")
    ann.send({"type": "take_ready", "ready": "mage"})
    writer.send("open_adventure")
    gm.send({"type": "begin_adventure"})
    path = writer.choice("start", "check")
    gm.send({"type": "decide", "option": path.rpartition("/")[2], "step": Story.of(writer.state).step})
    assert "in the middle" in writer.refusal("shape_choice", path, kind="way")
    writer.send("remove_value", path)
    assert gm.view("dock") and ann.view("dock") and gm.view("script")


def test_players_hear_nothing_of_what_is_written_ahead_of_them(tmp_path):
    def play(site, secret):
        gm = site.open("fantasy")
        ann, writer = gm.invite("Ann").connect(), Writer.at_table(gm)
        writer.send("open_adventure")
        gm.send({"type": "go_to_scene", "scene": "start"})
        writer.type("scenes/start/gm_note", secret)
        ahead = writer.add("scenes", new=secret)
        writer.choice(ahead, "fight", new=secret)
        writer.add(f"scenes/{ahead}/present", new=secret)
        writer.add("clues", new=secret)
        writer.retrace("undo")
        ann.pry()
        return [ann]

    assert b"Lich" not in same_bytes(tmp_path, play, ("The Rat", "The Lich"))
