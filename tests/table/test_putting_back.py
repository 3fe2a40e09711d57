"""Writing that is deleted or overwritten can be put back by its writer, and is shown to nobody else."""

import pytest

from tests.support.client import same_bytes
from tests.support.parties import FOE, GAMES, READY, ids, seat_party
from zorome.core.face_parts import HAIR
from zorome.core.figure_faces import FACES
from zorome.core.model import PROSE_LIMIT
from zorome.features.adventure.held import held
from zorome.features.drafts.state import draft_of
from zorome.features.handouts.state import WRITTEN
from zorome.kit.pages import page
from zorome.table import earlier_writing

both_games = pytest.mark.parametrize("game_id", GAMES)


def listed(seat):
    return seat.view("put_back")["versions"]


def words(seat):
    return [version["words"]["en"] for version in listed(seat)]


def put_back(seat):
    seat.send({"type": "put_back", "version": listed(seat)[0]["id"]})


def write(seat, who, notes):
    fantasy, kult = {"type": "write_notes", "notes": notes}, {"type": "write", "page": "notes", "words": notes}
    seat.send({"who": who, **(fantasy if seat.table.game.id == "fantasy" else kult)})


def note(seat, *versions):
    for notes in versions:
        seat.send({"type": "save_notes", "notes": notes})


def table(name, result="a"):
    return {"type": "keep_random_table", "source": f"{name}\n1D2\n1:{result}\n2:{result}"}


