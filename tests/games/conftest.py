import pytest

from zorome import games


@pytest.fixture(autouse=True)
def third_game(monkeypatch):
    """The one line that a third game needs outside its own folder."""
    monkeypatch.setitem(games.PACKAGES, "coin", "tests.coin")
