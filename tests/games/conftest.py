import pytest

from tests.coin.manifest import GAME
from zorome import games
from zorome.core.registration import Registration


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    """The one line that a third game needs outside its own folder."""
    monkeypatch.setitem(games.REGISTRY, "coin", Registration(lambda: GAME))
