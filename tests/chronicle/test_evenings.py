"""Ending an evening and beginning the next, and the story's clock."""

import pytest

from tests.chronicle.reading import asked, both_games, end, listed, narrated, on_stage, scene, titles, write
from tests.support.parties import seat_party, start_fight
from tests.support.vault import vault
from zorome.core.clock import passing
from zorome.core.text import Text
from zorome.features.adventure.story import Story
from zorome.features.chronicle.merging import in_both_languages
from zorome.table.files.backups import backups_of
from zorome.web.upkeep import Upkeep


def test_the_recap_is_drafted_from_the_evening_and_the_unpaid_reward_is_offered(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    scene(gm, "Long ago")
    end(gm)
    scene(gm, "The mill", "Flour hangs in the air. Nobody answers.")
    start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    write(ann, "Find the miller", "task")
    write(ann, "My own", holder=ann.id)
    shown = gm.view("end_evening")
    assert shown["recap"]["en"] == (
        "The mill: Flour hangs in the air. Nobody answers.\nA fight with Zombie ×2: The adventurers have won!"
        "\n\nStill to do: Find the miller."
    )
    (unpaid,) = shown["unpaid"]
    gm.send(unpaid)
    assert all(one.experience for one in gm.table.state.characters) and not gm.view("end_evening")["unpaid"]
    assert gm.view("end_evening")["recap"] == shown["recap"], "experience is no part of the story"


@both_games
def test_the_next_evening_opens_with_previously(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    scene(gm, "The mill", "Flour.")
    end(gm, recap="We met.\n\nWe ran.")
    assert gm.post({"type": "end_evening", "evening": 1}).status_code != 200
    assert on_stage(ann) == ("Previously", ["We met.", "We ran."]) and "We ran." in ann.panels["scene"]
    assert ann.post({"type": "begin_evening"}).status_code == 403
    ann.send({"type": "write_chronicle_entry", "entry": ann.view("chronicle")["recap"]["id"], "words": "We walked."})
    assert "We walked." in ann.panels["scene"]
    gm.send(gm.offers()[0])
    assert on_stage(ann) == ("The mill", ["Flour."]) and "Evening 2: previously" in ann.log
    end(gm)
    scene(gm, "The road")
    assert on_stage(ann)[0] == "The road" and "evening" not in asked(gm)


def test_an_evening_with_nothing_to_tell_keeps_the_last_recap_on_the_stage(site):
    gm, (ann, _) = seat_party(site, "kult")
    end(gm, recap="We met.")
    end(gm)
    assert on_stage(ann) == ("Previously", ["We met."])


@both_games
def test_with_the_narrator_any_player_begins_the_next(site, game_id):
    host, ann = narrated(site, game_id)
    before = on_stage(ann)
    end(host)
    assert on_stage(ann)[0] == "Previously" and before[0] in on_stage(ann)[1][0] and asked(ann) == ["evening"]
    ann.send(ann.offers()[0])
    assert on_stage(ann) == before and asked(ann)[0].startswith("story/")


def test_a_recap_tells_what_the_party_did_and_an_adventures_own_retelling_waits_for_its_end(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    knock = {"label": "Knock", "check": {"ability": "STR"}, "words": "You raise a fist."}
    knock |= {"success": {"words": "It gives. Dust falls.", "recap": "You broke in.", "to": "hall"}, "failure": {}}
    scenes = {
        "door": {"title": "The door", "words": "Oak.", "choices": [knock]},
        "hall": {"title": "The hall", "words": "Dark.", "choices": [{"label": "Leave", "to": "home"}]},
        "home": {"title": "Home", "words": "Warm.", "recap": "You went home.", "ending": True},
    }
    gm.send({"type": "open_adventure", "script": {"title": "A call", "scenes": scenes}})
    gm.send({"type": "begin_adventure"})
    hero = gm.table.state.characters[0].id
    gm.send({"type": "decide", "option": "0", "who": hero, "step": Story.of(gm.table.state).step})
    ann.send({"type": "answer", "who": hero}, [6, 5])
    assert gm.view("end_evening")["recap"]["en"] == "The door: Oak.\nKnock: It gives. Dust falls.\n\nThe hall: Dark."
    gm.send({"type": "decide", "option": "0", "step": Story.of(gm.table.state).step})
    assert gm.view("end_evening")["recap"]["en"] == "You broke in.\nYou went home."


def test_undoing_the_end_keeps_the_recap_that_was_typed(site):
    gm = site.open("kult")
    end(gm, recap="In my own words.")
    gm.send({"type": "undo"})
    assert not listed(gm, "happening") and gm.table.state.evening == 1
    assert gm.view("end_evening")["recap"]["en"] == "In my own words."


def test_ending_the_evening_makes_a_backup(site):
    gm, upkeep = site.open("kult"), Upkeep(site.app.state.rooms)
    scene(gm, "The quay")
    site.client.portal.call(upkeep.back_up)
    assert not backups_of(site.shelf, gm.table_id)
    end(gm)
    site.client.portal.call(upkeep.back_up)
    assert [one.header().steps for one in backups_of(site.shelf, gm.table_id)] == [gm.table.journal.length]


@pytest.mark.parametrize("path", ["log.txt", "log.html"])
def test_each_evenings_log_exports_by_itself(site, path):
    gm, (ann, _) = seat_party(site, "fantasy")
    words = ["Aardvark", "Beetle", "Cricket"]
    for word in words:
        end(gm)
        gm.send({"type": "undo"})
        ann.send({"type": "say", "words": f'{word} "type":"evening_ended"'})
        if word != words[-1]:
            end(gm)
    for number, word in enumerate(words, 1):
        text = ann.get(path, evening=number).text
        assert [one for one in words if one in text] == [word] and f"Evening {number}" in text
    assert "no evening 4" in ann.get(path, evening=4).text
    assert titles(ann, "happening") == ["Evening 1", "Evening 2"]


def test_time_is_a_day_and_an_hour(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    gm.send({"type": "sleep", "place": "inn"})
    assert ann.view("bar")["status"] == {"en": "Day 2, 7:00", "ja": "2日目 7時"}
    gm.send({"type": "pass_time", "hours": 174})
    assert "7 days and 6 hours pass. It is now Day 9, 13:00." in ann.get("log.txt").text
    assert "Day 9, 13:00" in gm.drawer("rest") and passing(1).en == "An hour passes."


def test_kults_time_passes_by_the_same_clock_which_the_gm_can_set(site):
    gm, (ann, _) = seat_party(site, "kult")
    gm.send({"type": "set_clock", "day": 3, "hour": 22})
    for days, when in [(0, "Day 3, 23:00"), (1, "Day 4, 7:00"), (7, "Day 11, 7:00")]:
        gm.send({"type": "pass_time", "days": days})
        assert when in ann.panels["bar"]


def test_previously_keeps_its_title_when_the_evening_ends_just_after_a_choice(site):
    host, ann = narrated(site, "fantasy")
    while not ann.view("scene")["stage"]["lead_in"]:
        for seat in (host, ann):
            for offer in seat.offers()[:1]:
                seat.post(offer)
    end(host)
    stage = ann.view("scene")["stage"]
    assert (stage["title"]["en"], stage["lead_in"], stage["left_behind"]) == ("Previously", 0, "")


def test_under_a_gms_script_a_player_is_told_of_a_level_and_that_the_evening_has_ended(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    gm.send({"type": "open_adventure", "script": vault("fantasy")})
    gm.send({"type": "begin_adventure"})
    end(gm)
    assert asked(ann) == ["evening"] and not ann.offers()
    gm.send({"type": "award", "experience": 200})
    (growth,) = ann.view("dock")["prompts"]
    assert "can gain a level" in growth["title"]["en"] and len(growth["groups"]) == 1
    gm.send({"type": "begin_evening"})
    assert asked(ann) == [growth["key"], "story/gm"]


def test_lines_that_are_left_alone_keep_their_translation(site):
    host, ann = narrated(site, "fantasy")
    (marta,) = ann.view("chronicle", "person")["shelves"][0]["cards"]
    for seat, lang, line in ((host, "en", "Owes us a bun."), (ann, "ja", "ピムの母？")):
        was = marta["words"][lang]
        mend = {"entry": marta["id"], "was": {"words": was}, "words": f"{was}\n{line}"}
        seat.send({"type": "write_chronicle_entry", **mend})
    words = ann.view("entry", marta["id"])["card"]["words"]
    assert words == {lang: f"{marta['words'][lang]}\nOwes us a bun.\nピムの母？" for lang in ("en", "ja")}
    drafted = host.view("end_evening")["recap"]
    end(host, recap=f"We were late.\n{drafted['en']}")
    assert ann.view("chronicle")["recap"]["words"]["ja"] == f"We were late.\n{drafted['ja']}"


@pytest.mark.parametrize(("typed", "ja"), [("a\nb", "あ"), ("a\nb\nc", "あ\nc"), ("a\nbc", "a\nbc")])
def test_words_that_are_divided_differently_keep_their_translation_when_added_to(typed, ja):
    assert in_both_languages(typed, Text("a\nb", "あ")) == Text(typed, ja)
