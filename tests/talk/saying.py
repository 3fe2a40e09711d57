import pytest

from tests.support.parties import GAMES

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
