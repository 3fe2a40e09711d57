"""With no GM, nobody is waited for without end. With one, the GM can always go on."""

import pytest

from tests.support.client import same_bytes
from tests.support.parties import FOE, GAMES, READY, attack, check, ids, seat_party, start_fight
from zorome.core.seats import REFEREE
from zorome.features.adventure.story import Story
from zorome.features.drafts.state import draft_of
from zorome.storage.journal import STANDS
from zorome.table import playing
from zorome.table.commands.standing_in import PATIENCE, SHORT_PATIENCE
from zorome.table.table import Request

ADVENTURE = {"fantasy": "first_errand", "kult": "night_ferry"}
HEAVE, FIGHT, LEAVE = "0", "1", "2"
both_games = pytest.mark.parametrize("game_id", GAMES)


def gather(site, game_id, characters=3):
    host = site.adventure(ADVENTURE[game_id])
    seats = [host.connect(), host.invite("Ann").connect(), host.invite("Ben", "ja").connect()]
    host.send({"type": "rename", "name": "Hal"})
    heave = {"check": {"ability": "STR"}, "everyone": True, "success": "out", "failure": "out"}
    fight = {"fight": {"foes": [{"foe": FOE[game_id]}]}, "victory": "out", "flight": "out", "defeat": "out"}
    choices = [{"label": "Heave", **heave}, {"label": "Fight", **fight}, {"label": "Leave", "to": "out"}]
    scenes = {
        "door": {"title": "Door", "words": "A door.", "choices": choices},
        "out": {"title": "Out", "ending": True},
    }
    host.send({"type": "open_adventure", "script": {"title": "Door", "scenes": scenes}})
    for seat, ready in zip(seats[:characters], READY[game_id], strict=False):
        seat.send({"type": "take_ready", "ready": ready})
    return seats


def begin(site, game_id, choice=None):
    seats = gather(site, game_id)
    seats[0].send({"type": "begin_adventure"})
    for seat in seats if choice else ():
        vote(seat, choice)
    return seats


def story(seat):
    return Story.of(seat.table.state)


def vote(seat, option):
    seat.send({"type": "vote", "step": story(seat).step, "option": option})


def character(seat):
    return seat.table.state.characters_of(seat.id)[0].id


def rule(seat, command, **how):
    """What only the dice would bring about at a table with no GM."""
    seat.table.submit(REFEREE, Request(id=str(next(seat.ids)), command=command, **how))


def go_on_without(seat, name):
    seat.site.pass_time()
    seat.send(seat.stand_ins()[name])


def take_rows(seats):
    for seat in seats if seats[0].table.game.id == "fantasy" else ():
        seat.send({"type": "declare_row", "who": character(seat), "row": "front"})


@both_games
def test_a_vote_is_cast_with_the_others_after_half_a_minute_and_not_before(site, game_id):
    host, ann, ben = begin(site, game_id)
    site.pass_time(600)
    assert ben.stand_ins() == {}, "nobody has voted, so everyone is still reading"
    vote(host, LEAVE)
    vote(ben, HEAVE)
    site.pass_time(PATIENCE - 1)
    vote(ben, LEAVE)
    ben.send({"type": "say", "words": "Ann?"})
    (early,) = ben.table.record.awaited_since
    assert ben.stand_ins() == {} and "Ann" in ben.post({"type": "stand_in", "wait": early}).json()["reason"]
    site.pass_time(1)
    assert list(ben.stand_ins()) == list(host.stand_ins()) == ["Ann"] and ann.stand_ins() == {}
    ben.send(ben.stand_ins()["Ann"])
    assert story(host).scene_id == "out" and "had the table stand in for <b>Ann" in ann.log


def test_the_button_is_pushed_to_the_screen_when_its_time_comes(site):
    host, ann, _ = begin(site, "fantasy")
    vote(host, LEAVE)
    site.pass_time(PATIENCE - 0.001)
    host.send({"type": "say", "words": "Anyone?"})
    assert "without waiting" not in host.panels["dock"]
    site.pass_time(1)
    for _ in range(500):
        if host.catch_up():
            break
    assert "Go on without waiting for Ann" in host.panels["dock"]
    ann.catch_up()
    assert "for Ben" in ann.panels["dock"] and "for Ann" not in ann.panels["dock"]


@both_games
def test_two_taps_at_once_take_one_step(site, game_id):
    host, ann, ben = seats = begin(site, game_id, FIGHT)
    take_rows(seats)
    rule(host, {"type": "give_turn", "who": character(ann)})
    site.pass_time()
    (command,) = host.stand_ins().values()
    ben.send(command)
    moment = host.table.state.moment()
    assert "gone on already" in host.post(command).json()["reason"]
    assert host.table.state.moment() == moment and host.stand_ins() == {}


@both_games
def test_an_asked_roll_is_made_and_its_player_takes_over_with_a_tap(site, game_id):
    host, ann, ben = begin(site, game_id, HEAVE)
    ann.send({"type": "use_own_dice", "own": True})
    go_on_without(ben, "Ann")
    assert host.table.state.to_roll() == [character(host), character(ben)] and not host.table.record.waiting
    assert "I’m back" in ann.panels["dock"]
    ann.send({"type": "come_back"})
    assert "I’m back" not in ann.panels["dock"] and "Ann</b> is back" in host.log


