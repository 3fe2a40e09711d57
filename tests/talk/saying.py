import pytest

from tests.support.parties import FOE, GAMES

both_games = pytest.mark.parametrize("game_id", GAMES)


def say(words, **more):
    return {"type": "say", "words": words, **more}


def speakers(seat):
    """Their ids, by their English names."""
    return {speaker["name"]["en"]: speaker["id"] for speaker in seat.view("speakers")["speakers"]}


def last_card(seat):
    return seat.get("log").json()[-1]


def who(card):
    return card["lines"][0]["names"]["who"]["en"]


def lurk(gm, name="Lurker", **more):
    """Adds a hidden foe, and returns its id."""
    foe = {"foe": FOE[gm.table.game.id], "name": name, "hidden": True, **more}
    gm.send(gm.table.game.muster(gm.table.state.pack, [foe]))
    return speakers(gm)[name]


def everything(seat, sought):
    """All that a seat can read of the log, on a new screen and in each export."""
    screen = seat.catch_up(before="") + seat.catch_up(before="", channel="aside")
    pages = [seat.get(path).text for path in ("log", "log.txt", "log.html")]
    return "".join([str(screen), *pages, seat.get("log/search", words=sought).text])


def type_line(seat, words, **manner):
    """Returns the preview."""
    return next(one["preview"] for one in seat.catch_up(preview=words, manner=manner) if "preview" in one)
