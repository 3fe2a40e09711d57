"""A player misses an evening."""

import pytest

from tests.chronicle.reading import asked, both_games, end, narrated, scene, write
from tests.support.parties import ask_check, ids, seat_party, start_fight
from zorome.features.adventure.story import Story


def absent(leader, seat, **how):
    leader.send({"type": "mark_absent", "seat": seat.id, **how})


@both_games
def test_nothing_waits_for_a_character_who_comes_along(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    hers, his = ids(gm.table.state, False)
    ann.send({"type": "use_own_dice", "own": True})
    absent(gm, ann)
    gm.send(ask_check(game_id))
    assert gm.table.state.to_roll() == [his] and not gm.table.record.waiting and asked(ann) == ["absent"]
    gm.send({"type": "answer", "who": his})
    start_fight(gm, first=0)
    assert hers not in gm.table.state.awaited() and not gm.table.record.waiting
    ann.send(ann.offers()[0])
    assert not gm.table.state.automatic and gm.table.state.owners[hers] == ann.id


@both_games
def test_a_character_who_stays_behind_returns_as_it_was(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    before = gm.table.state.characters[0].model_copy(deep=True)
    gm.send(ask_check(game_id))
    absent(gm, ann, comes_along=False)
    assert before.id not in [*gm.table.state.to_roll(), *ids(gm.table.state, False)]
    start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    gm.send({"type": "mark_present", "seat": ann.id})
    assert gm.table.state.actor(before.id) == before


@pytest.mark.parametrize("comes_along", [True, False])
@pytest.mark.parametrize("shares", [True, False])
def test_the_gm_decides_on_their_share(site, comes_along, shares):
    gm, (ann, ben) = seat_party(site, "fantasy")
    hers, his = ids(gm.table.state, False)
    start_fight(gm)
    gm.send({"type": "end_fight", "result": "victory"})
    absent(ann, ann, comes_along=comes_along)
    assert ann.post({"type": "mark_absent", "seat": ann.id, "shares": True}).status_code == 403
    assert ben.post({"type": "mark_present", "seat": ann.id}).status_code == 403
    absent(gm, ann, shares=shares)
    gm.send(gm.view("end_evening")["unpaid"][0])
    gm.send({"type": "mark_present", "seat": ann.id})
    state = gm.table.state
    assert state.actor(hers).experience == state.actor(his).experience * shares and not state.experience_due


@both_games
def test_the_narrator_does_not_wait_for_their_vote(site, game_id):
    host, ann = narrated(site, game_id)
    host.send(host.offers()[0])
    before = asked(host)
    absent(host, ann)
    assert asked(host) != before
    assert host.post({"type": "mark_absent", "seat": host.id}).status_code != 200


def test_on_their_return_they_read_what_they_missed(site):
    gm, (ann, ben) = seat_party(site, "kult")
    scene(gm, "Before")
    absent(gm, ann)
    scene(gm, "Meanwhile")
    write(ben, "Not yet shared", holder=ben.id)
    end(gm, recap="A long night.")
    gm.send({"type": "mark_present", "seat": ann.id})
    scene(gm, "Afterwards")
    page = ann.drawer("missed")
    assert "Welcome back" in ann.panels["dock"] and "Meanwhile" in page and "A long night." in page
    assert not any(words in page for words in ("Before", "Afterwards", "Not yet shared"))
    ann.send({"type": "caught_up"})
    assert "Welcome back" not in ann.panels["dock"]


def test_a_character_who_stays_behind_is_still_its_players_and_their_vote_leaves_with_them(site):
    host, ann = narrated(site, "fantasy")
    ann.send(ann.offers()[0])
    assert Story.of(host.table.state).votes
    absent(ann, ann, comes_along=False)
    assert not Story.of(host.table.state).votes
    assert not ann.view("stage")["ready"] and ann.view("sheet")["stays_behind"]
    assert ann.post({"type": "take_ready", "ready": "priest"}).status_code != 200
    assert host.invite("Cy").post({"type": "take_ready", "ready": "scout"}).status_code != 200
    end(host)
    assert "Marked absent: Ann." in host.view("dock")["prompts"][0]["text"]["en"]


@both_games
def test_no_way_round_makes_the_table_wait_for_the_absent(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id)
    hers, his = ids(gm.table.state, False)
    absent(gm, ann, comes_along=False)
    assert gm.post({"type": "bring_back", "who": hers}).status_code != 200
    absent(gm, ann, comes_along=True)
    gm.send({"type": "hand_over_character", "who": hers, "seat": ben.id})
    assert not gm.table.state.automatic
    gm.send({"type": "hand_over_character", "who": his, "seat": ann.id})
    gm.send(ask_check(game_id))
    assert gm.table.state.to_roll() == [hers]
    ann.send({"type": "mark_present", "seat": ann.id})
    assert not gm.table.state.automatic


def test_catching_up_shows_the_games_card_on_ones_own_character(site):
    gm, (ann, _) = seat_party(site, "kult")
    absent(gm, ann)
    ann.send({"type": "mark_present", "seat": ann.id})
    assert ann.view("missed")["own"] and ann.view("missed")["own"] == ann.view("chronicle")["own"]
