"""The chronicle fills itself, and anyone can add to it."""

from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.chronicle.reading import both_games, end, listed, narrated, scene, titles, write
from tests.support.parties import attack, ids, seat_party, start_fight
from tests.support.table import Sitting
from tests.support.vault import vault
from zorome.features.chronicle.merging import merged
from zorome.features.chronicle.recap import draft
from zorome.features.chronicle.state import Remembered, standing

UNDO = {"type": "undo"}


@both_games
def test_scenes_speakers_handouts_fights_and_treasure_are_entered(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    scene(gm, "The mill", "Flour hangs in the air.\n\nA second paragraph.")
    mina = gm.send({"type": "add_cast", "name": "Mina"})
    assert not titles(ann, "person")
    for words in ("Help us.", "Please."):
        gm.send({"type": "say", "words": words, "speaker": mina})
    letter = gm.send({"type": "add_handout", "title": "A letter", "words": "Come at dusk."})
    gm.send({"type": "give_handout", "handout": letter, "everyone": True})
    (hero, _), _ = start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    gm.send({"type": "award", "gold": 5} if game_id == "fantasy" else {"type": "gain", "who": hero, "gear": "knife"})

    mill, fight, treasure = listed(ann, "happening")
    assert (mill["title"]["en"], mill["words"]["en"]) == ("The mill", "Flour hangs in the air.")
    assert fight["title"]["en"].startswith("A fight with") and fight["title"]["ja"].endswith("×2との戦い")
    assert treasure["source"] == "treasure"
    assert (titles(ann, "person"), titles(ann, "clue")) == (["Mina"], ["A letter"])
    assert "Mina" in ann.drawer("chronicle") and "Come at dusk." in ann.drawer(f"entry/{listed(ann, 'clue')[0]['id']}")
    gm.send({"type": "take_back_handout", "handout": letter})
    assert not titles(ann, "clue")


@both_games
def test_an_adventures_clue_is_entered_when_it_is_found(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    script = vault(game_id)
    gm.send({"type": "open_adventure", "script": script})
    gm.send({"type": "begin_adventure"})
    before, offer = titles(ann, "clue"), gm.view("script")["helm"]["clues"][0]
    gm.send(offer)
    assert titles(ann, "clue") == [*before, offer["label"]["en"]]


@both_games
def test_the_narrator_fills_it_too(site, game_id):
    _, ann = narrated(site, game_id)
    assert titles(ann, "happening", "ja") == [ann.view("scene")["title"]["ja"]]


def test_a_death_is_entered_once_it_is_confirmed(tmp_path):
    with closing(Sitting(tmp_path, "fantasy")) as sitting:
        sitting.do(sitting.gm, {"type": "take_ready", "ready": "mage"})
        (hero,) = sitting.state.characters
        sitting.do(sitting.gm, {"type": "spring_prop", "kind": "trap", "form": {"damage": 99}})
        assert sitting.state.deaths and "death" not in [one.source for one in standing(sitting.state).values()]
        sitting.do(sitting.gm, {"type": "confirm_death", "who": hero.id})
        assert draft(sitting.state).en.endswith(f"{hero.label.en} has died.")


def test_undo_removes_an_entry_unless_someone_has_edited_it(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    scene(gm, "The mill")
    gm.send(UNDO)
    assert not titles(ann, "happening")
    gm.send({"type": "redo"})
    scene(gm, "The cellar")
    mill, cellar = listed(ann, "happening")
    ann.send({"type": "write_chronicle_entry", "entry": cellar["id"], "words": "It smelled of eels."})
    gm.send({"type": "write_chronicle_entry", "entry": mill["id"], "gm_side": "The miller lied."})
    gm.send(UNDO)
    gm.send(UNDO)
    assert titles(ann, "happening") == ["The cellar"]
    assert [card["gm_side"] for card in listed(gm, "happening") if card["private"]["en"]] == ["The miller lied."]


def test_two_people_who_write_at_once_lose_nothing(site):
    gm, (ann, ben) = seat_party(site, "kult")
    key = write(ann, "The purser", "person", words="Says little.")
    was = {"title": "The purser", "words": "Says little."}
    ann.send(
        {"type": "write_chronicle_entry", "entry": key, "title": "Saeki", "words": "Says little.\nLimps.", "was": was}
    )
    ben.send(
        {
            "type": "write_chronicle_entry",
            "entry": key,
            "title": "Old Saeki",
            "words": "Lies.\nSays little.",
            "was": was,
        }
    )
    (card,) = listed(ann, "person")
    assert (card["title"]["en"], card["words"]["en"]) == ("Old Saeki", "Saeki\nLies.\nSays little.\nLimps.")
    gm.send({"type": "drop_chronicle_entry", "entry": key})
    ben.send(
        {
            "type": "write_chronicle_entry",
            "entry": key,
            "kind": "person",
            "title": "Saeki",
            "words": "Late.",
            "was": was,
        }
    )
    assert [card["words"]["en"] for card in listed(ann, "person")] == ["Late."]


@given(*[st.lists(st.sampled_from("abcdefg"), max_size=6)] * 3)
def test_merging_keeps_every_line_that_neither_removed(was, mine, theirs):
    kept = set(merged(*map("\n".join, (was, mine, theirs))).splitlines())
    assert kept == ({*mine, *theirs} - {*was}) | ({*mine} & {*theirs})


def test_a_clue_is_one_players_until_they_share_it(site):
    gm, (ann, ben) = seat_party(site, "kult")
    own = write(ann, "The last line", holder=ann.id)
    write(gm, "A ticket", holder=ann.id)
    assert titles(ann, "clue") == titles(gm, "clue") == ["The last line", "A ticket"] and not titles(ben, "clue")
    assert "A ticket" in ann.log and "A ticket" not in ben.log
    assert ben.post({"type": "share_chronicle_entry", "entry": own}).status_code != 200
    assert ben.post({"type": "write_chronicle_entry", "title": "x", "holder": ann.id}).status_code == 403
    for _ in range(2):
        ann.send({"type": "share_chronicle_entry", "entry": own})
    assert titles(ben, "clue") == ["The last line"] and ben.log.count("The last line") == 1


def test_a_deleted_entry_can_be_put_back_and_is_not_anothers_to_delete(site):
    _, (ann, ben) = seat_party(site, "fantasy")
    key = write(ann, "Find the miller", "task")
    assert ben.post({"type": "drop_chronicle_entry", "entry": key}).status_code == 403
    ben.send({"type": "tick_task", "entry": key})
    ann.send({"type": "drop_chronicle_entry", "entry": key})
    ann.send({"type": "put_back", "version": ann.view("put_back")["versions"][0]["id"]})
    assert [card["done"] for card in listed(ben, "task")] == [True]


def test_no_player_deletes_what_another_has_added_to_an_entry_nor_a_recap(site):
    gm, (ann, ben) = seat_party(site, "fantasy")
    scene(gm, "The mill")
    scene(gm, "The road")
    end(gm)
    mill, road, recap = (card["id"] for card in listed(ann, "happening"))
    ann.send({"type": "write_chronicle_entry", "entry": mill, "words": "It smelled of eels."})
    answers = [ben.post({"type": "drop_chronicle_entry", "entry": key}).status_code for key in (mill, recap, road)]
    assert answers == [403, 403, 200] and ben.view("entry", mill)["by"]["en"] == "P0"


def test_search_reads_both_languages_and_only_the_gms_reads_the_private_side(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    gm.send({"type": "set_scene", "title": {"en": "Crow Vale", "ja": "カラス谷"}})
    write(gm, "A ring", words="Ｇｏｌｄ, and cold", gm_side="cursed")
    assert titles(ann, "search/0/からす") == ["Crow Vale"] and titles(ann, "search/0/cold gold") == ["A ring"]
    assert (titles(gm, "search/0/cursed"), titles(ann, "search/0/cursed")) == (["A ring"], [])
    assert ann.post({"type": "write_chronicle_entry", "title": "x", "gm_side": "y"}).status_code == 403


@pytest.mark.parametrize("title", ["", " \n", "x" * 201])
def test_a_title_that_will_not_do_is_refused(site, title):
    gm = site.open("fantasy")
    assert gm.post({"type": "write_chronicle_entry", "title": title}).status_code != 200 and not listed(gm, "happening")


def test_an_action_in_a_fight_neither_reads_nor_changes_the_chronicle(site):
    gm, (ann, _) = seat_party(site, "fantasy", live=False)
    scene(gm, "The mill")
    start_fight(gm, first=0)
    table, before = gm.table, gm.table.position
    ann.send(attack("fantasy", ids(table.state, False)[0], ids(table.state, True)[0]))
    assert table.position.stored_parts[Remembered.key] is before.stored_parts[Remembered.key]
    assert table.state.writing.stored["chronicle"] is before.state.writing.stored["chronicle"]
