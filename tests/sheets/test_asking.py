"""A sheet that the table's rules object to waits for whoever leads the table."""

import pytest

from tests.sheets.travellers import (
    add_rival,
    answers,
    blow,
    both_games,
    bring,
    characters,
    question,
    sheet,
    zipped,
)
from tests.support.client import same_bytes
from tests.support.parties import READY, check, ids, seat_party
from tests.support.pictures import png
from zorome.core.files import fold, spellings
from zorome.features.packs.commands import differences

ADVENTURES = {"fantasy": "first_errand", "kult": "night_ferry"}


def waiting(site, game_id, leader=None):
    leader = (leader or site.open(game_id)).connect()
    ann = leader.invite("Ann").connect()
    assert "has been asked" in bring(ann, sheet(game_id, illegal=True))["said"]
    return leader, ann


def is_untouched(seat):
    return not ids(seat.table.state, False) and seat.table.state.pack == seat.table.game.default_pack


@both_games
def test_the_gm_is_asked_reads_the_sheet_and_lets_it_in_once(site, game_id):
    gm, ann = waiting(site, game_id)
    assert "Ann brings Toki" in gm.panels["dock"] and "Waiting for the GM" in ann.panels["dock"] and is_untouched(gm)
    page, admit = gm.drawer(question(gm)["key"]), answers(gm)["Let them in"]
    assert all(words in page for words in ("Flail", "ferryman", "abilities")) and list(answers(ann)) == ["Withdraw it"]
    assert ann.post(admit, overrule=True).status_code == 409 and gm.invite("Ben").post(admit).status_code == 422
    gm.send(admit)
    assert "no longer waiting" in gm.post(admit).json()["reason"]
    assert blow(ann) == 4 and not question(gm) and not question(ann) and "let in despite" in gm.log


@both_games
def test_undoing_an_answer_asks_again(site, game_id):
    gm, ann = waiting(site, game_id)
    for answer in ("Let them in", "Decline"):
        gm.send(answers(gm)[answer])
        assert "Ann brings Toki" not in gm.panels["dock"]
        gm.send({"type": "undo"})
        assert "Ann brings Toki" in gm.panels["dock"] and not characters(ann) and list(answers(ann)) == ["Withdraw it"]


@both_games
def test_amending_an_earlier_roll_keeps_a_character_that_was_let_in(site, game_id):
    gm, (ann,) = seat_party(site, game_id, players=1)
    roll, ben, cal = ann.send(*check(game_id, characters(ann)[0].id)), gm.invite("Ben"), gm.invite("Cal")
    bring(ben, sheet(game_id, illegal=True))
    gm.send(answers(gm)["Let them in"])
    bring(cal, sheet(game_id))
    before = characters(ben), characters(cal)
    gm.send({"type": "amend", "entry": roll, "modifier": 1})
    assert (characters(ben), characters(cal)) == before and not question(gm)


@both_games
def test_a_declined_player_is_told_and_can_try_again(site, game_id):
    gm, ann = waiting(site, game_id)
    admit = answers(gm)["Let them in"]
    gm.send(answers(gm)["Decline"])
    assert gm.post(admit).status_code == 422 and "was declined" in ann.panels["dock"] and is_untouched(gm)
    bring(ann, sheet(game_id, illegal=True))
    bring(ann, sheet(game_id, illegal=True))
    assert gm.panels["dock"].count("Ann brings Toki") == 1 and "was declined" not in ann.panels["dock"]
    bring(ann, sheet(game_id))
    assert "at this table already" in bring(ann, sheet(game_id))["said"]
    assert len(characters(ann)) == 1 and not question(gm) and not question(ann)


@both_games
def test_a_sheet_waits_for_a_gm_who_is_away_while_its_player_plays_another(site, game_id):
    gm, ann = waiting(site, game_id)
    gm.disconnect()
    site.pass_time()
    assert "They are away" in question(ann)["text"]["en"] and not ann.stand_ins()
    ann.send({"type": "take_ready", "ready": READY[game_id][0]})
    assert "Ann has a character already" in question(gm)["text"]["en"]
    gm.send(next(one for label, one in answers(gm).items() if label.startswith("In place of")))
    assert [one.name.en for one in characters(ann)] == ["Toki"]


@both_games
def test_a_sheet_that_is_withdrawn_or_whose_player_has_left_asks_nothing(site, game_id):
    gm, ann = waiting(site, game_id)
    admit = answers(gm)["Let them in"]
    ann.send(answers(ann)["Withdraw it"])
    assert not question(gm) and gm.post(admit).status_code == 422
    bring(ann, sheet(game_id, illegal=True))
    ann.disconnect()
    gm.send({"type": "remove_seat", "seat": ann.id})
    assert not question(gm) and is_untouched(gm)


@both_games
def test_with_no_gm_the_host_is_asked_and_is_not_waited_for_without_end(site, game_id):
    host, ann = waiting(site, game_id, site.adventure(ADVENTURES[game_id]))
    assert {"Let them in", "Decline"} == answers(host).keys() and not ann.stand_ins()
    assert ("abilities" in question(host)["text"]["en"]) == (game_id == "fantasy")
    site.pass_time()
    (go_on,) = ann.stand_ins().values()
    ann.send(go_on)
    assert blow(ann) == 4
    bring(host, sheet(game_id, illegal=True))
    host.send(answers(host)["Let them in"])
    assert blow(host) == 4