@both_games
@pytest.mark.parametrize("tap", ["come_back", "own step"])
def test_someone_who_has_gone_is_waited_for_only_briefly_until_they_are_back(site, game_id, tap):
    host, ann, ben = begin(site, game_id)
    vote(host, FIGHT)
    vote(ben, FIGHT)
    go_on_without(ben, "Ann")
    take_rows([host, ben])
    if game_id == "kult":
        rule(host, {"type": "give_turn", "who": character(ann)})
    site.pass_time(SHORT_PATIENCE)
    assert "Ann" in ben.stand_ins()
    ann.send({"type": "use_own_dice", "own": True})
    ann.send({"type": "come_back"} if tap == "come_back" else check(game_id, character(ann))[0])
    assert bool(ann.view("dock")["dice"]) == (tap == "own step") and not ann.view("dock")["waiting"]["absent"]
    assert "Ann" not in ben.stand_ins()


@both_games
def test_real_dice_are_rolled_for_the_deed_that_was_chosen(site, game_id):
    host, ann, ben = seats = begin(site, game_id, FIGHT)
    take_rows(seats)
    rule(host, {"type": "give_turn", "who": character(ann)})
    flee = {"type": "flee", "who": character(ann)}
    chosen = flee if game_id == "fantasy" else attack(game_id, character(ann), ids(host.table.state, True)[0])
    ann.send(chosen, by_hand=True)
    site.pass_time()
    ben.send(ben.stand_ins()["Ann"], [6, 6] if game_id == "fantasy" else [20])
    steps = [entry.body.order.command for entry in host.table.journal.walk(STANDS) if entry.body.seat == ann.id]
    assert steps[0] == chosen and not host.table.record.waiting


@both_games
@pytest.mark.parametrize("own_dice", [False, True])
def test_one_player_alone_reaches_the_end_when_the_host_and_the_other_have_gone(site, game_id, own_dice):
    """The start, a vote, rows, turns, defences and initiative dice."""
    host, ann, ben = gather(site, game_id)
    for seat in (host, ann):
        seat.send({"type": "use_own_dice", "own": own_dice})
    host.disconnect()
    go_on_without(ben, "Hal")
    vote(ben, FIGHT)
    for _ in range(300):
        if story(ben).stage == "ended":
            break
        site.pass_time()
        ben.send(next(iter(ben.stand_ins().values()), None) or next(o for o in ben.offers() if not o["refusal"]["en"]))
    assert story(ben).stage == "ended" and ben.table.state.fought


def test_a_row_is_taken_where_the_rules_allow_it(site):
    host, ann, ben = begin(site, "fantasy", FIGHT)
    for seat in (host, ben):
        seat.send({"type": "declare_row", "who": character(seat), "row": "back"})
    assert host.table.state.actor(character(ann)).row != 0
    go_on_without(ben, "Ann")
    assert host.table.state.running and host.table.state.actor(character(ann)).row == 0


def test_a_defence_is_chosen(site):
    host, ann, ben = begin(site, "kult", FIGHT)
    site.dice.faces = [2]
    rule(host, attack("kult", ids(host.table.state, True)[0], character(ann)), overrule=True)
    (blow,) = host.table.state.fight.blows
    go_on_without(ben, "Ann")
    assert blow not in host.table.state.fight.blows


@both_games
def test_the_hosts_tie_and_last_word_on_a_death_do_not_wait_for_ever(site, game_id):
    host, ann, ben = seats = begin(site, game_id)
    fatal = {"type": "wound", "grade": "fatal"} if game_id == "kult" else {"type": "set_condition", "wound": "fatal"}
    rule(host, {**fatal, "who": character(ben)})
    rule(host, {"type": "pass_time", **({"hours": 9} if game_id == "fantasy" else {})}, overrule=True)
    assert host.table.state.deaths
    go_on_without(ann, "Hal")
    assert host.table.state.actor(character(ben)).is_dead
    for seat, option in zip(seats, (LEAVE, FIGHT, HEAVE), strict=True):
        vote(seat, option)
    go_on_without(ann, "Hal")
    assert story(ann).stage == "checking"


@both_games
def test_someone_who_is_still_building_holds_nothing_up_and_keeps_their_draft(site, game_id):
    host, ann, ben = gather(site, game_id, characters=0)
    for seat in (host, ben):
        seat.send({"type": "save_draft", "draft": {"name": "Half made"}})
    ann.send({"type": "take_ready", "ready": READY[game_id][0]})
    go_on_without(ann, "Hal")
    vote(ann, LEAVE)
    assert story(ann).stage == "ended" and all(
        "Half made" in str(draft_of(ann.table.state, seat.id)) for seat in (host, ben)
    )


