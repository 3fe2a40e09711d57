"""The game's panels by name, and the menu that opens them."""

from zorome.core.offers import Link
from zorome.core.panels import Panel
from zorome.core.seats import Viewer
from zorome.games.fantasy.state import State
from zorome.games.fantasy.views import links

PANELS: dict[str, Panel[State]] = {}


def tools(state: State, viewer: Viewer) -> list[Link]:
    if viewer.is_gm:
        return [links.ASK, links.BESTIARY, links.REST, links.AWARD, links.ADVENTURER, links.OPTIONS]
    return [links.ADVENTURER, links.OPTIONS] if viewer.leads else []
