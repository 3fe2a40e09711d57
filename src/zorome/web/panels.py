"""Finding a panel by its name, among the shared ones and then the game's."""

from zorome.core.commands import require
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.web.sight import SharedPanel, Sight

# The panels that every screen shows. Any other opens in the drawer.
FRAME = ("bar", "scene", "script", "stage", "side", "forecast", "dock", "chat_tools")
# Those of them that a command can change without changing the position.
FROM_THE_JOURNAL = ("bar",)


def _shared(sight: Sight, name: str) -> SharedPanel | None:
    # The application hands them in, since their modules also hold routes, which depend on this one.
    panel: SharedPanel | None = sight.server.panels.get(name)
    return panel


def view_of(sight: Sight, name: str) -> object:
    panel = _shared(sight, name) or sight.table.game.panels.get(name)
    if panel is None:
        raise Refused(Text("There is no such page.", "そのようなページはありません。"))
    require(sight.viewer, panel.reader)
    return panel.view(sight)


def template_of(sight: Sight, name: str) -> str:
    return f"panels/{name}.html" if _shared(sight, name) else f"{sight.table.game.id}/{name}.html"


def is_live(sight: Sight, name: str) -> bool:
    panel = _shared(sight, name)
    return panel is None or panel.live
