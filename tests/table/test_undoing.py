"""Undo says which step it takes back, and whose, and costs nobody their writing."""

import html
import json
import re

import pytest

from tests.support.parties import GAMES, attack, check, ids, seat_party, start_fight
from tests.support.playout import offers_in
from zorome.core.panels import ViewContext
from zorome.core.serialising import dump
from zorome.features.adventure.story import Story
from zorome.features.drafts.state import draft_of
from zorome.kit.pages import page

both_games = pytest.mark.parametrize("game_id", GAMES)


def look(seat):
    """Tap the bar's Undo. Returns the command of the button that it then shows."""
    assert 'href="#undo"' in seat.panels["bar"]
    (order,) = re.findall(r"data-send=([\"'])(.*?)\1", seat.drawer("undo"))
    return json.loads(html.unescape(order[1]))["command"]


def last_line(seat):
    return re.sub("<.*?>", "", re.findall(r'class="headline">(.*?)</p>', seat.log, re.DOTALL)[-1]).strip()


@both_games
def test_undo_names_the_step_and_its_author_before_and_after_and_gives_the_draft_back(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    cal = gm.invite("Cal")
    cal.send({"type": "suggest_draft"})
    secrets = draft_of(gm.table.state, cal.id).get("secrets")
    typed = {"particulars": {secrets[0]: "I let him drown"}} if secrets else {}
    cal.send({"type": "save_draft", "draft": {"name": "Wren", **typed}})
    draft, builder = draft_of(gm.table.state, cal.id), gm.table.game.panels["builder"].view
    last_page = ViewContext(gm.table.state, gm.table.viewer(cal.id), gm.table.people(), draft, "finish")
    cal.send(next(offer.command for offer in offers_in(builder(last_page)) if offer.command.type == "enlist"))
    assert not draft_of(gm.table.state, cal.id)

    undo = look(gm)
    assert "Wren joins" in gm.panels["drawer"] and "by Cal" in gm.panels["drawer"]
    assert gm.table.state.characters_of(cal.id)
    gm.send(undo)
    assert last_line(gm).startswith("Cal’s step was undone: Wren joins")
    ann.send(*check(game_id, ids(gm.table.state, False)[0]))
    assert not gm.table.state.characters_of(cal.id) and draft_of(gm.table.state, cal.id) == draft


@both_games
def test_undo_takes_back_only_the_step_that_it_named(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    anns, bens = ids(gm.table.state, False)
    ann.send(*check(game_id, anns))
    undo, shown = look(gm), gm.panels["drawer"]
    ben.send({"type": "say", "words": "Wait"})
    ben.send(*check(game_id, bens))
    assert gm.panels["drawer"] == shown and "nothing was undone" in gm.post(undo).json()["reason"]
    gm.send({"type": "undo"})
    gm.send(undo)
    assert last_line(gm).startswith("P0’s step was undone") and gm.post(undo).status_code == 422
    gm.send({"type": "redo"})
    assert last_line(gm).startswith("P0’s step was redone")


@both_games
def test_notes_saved_after_an_attack_outlast_its_undoing(site, game_id):
    gm, (ann, _) = seat_party(site, game_id, live=False)
    (who, _), (foe, _) = start_fight(gm, first=0)
    before = dump(gm.table.state)
    ann.send(attack(game_id, who, foe))
    notes = {"type": "write_notes", "notes": "It limps"}
    ann.send(
        {"who": who, **(notes if game_id == "fantasy" else {"type": "write", "page": "notes", "words": "It limps"})}
    )
    gm.send({"type": "undo"})
    assert dump(gm.table.state) == before
    ann.send({"type": "wait", "who": who})
    assert page(gm.table.state, who, "notes").en == "It limps"


@both_games
def test_undo_takes_back_a_handout_given_and_leaves_its_words_and_the_foe_made_before(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    gm.send({"type": "put_entries", "entries": {"foes": {"ox": {"name": "Ox"}}}})
    letter = gm.send({"type": "add_handout", "title": "The letter", "words": "Come at dusk."})
    gm.send({"type": "give_handout", "handout": letter, "everyone": True})
    gm.send(look(gm))
    assert "Handout: The letter" in last_line(gm) and not ann.view("handouts")["handouts"]
    assert gm.view("handout", letter)["words"] == "Come at dusk." and "ox" in gm.table.state.pack.foes


@both_games
def test_undo_takes_back_an_amendment_and_leaves_the_later_steps(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    anns, bens = ids(gm.table.state, False)
    first, second = ann.send(*check(game_id, anns)), ben.send(*check(game_id, bens))

    def standing():
        return [card["id"] for card in ann.get("log").json() if not card["undone"]][-2:]

    gm.send({"type": "amend", "entry": first, "modifier": 2})
    amended = standing()
    gm.send(look(gm))
    assert "Amended: " in last_line(gm) and standing() == [first, second] != amended
    gm.send({"type": "redo"})
    assert standing() == amended


@pytest.mark.parametrize("form", [{}, {"gm": "true"}])
def test_the_adventure_that_a_table_was_opened_with_is_not_undone(site, form):
    host = site.adventure("first_errand", **form).connect()
    assert "nothing to undo" in host.drawer("undo") and host.post({"type": "undo"}).status_code == 422
    host.send({"type": "take_ready", "ready": "mage"})
    host.send({"type": "undo"})
    assert host.post({"type": "undo"}).status_code == 422 and Story.of(host.table.state).stage == "gathering"


def test_a_host_is_told_whose_vote_or_secret_roll_it_was_and_no_more(site):
    host = site.adventure("first_errand")
    ann = host.invite("Ann")
    for seat, ready in ((host, "mage"), (ann, "scout")):
        seat.send({"type": "take_ready", "ready": ready})
    host.send({"type": "begin_adventure"})
    ann.send(ann.offers()[0])
    assert [host.view("undo")["step"][key]["en"] for key in ("words", "author")] == ["A vote", "Ann"]
    ann.send(*check("fantasy", ids(host.table.state, False)[1], secrecy="private", reason="MARKER"))
    for panel in ("undo", "history"):
        assert "not in your log" in str(host.view(panel))
    host.send({"type": "undo"})
    host.get("log")
    assert b"MARKER" not in b"".join(host.heard)


def test_an_overruled_step_is_named_for_its_deed(site):
    gm, _ = seat_party(site, "fantasy", live=False)
    (rina, _), (foe, _) = start_fight(gm, first=0)
    gm.send(attack("fantasy", foe, rina), overrule=True)
    assert gm.view("undo")["step"]["words"]["en"] == "Zombie A attacks Rina"


def test_the_list_of_steps_comes_in_pages_and_is_not_built_again_for_talk(site, monkeypatch):
    gm, (ann,) = seat_party(site, "kult", players=1)
    rolls = [ann.send(*check("kult", *ids(gm.table.state, False))) for _ in range(42)][::-1]
    first = gm.view("history")
    second = gm.view("history", first["earlier"])
    assert [step["id"] for step in (*first["steps"], *second["steps"])][:-1] == rolls
    gm.drawer("history")
    monkeypatch.setattr("zorome.web.views.history.name_step", None)
    ann.send({"type": "say", "words": "Hello"})


@both_games
def test_a_ready_character_is_joined_only_by_its_own_button(site, game_id):
    ann = site.open(game_id).invite("Ann").connect()
    cards = ann.drawer({"fantasy": "ready", "kult": "builder"}[game_id]).split('class="ready-card"')[1:]
    assert len(cards) >= 5
    for card in cards:
        looked_at, _, beside = card.partition("</details>")
        assert "data-send" not in looked_at and 'class="stat"' in looked_at and "take_ready" in beside


@both_games
def test_after_going_back_into_an_amendment_its_steps_are_undone_one_by_one(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    first, *_ = [ann.send(*check(game_id, ids(gm.table.state, False)[0])) for _ in range(3)]
    gm.send({"type": "amend", "entry": first, "modifier": 2})
    last, second, amended, *_ = [step["id"] for step in gm.view("history")["steps"]]
    gm.send({"type": "undo", "to": last})
    assert gm.view("undo")["step"]["id"] == second
    gm.send({"type": "undo"})
    assert gm.view("undo")["step"]["id"] == amended


def test_a_scripted_check_can_be_answered_while_the_gm_sets_up_a_fight(site):
    gm = site.adventure("first_errand", gm="true")
    ann = gm.invite("Ann")
    ann.send({"type": "take_ready", "ready": "scout"})
    gm.send({"type": "begin_adventure"})
    story, (who,) = Story.of(gm.table.state), ids(gm.table.state, False)
    gm.send({"type": "decide", "step": story.step, "option": "0", "who": who})
    gm.send({"type": "add_foe", "foe": "goblin"})
    ann.send({"type": "answer", "who": who})
    gm.send({"type": "end_fight", "called_off": True})
    assert Story.of(gm.table.state).stage == "choosing"
