"""What must hold in every game, the tests' own third one included."""

import random

import pytest

from tests.support.playout import next_move
from tests.support.random_evening import Opening, openings, play
from tests.support.table import Sitting
from zorome import games
from zorome.table.catalogue import game_commands
from zorome.table.commands import TABLE_TYPES
from zorome.web.shared_panels import SHARED

GAMES = [*games.REGISTRY, "coin"]
STEPS = 160


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("opening", [*openings(), Opening("coin")], ids=str)
def test_an_evening_of_mishaps_loses_no_writing_can_always_go_on_and_exports(tmp_path, opening, seed):
    done = play(tmp_path, opening, seed, STEPS)
    assert done["undo"] and done["export and import"]
    assert done["amend"] if opening.role == "gm" else done["vote"]


def behind(gm):
    """As much of a `Sitting` as a playout looks at."""

    class Behind:
        table = gm.table
        state = property(lambda self: self.table.state)
        look, prompts, offers, view = Sitting.look, Sitting.prompts, Sitting.offers, Sitting.view

    return Behind()


@pytest.mark.parametrize("game_id", GAMES)
def test_every_panel_can_be_drawn_for_every_seat_in_both_languages(site, game_id):
    gm = site.open(game_id).connect()
    seats = [gm, gm.device_of(gm.id, "ja").connect(), gm.invite("Ann").connect(), gm.invite("べん", "ja").connect()]
    watcher, chance = gm.spectator().connect(), random.Random(1)
    by_id = {seat.id: seat for seat in seats}
    for step in range(1, 91):
        viewer, offer = next_move(behind(gm), [gm.table.viewer(key) for key in by_id], chance)
        by_id[viewer.seat].send(offer.command, at=offer.at, id=f"step{step}")
        if step % 45 == 0:
            figures = [figure.id for figure in gm.table.state.figures()]
            for seat in (*seats, watcher):
                seat.pry(*figures[:1], *figures[-1:])
    assert all(seat.panels["bar"] for seat in seats)


@pytest.mark.parametrize("opening", [*GAMES, "first_errand"])
def test_a_screen_that_was_kept_up_to_date_is_the_one_that_a_reload_draws(site, opening):
    gm = site.open(opening) if opening in GAMES else site.adventure(opening, gm="true")
    seats = {seat.id: seat.connect() for seat in (gm, gm.invite("Ann"), gm.invite("べん", "ja"))}
    undo, chance = {"type": "undo"}, random.Random(2)
    steps = [None, None, undo, {"type": "say", "words": "2D6"}, {"type": "redo"}, None, undo, None, None, None] * 5
    steps[20:20] = [{"type": "rename", "name": "Keeper"}, {"type": "set_scene", "title": "The mill"}]
    steps[40:40] = [] if opening in GAMES else [{"type": "begin_adventure"}]
    for number, command in enumerate(steps):
        if command:
            gm.send(command)
        else:
            viewer, offer = next_move(behind(gm), [gm.table.viewer(key) for key in seats], chance)
            seats[viewer.seat].send(offer.command, at=offer.at, id=f"step{number}")
        # Copied first, since a screen that connects has everyone's drawn again.
        for seat, panels in [(seat, dict(seat.panels)) for seat in seats.values()]:
            reloaded = gm.device_of(seat.id, seat.headers["accept-language"]).connect()
            assert reloaded.panels == panels
            reloaded.disconnect()


@pytest.mark.parametrize("game_id", GAMES)
def test_no_two_commands_or_panels_share_a_name(game_id):
    game = games.load(game_id)
    types = [*TABLE_TYPES, *(command.model_fields["type"].default for command in game_commands(game))]
    assert len(types) == len(set(types))
    assert SHARED.keys() & game.panels.keys() == {"sheet"}  # which wraps the game's own


def test_a_third_game_is_on_the_home_page_and_keeps_its_secret(site):
    assert "Heads or tails" in site.request("GET", "/").text
    gm = site.open("coin")
    ann, ben = gm.invite("Ann"), gm.invite("Ben")
    ann.send({"type": "sit", "lucky": 2})
    (who,) = gm.table.state.callers
    ann.send({"type": "flip", "who": who}, [2])
    assert [seat.view("sheet", who)["sheet"]["score"] for seat in (gm, ann, ben)] == [1, 1, None]
