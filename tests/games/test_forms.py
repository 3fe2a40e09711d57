"""What a form is filled with, and what a preview says, is what the command does."""

import pytest

from tests.support.client import same_bytes
from tests.support.parties import GAMES, ids, seat_party, start_fight


def test_a_fights_experience_is_owed_to_each_hero_once(site):
    gm, _ = seat_party(site, "fantasy")
    (rina, mira), _ = start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    due = gm.view("award")["experience"]
    gm.send({"type": "award", "who": [rina], "experience": due})
    assert due and (gm.view("award")["experience"], gm.view("award")["owed"]) == (due, [mira])
    assert gm.post({"type": "award", "experience": due, "for_foes": True}).status_code != 200
    (rest,) = [one for one in gm.offers() if one["command"]["type"] == "award"]
    gm.send(rest)
    assert (gm.view("award")["experience"], gm.view("award")["owed"]) == (0, [])
    assert [one.experience for one in gm.table.state.characters] == [due, due]


def test_a_part_payment_leaves_the_rest_owed(site):
    gm, _ = seat_party(site, "fantasy")
    (rina, mira), _ = start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    due = gm.view("award")["experience"]
    gm.send({"type": "award", "who": [rina], "experience": 10})
    gm.send({"type": "award", "who": [mira], "experience": due})
    assert (gm.view("award")["experience"], gm.view("award")["owed"]) == (due - 10, [rina])


def test_the_level_up_preview_shows_the_bonus_that_comes_of_it(site):
    gm = site.open("fantasy")
    gm.send({"type": "take_ready", "ready": "scout"})
    (who,) = ids(gm.table.state, False)
    gm.send({"type": "set_numbers", "who": who, "level": 4, "experience": 5000})
    (enhance,) = [one for one in gm.view("level", who)["answers"] if one["label"]["en"] == "Enhance Archery"]
    preview = gm.view("level", enhance["arg"])
    gm.send(preview["confirm"])
    assert gm.table.state.actor(who).bonus("archery") == 5
    assert "Archery +2 → +5" in preview["gains"][0]["en"] and "+5" in enhance["hint"]["en"]


def gust(seat):
    return next(one for one in seat.offers() if one["pick"] and one["command"]["type"] == "cast")


def mage_among(site, foes):
    gm, (_, mira) = seat_party(site, "fantasy")
    gm.send({"type": "set_numbers", "who": ids(gm.table.state, False)[1], "spells": ["gust"]})
    return gm, mira, start_fight(gm, foes, first=1)[1]


def test_gust_has_the_numbers_of_each_foe_that_is_known_and_of_no_other(tmp_path):
    def play(site, mind):
        gm, mira, foes = mage_among(site, [{"foe": "orc", "count": 3}, {"foe": "ogre"}])
        gm.send({"type": "set_numbers", "who": foes[0], "abilities": {"MEP": mind}})
        gm.send({"type": "reveal", "who": foes[3]})
        each = gust(mira)["each"]
        assert [("≥" in one["hint"]["en"], bool(one["odds"])) for one in each] == [(False, False)] * 3 + [(True, True)]
        assert each[3]["hint"] == gust(gm)["each"][3]["hint"]
        mira.catch_up(tabs={prompt["key"]: 1 for prompt in mira.view("dock")["prompts"]})
        return [mira]

    assert b"unticked" in same_bytes(tmp_path, play, (3, 12))


def test_gust_with_nobody_ticked_asks_for_a_target(site):
    _, mira, _ = mage_among(site, [{"foe": "orc", "count": 4}])
    assert mira.post(gust(mira)["command"] | {"targets": []}).json()["reason"] == "先に相手を選んでください。"


def test_the_odds_of_a_check_follow_its_target_number_or_modifier(site):
    gm, _ = seat_party(site, "fantasy")
    usual, hard = (gm.view("ask", arg)["party"][0]["chances"] for arg in ("", "/=18"))
    assert all(a > b for a, b in zip(usual, hard, strict=True))
    gm, _ = seat_party(site, "kult")
    who = ids(gm.table.state, False)[0]
    usual, hard = (gm.view("check", arg)["groups"][0][1][0]["level"] for arg in (who, f"{who}/=-5"))
    assert hard == usual - 5


def test_the_editor_shows_that_a_handgun_is_used_from_a_distance(site):
    gm = site.open("kult")
    for weapon, far in (("handgun", True), ("petrol_bomb", True), ("knife", False)):
        controls = {one["name"]: one["value"] for one in gm.view("pack", f"weapons/{weapon}")["form"]["controls"]}
        assert controls["form.thrown_or_fired"] is far


@pytest.mark.parametrize("game_id", GAMES)
def test_a_title_that_is_saved_unchanged_keeps_its_translation(site, game_id):
    gm = site.open(game_id)
    title = gm.table.record.title
    gm.send({"type": "retitle", "title": title.en})
    assert gm.table.record.title == title != type(title).same(title.en)


def test_on_the_route_equal_commands_are_both_done_unless_they_share_an_id(site):
    gm = site.open("fantasy")
    for request in ("one", "two", "two"):
        gm.send({"type": "pass_time", "hours": 1}, id=request)
    assert gm.table.state.hours == 2