@both_games
def test_a_fight_that_drags_on_goes_on_without_the_host(site, game_id, monkeypatch):
    host, ann, _ = seats = begin(site, game_id)
    monkeypatch.setattr(playing, "MOST_FOLLOW_UPS", 3)
    for seat in seats:
        seat.send({"type": "automate", "who": character(seat)})
        vote(seat, FIGHT)
    assert "drags on" in host.panels["dock"]
    moment = host.table.state.moment()
    go_on_without(ann, "Hal")
    assert host.table.state.moment() != moment


@both_games
def test_removing_a_player_settles_their_vote_and_leaves_their_character_to_the_table(site, game_id):
    host, ann, ben = begin(site, game_id)
    vote(host, HEAVE)
    vote(ben, HEAVE)
    ann.disconnect()
    host.send({"type": "remove_seat", "seat": ann.id})
    assert story(host).stage == "checking"
    assert "drags on" not in host.panels["dock"] and "Break the tie" not in host.panels["dock"]
    site.pass_time(SHORT_PATIENCE)
    ben.send(ben.stand_ins()["Ann"])
    assert len(host.table.state.to_roll()) == 2


def test_a_removed_players_vote_does_not_count(site):
    host, ann, ben = begin(site, "fantasy")
    vote(ann, HEAVE)
    vote(ben, LEAVE)
    ann.disconnect()
    host.send({"type": "remove_seat", "seat": ann.id})
    assert story(host).leading(host.table.state) == [LEAVE]


def test_a_pause_has_no_time_limit_but_a_new_host_can_end_it(site):
    _, ann, ben = begin(site, "kult", HEAVE)
    ben.send({"type": "pause"})
    site.pass_time(600)
    assert ann.stand_ins() == {}
    ann.send({"type": "propose_host", "seat": ann.id})
    go_on_without(ben, "Hal")
    ann.send({"type": "resume"})
    assert ann.stand_ins() == {}, "the half minute starts again"


def test_a_host_who_answers_stays_the_host(site):
    host, ann, ben = begin(site, "fantasy")
    ann.send({"type": "propose_host", "seat": ben.id})
    site.pass_time()
    late = ann.stand_ins()["Hal"]
    assert "Are you still there?" in host.panels["dock"]
    host.send({"type": "come_back"})
    assert ann.post(late).status_code == 422 and host.table.record.leader() == host.id


def test_a_new_host_gains_no_link_and_no_secret_and_the_old_one_comes_back_as_a_player(tmp_path):
    def play(site, secret):
        host, ann, ben = begin(site, "kult")
        for seat in (host, ben):
            seat.send({"type": "write", "who": character(seat), "page": "notes", "words": f"MARKER {secret}"})
            past = {"type": "set_past", "section": "disadvantages", "key": secret, "points": len(secret)}
            rule(host, {**past, "who": character(seat)})
        host.disconnect()
        ben.disconnect()
        ann.send({"type": "propose_host", "seat": ann.id})
        go_on_without(ann, "Hal")
        assert ann.view("dock")["role"] == "host" and host.view("dock")["role"] == "player"
        vote(ann, HEAVE)
        for name in ("Hal", "Ben", "Hal", "Ben"):
            go_on_without(ann, name)
        ann.pry(host.id, ben.id, *ids(ann.table.state, False))
        assert not any(ann.table.links[seat.id].encode() in heard for seat in (host, ben) for heard in ann.heard)
        assert ann.post({"type": "renew_link", "seat": host.id}).status_code == 403
        assert ann.request("DELETE", "", params={"confirm": ann.table_id}).status_code == 403
        ann.send({"type": "remove_seat", "seat": ben.id})
        assert ann.post({"type": "hand_over_character", "who": character(ben), "seat": ann.id}).status_code == 403
        assert "MARKER" in host.connect().drawer("sheet")
        ann.send({"type": "hand_over_table", "seat": host.id})
        assert not host.table.viewer(host.id).caretaker
        return [ann]

    assert b"MARKER" not in same_bytes(tmp_path, play, ["greed", "depression"])


def test_a_spectator_takes_no_step(site):
    host, ann, _ = begin(site, "fantasy", HEAVE)
    tv = host.spectator()
    site.pass_time()
    assert tv.stand_ins() == {} and tv.post(host.stand_ins()["Ann"]).status_code == 403
    assert ann.post({"type": "propose_host", "seat": tv.id}).status_code == 422


@both_games
def test_a_gm_is_not_replaced_and_can_play_a_whole_fight_for_players_who_have_gone(site, game_id):
    gm, (ann, ben) = seat_party(site, game_id, live=False)
    ben.send({"type": "use_own_dice", "own": True})
    assert ann.post({"type": "propose_host", "seat": ann.id}).status_code == 422
    start_fight(gm, [{"foe": FOE[game_id]}])
    site.pass_time()
    assert ann.stand_ins() == {}
    for _ in range(300):
        if gm.table.state.fight is None:
            break
        dice = [{"type": "enter_faces", "waiting": one["key"]} for one in gm.view("dock")["dice"]]
        gm.send(dice[0] if dice else next(offer for offer in gm.offers() if not offer["refusal"]["en"]))
    assert gm.table.state.fought
