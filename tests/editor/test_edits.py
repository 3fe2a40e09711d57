"""What each of the editor's commands does, what the proofreader says of it, and the editor's own Undo."""

import pytest

from tests.support.editor import Writer
from tests.support.mine import mine
from tests.support.music import wav
from tests.support.parties import ids
from tests.support.pictures import png
from zorome.core.text import Text
from zorome.features.adventure import library
from zorome.features.adventure.held import held
from zorome.features.editor.history import TYPING_SECONDS
from zorome.features.sound.state import FIGHT_SOUNDS

WORDS = "scenes/start/words"
TEXT = """The Dry Well
# Village
Mina: "Something is down there."
Check: Perception 14
Success: You hear scratching.
  Clue: Claw marks
# The well
Foes: 2 goblins
-> Home
# Home
All is well.
"""


def titles(writer):
    return [scene.title.en for scene in writer.held.in_order().values()]


def way_to(writer, title, scene="start"):
    writer.choice(scene, "way", new=title)
    return list(writer.held.in_order())[-1]


def test_words_typed_once_stand_for_both_languages_until_the_other_is_typed(writer):
    writer.type(WORDS, "Dry.")
    assert writer.held.scenes["start"].words == Text.same("Dry.")
    writer.type(WORDS, "Dry.", "涸れた。")
    assert writer.held.scenes["start"].words == Text("Dry.", "涸れた。")
    assert "Village lacks a translation" in writer.faults()


def test_half_an_amount_stays_in_its_box_while_play_keeps_the_one_before(writer):
    gold = writer.choice("start", "reward") + "/reward/gold"
    writer.set(gold, "２ｄ６")
    writer.set(gold, "2D6+")
    (choice,) = writer.held.scenes["start"].choices.values()
    assert choice.reward["gold"] == "2D6" and writer.control(gold).value.en == "2D6+" and writer.control(gold).problem
    assert writer.overview().faults[0].controls[0] == writer.control(gold).id
    writer.set(gold, "2D6+1")
    assert not any("cannot be used" in fault for fault in writer.faults())


def test_a_scene_is_renamed_moved_and_copied_with_its_links_whole(writer):
    well = way_to(writer, "Well")
    writer.set(f"scenes/{well}/ending", True)
    writer.type(f"scenes/{well}/title", "The bottom")
    copy = writer.send("copy_scene", scene="start")
    assert titles(writer) == ["Village", "Village (2)", "The bottom"]
    writer.send("move_scene", scene=well, above=copy)
    assert titles(writer) == ["Village", "The bottom", "Village (2)"]
    assert writer.held.scenes[copy].leads_to == writer.held.scenes["start"].leads_to == [well]
    assert writer.faults() == ["Nothing leads to Village (2)"]


def test_deleting_a_scene_names_what_leads_there_before_and_after_and_undo_mends_it(writer):
    well = way_to(writer, "Well")
    writer.set(f"scenes/{well}/ending", True)
    assert [use.title.en for use in writer.page(f"scenes/{well}", "deleting").uses] == ["Village"]
    writer.send("delete_scene", scene=well)
    assert "Village leads to a deleted scene" in writer.faults()
    assert "deleted" in writer.refusal("set_value", f"scenes/{well}/words", value="Late")
    writer.retrace("undo")
    assert titles(writer) == ["Village", "Well"] and not writer.faults()


def test_a_thing_that_is_needed_must_be_given_and_cannot_go_while_it_is_used(writer):
    door = writer.choice("start", "way", new="Vault")
    writer.add(f"{door}/spends/items", new="Iron key")
    (key,) = writer.held.cover.pack["items"]
    assert "“Iron key” is never given" in writer.faults()
    writer.add(writer.choice("start", "reward") + "/reward/items", value=key)
    assert "“Iron key” is never given" not in writer.faults()
    assert "Village" in writer.refusal("remove_value", f"pack/items/{key}")


def test_a_choice_that_changes_its_kind_keeps_where_it_led(writer):
    path = writer.choice("start", "way", new="Well")
    (well,) = writer.held.scenes["start"].leads_to
    for kind, picked in (("check", {}), ("fight", {"value": "goblin"}), ("trap", {}), ("way", {})):
        writer.send("shape_choice", path, kind=kind, **picked)
        assert writer.control(path).value == kind and writer.held.scenes["start"].leads_to == [well]


