"""The GM is never refused: overruling, modifiers and undoing."""

import pytest

from tests.support.parties import GAMES, attack, check, ids, seat_party, start_fight
from zorome.core.serialising import dump

both_games = pytest.mark.parametrize("game_id", GAMES)


def words(seat, lang="en"):
    """The log that stands, as text."""
    return seat.get("log.txt", lang=lang).text


@both_games
def test_what_a_rule_refuses_the_gm_can_do_anyway_and_only_the_gms_log_says_so(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    heroes, foes = start_fight(gm, first=1)
    out_of_turn, before = attack(game_id, heroes[0], foes[0]), dump(gm.table.state)
    refusals = [ann.post(out_of_turn, overrule=True).json(), gm.post(out_of_turn).json()]
    assert [refusal["overrulable"] for refusal in refusals] == [False, True]
    assert refusals[0]["rules"] and dump(gm.table.state) == before
    gm.send(out_of_turn, overrule=True)
    assert "overruled" in gm.log and "overruled" not in ann.log


@both_games
def test_a_bad_or_stale_command_is_refused_in_the_senders_language_and_changes_nothing(site, game_id):
    gm, (_, ben) = seat_party(site, game_id)
    heroes, _ = start_fight(gm, first=1)
    offer = ben.offers()[0]
    gm.send({"type": "wait", "who": heroes[1]})
    gm.send({"type": "give_turn", "who": heroes[1]})
    before = dump(gm.table.state)
    stale = ben.post(offer)
    assert stale.status_code == 409 and "手番が進みました" in stale.json()["reason"] and stale.json()["prompts"]
    for command in ({"type": "fly"}, {"type": "attack"}, attack(game_id, heroes[1], "nobody"), {"type": "end_fight"}):
        refusal = ben.post(command)
        assert 400 <= refusal.status_code < 500 and not refusal.json()["reason"].isascii()
    assert dump(gm.table.state) == before


@both_games
def test_field_case_12_a_command_sent_twice_is_done_once(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    heroes, foes = start_fight(gm, first=0)
    first = ann.send(attack(game_id, heroes[0], foes[0]), id="once")
    length = gm.table.journal.length
    assert (ann.send(attack(game_id, heroes[0], foes[0]), id="once"), gm.table.journal.length) == (first, length)


def test_field_case_13_four_players_choose_rows_against_the_same_view(site):
    gm, party = seat_party(site, "fantasy", players=4)
    gm.send({"type": "add_foe", "foe": "wolf"})
    rows = ["front", "back", "middle", "front"]
    offers = [
        next(o for o in seat.offers() if o["command"]["row"] == row) for seat, row in zip(party, rows, strict=True)
    ]
    for seat, offer in zip(party, offers, strict=True):
        seat.send(offer)
    assert [one.row for one in gm.table.state.characters] == [0, 2, 1, 0]


@both_games
def test_a_modifier_with_its_reason_goes_on_the_next_roll_alone(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    command, faces = check(game_id, ids(gm.table.state, False)[0])
    gm.send({"type": "modify", "who": command["who"], "value": -15, "reason": "fog"})
    cards = [ann.send(command, faces) and ann.get("log").json()[-1] for _ in range(2)]
    assert ["fog" in str(card) for card in cards] == [True, False]
    assert [card["lines"][0]["details"][0]["badge"]["tone"] == "good" for card in cards] == [False, True]


def test_field_case_18_undo_returns_wounds_drain_rows_and_the_turn(site):
    gm, (_, ben) = seat_party(site, "fantasy")
    (_, mira), (front, _) = start_fight(gm, [{"foe": "goblin"}, {"foe": "goblin_archer"}], first=1)
    before = dump(gm.table.state)
    ben.send({"type": "cast", "who": mira, "spell": "lightning", "targets": [front]}, [6, 5])
    state = gm.table.state
    assert (state.actor(mira).magic, [foe.row for foe in state.standing(True)]) == (1, [0])
    gm.send({"type": "undo"})
    assert dump(gm.table.state) == before


def test_field_case_18_undo_returns_a_scratch_that_carried(site):
    gm, _ = seat_party(site, "kult")
    mara = ids(gm.table.state, False)[0]
    gm.send({"type": "adjust", "who": mara, "wounds": {"scratch": 3, "light": 2}})
    gm.send({"type": "wound", "who": mara, "grade": "scratch"}, [20])
    assert gm.table.state.actor(mara).fainted
    gm.send({"type": "undo"})
    assert (gm.table.state.actor(mara).wounds, gm.table.state.actor(mara).fainted) == ((3, 2, 0, 0), False)


@both_games
def test_undoing_far_back_is_shown_first_warns_of_a_reveal_and_spares_the_chat(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    heroes, foes = start_fight(gm)
    before = dump(gm.table.state)
    first = ann.send(*check(game_id, heroes[0]))
    ann.send({"type": "say", "words": "Wait, no"})
    gm.send({"type": "reveal", "who": foes[0]})
    preview = gm.view("undo", first)
    assert len(preview["cards"]) == 2 and "already seen" in preview["warning"]["en"]
    gm.send({"type": "undo", "to": first})
    assert dump(gm.table.state) == before and "Wait, no" in words(ann)
    ann.send(*check(game_id, heroes[0]))
    assert "nothing to redo" in gm.post({"type": "redo"}).json()["reason"]


@both_games
def test_field_case_24_ending_the_fight_is_not_among_a_turns_buttons_and_can_be_undone(site, game_id):
    gm, _ = seat_party(site, game_id)
    start_fight(gm)
    before = dump(gm.table.state)
    assert "end_fight" not in gm.panels["dock"] and "End the fight" in gm.panels["side"]
    gm.send({"type": "end_fight"})
    gm.send({"type": "undo"})
    assert dump(gm.table.state) == before


def test_an_open_kult_question_survives_a_reload_and_can_be_undone(site):
    gm, (ann, _) = seat_party(site, "kult", live=False)
    (mara, _), (thug, _) = start_fight(gm)
    gm.send({"type": "give_turn", "who": thug})
    gm.send(attack("kult", thug, mara), [3])
    site.client.portal.call(site.app.state.rooms.close_idle, 0)
    assert len(site.app.state.rooms) == 0
    assert [offer["command"]["defence"] for offer in ann.offers()] == ["parry", "dodge", "free_parry", "take"]
    gm.send({"type": "undo"})
    assert ann.offers() == []


def test_anyone_can_pause_without_being_named_even_in_the_journal(site):
    gm, (ann, ben) = seat_party(site, "kult")
    ann.send({"type": "pause"})
    assert gm.view("dock")["paused"] and next(gm.table.journal.log()).body.seat == ""
    assert ben.post(*check("kult", ids(gm.table.state, False)[1])).status_code == 409
    gm.send({"type": "resume"})
    assert not ben.view("dock")["paused"]


def test_leaving_the_table_and_coming_back_does_not_cheat_death(site):
    gm, _ = seat_party(site, "kult")
    mara = ids(gm.table.state, False)[0]
    for command in ({"type": "wound", "grade": "fatal"},) * 2 + ({"type": "remove"}, {"type": "bring_back"}):
        gm.send({**command, "who": mara})
    assert [one.id for one in gm.table.state.deaths] == [mara]


def test_nobody_pays_for_more_than_they_can_carry(site):
    gm, _ = seat_party(site, "fantasy")
    rina, before = gm.table.state.characters[0], dump(gm.table.state)
    refusal = gm.post({"type": "buy", "who": rina.id, "item": next(iter(rina.items)), "count": 999}, overrule=True)
    assert "more than 999" in refusal.json()["reason"] and dump(gm.table.state) == before
