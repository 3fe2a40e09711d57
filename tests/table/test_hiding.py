"""What the GM hides comes into sight only by the GM's doing."""

import pytest

from tests.support.client import same_bytes
from tests.support.parties import FOE, GAMES, check, fight_commands, ids, last_result, seat_party, start_fight

both_games = pytest.mark.parametrize("game_id", GAMES)


def spy(game_id, count=1):
    return {"foe": FOE[game_id], "name": "Spy", "hidden": True, "count": count}


def remove_the_foe_in_sight(gm):
    (foe,) = [figure.id for figure in gm.table.state.figures() if figure.is_foe and not figure.hidden]
    gm.send({"type": "remove", "who": foe})


@both_games
@pytest.mark.parametrize(("outlasts", "secrets"), [(False, [0, 3]), (True, [1, 3])])
def test_neither_the_ids_of_the_others_nor_the_end_of_the_fight_betray_it(tmp_path, game_id, outlasts, secrets):
    """If it outlasts those in sight, the fight waits for the GM. That tells neither who is hidden nor how many."""

    def play(site, spies):
        gm, (ann, _) = seat_party(site, game_id)
        for command in fight_commands(gm.table.game, [*[spy(game_id)] * spies, {"foe": FOE[game_id]}]):
            # Everyone's initiative is loaded, so that a hidden foe could take no dice from the others.
            assert gm.post(command, [1, 2, 3, 4, 5, 6]).status_code == 200
        site.catch_up()
        if outlasts:
            remove_the_foe_in_sight(gm)
        gm.send({"type": "end_fight", "result": "victory"})
        assert last_result(gm.table.state) == "victory" and len(ids(gm.table.state, True)) == spies
        return [ann]

    assert b"Spy" not in same_bytes(tmp_path, play, secrets)


@both_games
def test_one_that_plays_itself_steps_in_when_the_others_are_gone(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    start_fight(gm, [{"foe": FOE[game_id]}, spy(game_id)], first=0)
    gm.send({"type": "automate"})
    remove_the_foe_in_sight(gm)
    assert gm.table.state.fight and "Spy" in ann.log


@both_games
def test_undoing_an_arrival_says_that_it_was_seen(site, game_id):
    gm, _ = seat_party(site, game_id)
    gm.send(gm.table.game.muster(gm.table.state.pack, [{"foe": FOE[game_id]}]))
    gm.send({"type": "undo"})
    assert "already seen" in gm.log


@both_games
def test_a_blind_check_that_the_gm_rolls_for_a_character_tells_its_player_nothing(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    heard = len(ann.heard)
    gm.send(*check(game_id, ids(gm.table.state, False)[0], secrecy="blind"))
    assert ann.heard[heard:] == []


def test_an_ambush_after_a_fight_adds_to_its_experience(site):
    gm, _ = seat_party(site, "fantasy")
    start_fight(gm, [{"foe": "zombie"}, spy("fantasy")])
    for result in ({"type": "end_fight"}, {"type": "show_foes"}, {"type": "end_fight", "result": "victory"}):
        gm.send(result)
    assert gm.offers()[0]["command"]["experience"] == 2 * gm.table.state.pack.foes["zombie"].award


def test_handing_over_the_table_drops_the_old_gms_roll_for_a_hidden_foe(site):
    gm, (ann, ben) = seat_party(site, "kult")
    _, (_, hidden) = start_fight(gm, [{"foe": "thug"}, spy("kult")])
    gm.send(check("kult", hidden)[0], by_hand=True)
    gm.send({"type": "hand_over_table", "seat": ann.id})
    assert b"Spy" not in b"".join(ben.heard) and not gm.table.record.waiting


@both_games
def test_tuning_never_takes_away_the_last_foe_in_sight(site, game_id):
    gm, _ = seat_party(site, game_id)
    _, (in_sight, hidden, _) = start_fight(gm, [{"foe": FOE[game_id]}, spy(game_id, 2)])
    statuses = [gm.post({"type": "retune", "foe": foe, "more": -1}).status_code for foe in (in_sight, hidden)]
    assert statuses == [422, 200]