def test_a_harder_check_has_worse_odds_and_heroes_of_a_higher_level_better(writer):
    check = writer.choice("start", "check") + "/check"
    writer.set(f"{check}/tn", "14")
    easy = writer.control(check).extra.best
    writer.set(f"{check}/tn", "19")
    hard = writer.control(check).extra.best
    writer.set("level", "12")
    assert hard < easy and hard < writer.control(check).extra.best


def test_typing_in_one_box_is_one_step_until_the_writer_pauses(writer, site):
    for words in ("D", "Dry"):
        writer.type(WORDS, words)
    site.pass_time(TYPING_SECONDS + 1)
    writer.type(WORDS, "Dry as dust")
    seen = []
    for direction in ("undo", "undo", "redo"):
        writer.retrace(direction)
        seen.append(writer.held.scenes["start"].words.en)
    assert seen == ["Dry", "", "Dry"]
    writer.type(WORDS, "Wet")
    writer.retrace("redo")
    assert writer.held.scenes["start"].words.en == "Wet"


def test_the_editors_undo_and_the_tables_leave_each_other_alone(writer):
    gm, other = writer.seat, Writer.at_table(writer.seat)
    writer.type(WORDS, "Dry.")
    gm.send({"type": "take_ready", "ready": "mage"})
    other.type(WORDS, "Elsewhere.")
    writer.retrace("undo")
    assert (writer.held.scenes["start"].words.en, other.held.scenes["start"].words.en) == ("", "Elsewhere.")
    assert ids(writer.state, False)
    gm.send({"type": "undo"})
    assert not ids(writer.state, False) and other.held.scenes["start"].words.en == "Elsewhere."


@pytest.mark.parametrize("bundled", library.IDS)
def test_a_copy_of_a_bundled_adventure_has_no_fault_and_is_changed_alone(site, bundled):
    original = library.bundled(bundled)
    gm = site.open(original.game.id)
    writer = Writer.at_table(gm, like=bundled)
    assert not writer.faults()
    writer.type(f"scenes/{writer.held.first}/title", "Mine")
    gm.send({"type": "open_adventure", "adventure": bundled})
    assert held(gm.table.state).scenes[writer.held.first].title == original.adventure.scenes[writer.held.first].title


def test_a_text_fills_a_blank_adventure_and_one_undo_takes_it_back(site):
    writer = Writer.at_home(site, "fantasy")
    writer.seat.send({"type": "paste_text", "text": TEXT})
    assert "add_pasted" in writer.seat.connect(writer.adventure).drawer("paste")
    step = writer.send("add_pasted")
    assert (writer.held.cover.title.en, titles(writer)) == ("The Dry Well", ["Village", "The well", "Home"])
    assert writer.held.first == f"{step}s0" and not writer.faults()
    assert "no text" in writer.refusal("add_pasted")
    writer.retrace("undo")
    assert list(writer.held.scenes) == ["start"] and not writer.held.cast and not writer.held.cover.clues


def test_a_text_follows_what_is_written_with_links_of_its_own_and_the_same_people(writer):
    for _ in range(2):
        writer.seat.send({"type": "paste_text", "text": TEXT})
        writer.send("add_pasted")
    scenes, (mina,) = writer.held.in_order(), writer.held.cast
    order = list(scenes)
    assert writer.held.cover.title.en == "The Well" and len(order) == 7 and len(writer.held.cover.clues) == 2
    assert scenes[order[4]].leads_to == [order[5]] and scenes[order[4]].present == [mina]
    assert not any("deleted" in fault or "flag" in fault for fault in writer.faults())


def test_sound_and_pictures_go_to_the_adventure_being_written_and_leave_with_it(writer, site):
    gm, place = writer.seat.connect(writer.adventure), {"adventure": writer.adventure, "scene": "start"}
    assert gm.upload("uploads/music", wav(), name="Dusk.wav", **place).status_code == 200
    assert gm.upload(writer.control("scenes/start/picture").extra, png()).status_code == 200
    assert writer.adventure in gm.drawer("scene_sound/start") and not held(writer.state).scenes
    writer.choice("start", "fight", value="goblin")
    writer.send("set_fight_sound", scene="start", music=writer.held.scenes["start"].sound.music)
    copy = writer.send("copy_scene", scene="start")
    assert writer.held.place(copy) in writer.state.writing[FIGHT_SOUNDS]
    friend = site.open("fantasy")
    friend.upload("uploads/adventure", writer.export())
    scene = held(friend.table.state).scenes[copy]
    assert friend.get(f"music/{scene.choices[0].fight.sound.music}").content == wav()
    assert friend.get(f"pictures/{scene.picture}").status_code == 200


