"""Reading and writing the chronicle from a seat."""

import pytest

from tests.support.parties import GAMES

both_games = pytest.mark.parametrize("game_id", GAMES)


def listed(seat, arg):
    """Oldest first."""
    return seat.view("chronicle", arg)["shelves"][0]["cards"][::-1]


def titles(seat, arg, lang="en"):
    return [card["title"][lang] for card in listed(seat, arg)]


def write(seat, title, kind="clue", id="", **more):
    return seat.send({"type": "write_chronicle_entry", "kind": kind, "title": title, **more}, id=id)


def scene(gm, title, words=""):
    return gm.send({"type": "set_scene", "title": title, "words": words})


def end(leader, **more):
    return leader.send({"type": "end_evening", "evening": leader.table.state.evening, **more})


def on_stage(seat):
    stage = seat.view("scene")["stage"]
    return stage["title"]["en"], [page["words"]["en"] for page in stage["pages"]]


def asked(seat):
    return [prompt["key"] for prompt in seat.view("dock")["prompts"]]


def narrated(site, game_id):
    """A host and a player, at the first scene of an adventure with no GM."""
    adventure, ready = {"fantasy": ("first_errand", ("mage", "scout")), "kult": ("night_ferry", ("ito", "mara"))}[
        game_id
    ]
    host = site.adventure(adventure)
    ann = host.invite("Ann")
    for seat, key in zip((host, ann), ready, strict=True):
        seat.connect().send({"type": "take_ready", "ready": key})
    host.send({"type": "begin_adventure"})
    return host, ann