@both_games
def test_a_sheet_brought_during_a_pause_joins_after_it_without_the_gm(site, game_id):
    gm = site.open(game_id)
    ann = gm.invite("Ann")
    gm.send({"type": "pause"})
    assert "waits to join" in bring(ann, sheet(game_id))["said"]
    gm.send({"type": "resume"})
    assert not question(gm)
    ann.send(answers(ann)["Join now"])
    assert blow(ann) == 4


def test_starting_gold_is_rolled_with_its_own_players_real_dice(site):
    gm = site.open("fantasy")
    ann = gm.invite("Ann")
    ann.send({"type": "use_own_dice", "own": True})
    bring(ann, sheet("fantasy", illegal=True).replace(b"gold = 3", b""))
    for _ in range(2):
        gm.send(answers(gm)["Let them in"])
    (dice,) = ann.view("dock")["dice"]
    ann.send({"type": "enter_faces", "waiting": dice["key"], "faces": [4]})
    assert dice["mine"] and characters(ann)[0].copper == 900 and not question(gm)


@both_games
@pytest.mark.parametrize(
    ("by_gm", "answer", "power"), [(True, "Let them in", 4), (False, "Use this table’s version", 1)]
)
def test_a_thing_that_clashes_changes_nothing_of_the_tables(site, game_id, by_gm, answer, power):
    gm = site.open(game_id).connect()
    ann = gm.invite("Ann")
    add_rival(gm)
    before = gm.table.state.pack
    bring(ann, sheet(game_id))
    assert gm.table.state.pack == before and not characters(ann) and "here: 1" in gm.drawer(question(gm)["key"])
    (gm if by_gm else ann).send(answers(gm if by_gm else ann)[answer])
    pack = gm.table.state.pack
    assert blow(ann) == power and pack.weapons["flail"] == before.weapons["flail"]
    assert all(one.unlisted for entries in differences(before, pack).values() for one in entries.values())
    assert spellings(pack.lists["weapons"])[fold("フレイル")] == "flail"


@both_games
def test_a_gms_own_sheet_is_objected_to_and_overruled_as_any_command_is(site, game_id):
    gm = site.open(game_id)
    answer = gm.upload("uploads/sheet", sheet(game_id, illegal=True))
    assert (answer.status_code, answer.json()["overrulable"]) == (409, True) and is_untouched(gm)
    assert gm.upload("uploads/sheet", sheet(game_id, illegal=True), overrule=True).status_code == 200 and blow(gm) == 4


def test_the_gm_is_asked_before_a_sheet_takes_much_of_the_pack(site):
    gm = site.open("fantasy")
    keys = [f"thing{n}" for n in range(20)]
    items = "items = {" + ", ".join(f"{key} = 1" for key in keys) + "}\n"
    entries = "".join(f'[pack.items.{key}]\nname = "{key}"\n' for key in keys)
    bring(gm.invite("Ann"), items.encode() + sheet("fantasy") + entries.encode())
    assert "21 entries" in question(gm)["text"]["en"] and is_untouched(gm)


@both_games
def test_the_other_players_hear_nothing_of_a_sheet_that_waits_or_is_declined(tmp_path, game_id):
    def play(site, brings):
        gm, (ben,) = seat_party(site, game_id, players=1)
        ann, tv = gm.invite("Ann"), gm.spectator().connect()
        if brings:
            face = b'face = { pictures = { calm = "me.png" } }\n'
            key = bring(ann, zipped({"sheet.toml": face + sheet(game_id, illegal=True), "me.png": png()}))["open"]
            key = key.partition("/")[2]
            path = f"pictures/{gm.view('arrival', key)['waiting']['face']['pictures']['calm']}"
            assert [seat.get(path).status_code for seat in (gm, ann, ben)] == [200, 200, 404] and ben.heard.pop()
            assert ben.get("views/arrival", arg=key).status_code == 422 and ben.heard.pop()
        ben.pry()
        if brings:
            gm.send(answers(gm)["Decline"], id="decline")
        for seat in (ben, tv):
            seat.pry()
        return [ben, tv]

    assert b"ferryman" not in same_bytes(tmp_path, play, [False, True])


@pytest.mark.parametrize("narrated", [False, True], ids=["GM", "host"])
def test_a_visitors_homemade_secrets_reach_no_other_player_nor_a_host(tmp_path, narrated):
    def play(site, secret):
        leader = (site.adventure("night_ferry") if narrated else site.open("kult")).connect()
        ann, ben = leader.invite("Ann"), leader.invite("Ben").connect()
        text = sheet("kult").decode().replace("victim_of_crime", secret)
        text = f"disadvantages = {{ {secret}_dreams = 5 }}\n{text}"
        text += f'[pack.secrets.{secret}]\nname = "MARKER"\n'
        text += f'[pack.disadvantages.{secret}_dreams]\nname = "MARKER"\npoints = [5]'
        key = bring(ann, text.encode())["open"].partition("/")[2]
        assert ("MARKER" in leader.drawer(f"arrival/{key}")) != narrated
        leader.send(answers(leader)["Let them in"])
        leader.send({"type": "set_option", "option": "waive_lists", "on": True})
        assert "MARKER" in ann.get("views/sheet").text
        for seat in (others := [ben, *[leader] * narrated]):
            for guess in (b"well", b"wel"):
                assert seat.upload("uploads/sheet", sheet("kult").replace(b"victim_of_crime", guess)).status_code == 422
            seat.send({"type": "suggest_draft"})
            seat.pry(characters(ann)[0].id, "archetype", "secrets", "traits", "skills")
        return others

    heard = same_bytes(tmp_path, play, ["well", "attic"])
    assert b"ferryman" in heard and b"MARKER" not in heard