def test_a_name_brings_its_backdrop_and_a_specialty_its_ability(writer):
    cave = way_to(writer, "The sea cave")
    assert [writer.held.scenes[key].backdrop for key in ("start", cave)] == ["village", "cave"]
    check = writer.choice("start", "check") + "/check"
    writer.set(f"{check}/specialty", "stealth")
    assert writer.control(f"{check}/ability").value == "PER"
    writer.set(f"{check}/specialty", "lore")
    assert writer.control(f"{check}/ability").value == "PER"


def test_a_defeat_must_lead_somewhere_and_the_party_gets_up_there(writer):
    defeat = writer.choice("start", "fight", value="goblin") + "/defeat"
    assert "Village: a defeat leads nowhere" in writer.faults()
    writer.set(f"{defeat}/to", new="Cell")
    assert "Village: a defeat leads nowhere" not in writer.faults() and writer.control(f"{defeat}/mend").value


def test_a_copied_foe_is_in_the_one_language_that_the_adventure_has(writer):
    key = "x" + writer.add("pack/foes", value="ogre", lang="ja")
    assert writer.control(f"pack/foes/{key}/name").value == Text.same("オーガ")


@pytest.fixture
def miner(site):
    gm = site.open("fantasy")
    gm.send({"type": "open_adventure", "script": mine("fantasy")})
    return Writer(gm, held(gm.table.state).id)


def test_the_proofreader_reads_the_map_too_and_takes_the_writer_to_it(miner):
    def faults():
        return {one.headline.en: one.page for one in miner.overview().faults if "translation" not in one.headline.en}

    assert not faults()
    miner.send("remove_value", "scenes/bunks/choices/0")
    assert faults() == {"“Iron key” is never given": f"edit_map/{miner.adventure}/shaft/way/4"}
    assert "Shaft Three" in miner.refusal("remove_value", "pack/items/iron_key")
    miner.retrace("undo")
    miner.send("edit_way", map="shaft", way=2, keys={"secret": True})
    assert faults() == {"Only a GM can let the party into Shrine": "write/scenes/shrine"}
    miner.retrace("undo")
    assert not faults()


def test_a_deleted_scene_leaves_its_map_and_the_narrator_can_still_run_the_rest(miner):
    assert [use.title.en for use in miner.page("scenes/shrine", "deleting").uses] == ["Shaft Three"]
    miner.send("delete_scene", scene="shrine")
    assert not any("deleted" in fault for fault in miner.faults())
    assert miner.seat.request("POST", f"copy/{miner.adventure}", data={"to": "narrated"}).status_code == 303


def test_a_map_that_is_drawn_from_the_exits_opens_no_door_that_was_shut(writer):
    writer.add(writer.choice("start", "way", new="Vault") + "/spends/items", new="Iron key")
    writer.add(writer.choice("start", "way", new="Nook") + "/needs", new="crack")
    way_to(writer, "Lane")
    chart = writer.send("add_map", from_exits=True)
    door, hidden, lane = writer.held.cover.maps[chart].ways.values()
    assert door.lock.has.items == list(writer.held.cover.pack["items"]) and hidden.secret.needs == ["crack"]
    assert (door.secret, hidden.lock, lane.lock, lane.secret) == (None,) * 4


def test_a_pasted_boss_and_key_join_the_adventure_once(writer):
    for _ in range(2):
        writer.seat.send({"type": "paste_text", "text": "## Lair\nBoss: Moth queen\nLoot: Bone whistle\n## Out\nDawn."})
        writer.send("add_pasted")
    assert {name: list(own) for name, own in writer.held.cover.pack.items()} == {
        "foes": ["moth_queen"],
        "items": ["bone_whistle"],
    }


def test_a_map_from_exits_has_the_room_behind_a_fight_and_no_way_round_the_fight(site):
    writer = Writer.at_home(site, "fantasy")
    text = "## Gate\nFoes: goblin\n## Yard\nMud.\nSouth: Gate\n-> Out\n## Out\nDawn."
    writer.seat.send({"type": "paste_text", "text": text})
    step = writer.send("add_pasted")
    chart = writer.send("add_map", from_exits=True)
    (way,) = writer.held.cover.maps[chart].ways.values()
    assert way.between == [f"{step}s0", f"{step}s1"] and way.lock is not None
    assert not writer.faults()