def test_a_deleted_handout_comes_back_to_those_who_had_it(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    letter = gm.send({"type": "add_handout", "title": "The letter", "words": "Come at dusk."})
    gm.send({"type": "give_handout", "handout": letter, "seats": [ann.id]})
    gm.send({"type": "drop_handout", "handout": letter})
    (version,) = listed(gm)
    assert "Handout: The letter" in gm.drawer("put_back") and not ann.view("handouts")["handouts"]
    assert "Come at dusk." in gm.drawer(f"put_back/{version['id']}")
    put_back(gm)
    assert "back in its place" in gm.panels["drawer"] and not listed(gm)
    assert ann.view("handout", letter)["words"] == "Come at dusk."


def test_editing_a_handout_changes_only_the_parts_given_and_putting_back_loses_neither_version(site):
    gm, (ann, _) = seat_party(site, "kult", live=False)
    letter = gm.send({"type": "add_handout", "title": "The letter", "words": "Come at dusk."})
    gm.send({"type": "give_handout", "handout": letter, "everyone": True})
    gm.send({"type": "edit_handout", "handout": letter, "words": "Come at dawn."})
    assert ann.post({"type": "edit_handout", "handout": letter, "words": ""}).status_code == 403
    for expected in ("Come at dawn.", "Come at dusk.", "Come at dawn."):
        assert [ann.view("handout", letter)[key] for key in ("title", "words")] == ["The letter", expected]
        put_back(gm)


def test_a_handout_that_is_taken_back_is_kept_and_only_the_gm_hears_of_it(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    letter = gm.send({"type": "add_handout", "title": "The letter"})
    gm.send({"type": "give_handout", "handout": letter, "everyone": True})
    gm.send({"type": "take_back_handout", "handout": letter})
    assert not ann.view("handouts")["handouts"] and not gm.view("handout", letter)["given"]
    assert "may have read it" in gm.log and "may have read it" not in ann.log
    gm.send({"type": "undo"})
    assert ann.view("handout", letter)["title"] == "The letter"


@both_games
def test_every_kind_of_the_gms_writing_comes_back_as_it_was(site, game_id):
    gm = site.open(game_id)
    saved = gm.send({"type": "save_encounter", "foes": [{"foe": FOE[game_id], "count": 2}]})
    gm.send(table("Weather"))
    gm.send({"type": "put_entries", "entries": {"foes": {"ox": {"name": "Ox", "about": "Slow and strong."}}}})
    gm.send({"type": "suggest_draft"})
    note(gm, "The butler did it")

    def written():
        stored = gm.table.state.writing.stored
        return gm.table.state.pack, {name: items for name, items in stored.items() if name != "earlier"}

    before = written()
    for command in (
        {"type": "drop_encounter", "encounter": saved},
        {"type": "change_encounter", "encounter": saved, "place": 0, "count": 0},
        {"type": "drop_random_table", "name": "Weather"},
        table("Weather", "rain"),
        {"type": "put_entries", "entries": {"foes": {"ox": {"name": "Yak"}, FOE[game_id]: {"name": "Pushover"}}}},
        {"type": "save_draft", "draft": {}},
        {"type": "suggest_draft"},
        {"type": "save_notes", "notes": ""},
    ):
        site.pass_time(earlier_writing.SITTING)
        gm.send(command)
        assert written() != before
        site.client.portal.call(site.app.state.rooms.close_idle, 0)
        put_back(gm)
        assert written() == before, command


@both_games
def test_a_player_puts_back_what_the_gm_wrote_over_until_the_character_is_given_away(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id, live=False)
    who = ids(gm.table.state, False)[0]
    write(ann, who, "The butler limps")
    write(gm, who, "Owes me a favour")
    version = listed(ann)[0]
    assert (version["by"], version["words"]["en"]) == ("GM", "The butler limps")
    assert ben.post({"type": "put_back", "version": version["id"]}).status_code == 422
    put_back(ann)
    assert page(gm.table.state, who, "notes").en == "The butler limps"
    gm.send({"type": "hand_over_character", "who": who, "seat": ben.id})
    assert listed(ann) == listed(ben) == []


@both_games
def test_notes_on_a_character_whose_joining_is_undone_can_go_to_the_next_one(site, game_id):
    gm, (ann,) = seat_party(site, game_id, players=1, live=False)
    write(ann, ids(gm.table.state, False)[0], "The butler limps")
    gm.send({"type": "undo"})
    version = listed(ann)[0]
    assert "not at the table" in ann.post({"type": "put_back", "version": version["id"]}).json()["reason"]
    assert "The butler limps" in ann.view("put_back", version["id"])["opened"]["words"]["en"]
    ann.send({"type": "take_ready", "ready": READY[game_id][1]})
    put_back(ann)
    assert page(gm.table.state, ids(gm.table.state, False)[0], "notes").en == "The butler limps"


@both_games
def test_a_draft_outlasts_a_character_from_a_file(site, game_id):
    gm, _ = seat_party(site, game_id, players=1, live=False)
    sheet, cal = gm.get(f"sheets/{ids(gm.table.state, False)[0]}.toml").content, gm.invite("Cal")
    cal.send({"type": "save_draft", "draft": {"name": "Half done"}})
    assert cal.upload("uploads/sheet", sheet).status_code == 200
    put_back(cal)
    assert "Half done" in str(draft_of(gm.table.state, cal.id)["name"])


def test_typing_keeps_few_versions_and_the_one_before_a_slip(site):
    gm = site.open("fantasy")
    note(gm, "The", "The butler", "The butler lipms")
    assert words(gm) == []
    note(gm, "The butler limps", "The butler limps ひだり", "The butler limps 左", "x", "xy")
    assert words(gm) == ["The butler limps 左", "The butler lipms"]


def test_each_seat_keeps_its_latest_versions_within_the_limits(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1, live=False)
    note(ann, "Mine", "")

    def delete(words):
        gm.send({"type": "drop_handout", "handout": gm.send({"type": "add_handout", "title": "A", "words": words})})

    marks = [chr(0x4E00 + n) * 3 for n in range(earlier_writing.MOST_KEPT + 2)]
    delete("An old letter")
    note(gm, *marks[:15], "")
    assert words(gm) == [*marks[14:4:-1], "An old letter"]
    for mark in marks:
        delete(mark)
    assert words(gm) == marks[:1:-1]
    for _ in range(16):
        delete("長" * PROSE_LIMIT)
    assert len(words(gm)) == earlier_writing.KEPT_LIMIT // (3 * PROSE_LIMIT) and words(ann) == ["Mine"]


def test_an_adventures_scenes_lines_and_cast_come_back(site):
    gm = site.adventure("first_errand", gm="true")
    scene, smith = held(gm.table.state).first, gm.send({"type": "add_cast", "name": "The smith"})
    gm.send({"type": "write_line", "scene": scene, "speaker": smith, "words": "Mind the anvil, it is hot."})
    before = dict(held(gm.table.state).scenes), dict(held(gm.table.state).cast)
    for command in (
        {"type": "delete_line", "scene": scene, "line": list(before[0][scene].lines)[-1]},
        {"type": "edit_scene", "scene": scene, "words": "Nothing here."},
        {"type": "delete_scene", "scene": scene},
        {"type": "delete_cast", "who": smith},
    ):
        gm.send(command)
        put_back(gm)
        assert (held(gm.table.state).scenes, held(gm.table.state).cast) == before


def test_trying_on_faces_keeps_the_one_from_before(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1, live=False)
    (who,), faces = ids(gm.table.state, False), []
    for hair in list(HAIR)[:5]:
        ann.send({"type": "change_face", "who": who, "change": {"parts": {"hair": hair}}})
        faces.append(gm.table.state.writing[FACES][who])
    assert len(listed(ann)) == 1
    put_back(ann)
    assert gm.table.state.writing[FACES][who] == faces[0]


def test_putting_back_keeps_to_a_collections_limit(site):
    gm = site.open("fantasy")
    gm.send({"type": "drop_handout", "handout": gm.send({"type": "add_handout", "title": "First"})})
    for number in range(WRITTEN.most):
        gm.send({"type": "add_handout", "title": str(number)})
    for command in ({"type": "add_handout", "title": "More"}, {"type": "put_back", "version": listed(gm)[0]["id"]}):
        assert "at most 100" in gm.post(command).json()["reason"]


def test_a_gm_who_hands_the_table_over_keeps_their_own_notes_and_not_the_tables(site):
    gm, (ann,) = seat_party(site, "fantasy", players=1, live=False)
    note(gm, "Mine", "")
    gm.send({"type": "drop_handout", "handout": gm.send({"type": "add_handout", "title": "The letter"})})
    gm.send({"type": "hand_over_table", "seat": ann.id})
    assert (words(gm), words(ann)) == (["Mine"], [])


@both_games
def test_nobody_else_learns_what_a_seat_has_deleted(tmp_path, game_id):
    def play(site, secret):
        gm, (ann, ben) = seat_party(site, game_id)
        for seat in (gm, ben):
            seat.drawer("put_back")
        note(ann, secret, "")
        ann.send({"type": "save_draft", "draft": {"name": secret}})
        ann.send({"type": "save_draft", "draft": {}})
        for seat in (gm, ben):
            seat.view("put_back", listed(ann)[0]["id"])
        assert secret in ann.drawer("put_back")
        return [gm, ben]

    assert b"MARKER" not in same_bytes(tmp_path, play, ["MARKER one", "MARKER another"])


@pytest.mark.parametrize("name", ["Names", "names", "Ｎａｍｅｓ"])
def test_a_new_random_table_cannot_take_a_name_in_use(site, name):
    gm = site.open("fantasy")
    gm.send(table("Names"))
    gm.send(table("Weather"))
    kept = gm.view("random_tables")
    for replaces in ("", "Weather", *[None] * (name != "Names")):
        assert "called “Names” already" in gm.post({**table(name, "b"), "replaces": replaces}).json()["reason"]
    assert gm.view("random_tables") == kept


@pytest.mark.parametrize("name", ["People", "NAMES"])
def test_a_renamed_random_table_leaves_no_old_one(site, name):
    gm = site.open("fantasy").connect()
    gm.send(table("Names"))
    assert "replaces" in gm.drawer("random_tables")
    gm.send({**table(name), "replaces": "Names"})
    assert list(gm.view("random_tables")) == [name]


def test_of_two_random_tables_with_like_names_each_rolls_itself(site):
    gm = site.open("fantasy").connect()
    gm.send(table("Names", "upper"))
    gm.send({"type": "drop_random_table", "name": "Names"})
    gm.send(table("names", "lower"))
    put_back(gm)
    for line, result in (("Names", "upper"), ("names", "lower"), ("SNames", "upper"), ("Snames", "lower")):
        gm.send({"type": "say", "words": line})
        assert result in str(gm.get("log").json()[-1])
