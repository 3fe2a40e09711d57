"""Finding a panel by its name, among the shared ones and then the game's."""

from zorome.core.commands import require
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.web import adventure, files, forecast
from zorome.web.sight import SharedPanel, Sight
from zorome.web.views import company, figures, frame, history, luck, rules

SHARED: dict[str, SharedPanel] = {
    **frame.PANELS,
    **company.PANELS,
    **figures.PANELS,
    **history.PANELS,
    **luck.PANELS,
    **rules.PANELS,
    **files.PANELS,
    **forecast.PANELS,
    **adventure.PANELS,
}
# The panels that every screen shows. Any other opens in the drawer.
FRAME = ("bar", "scene", "script", "stage", "side", "forecast", "dock", "chat_tools")


def view_of(sight: Sight, name: str) -> object:
    panel = SHARED.get(name) or sight.table.game.panels.get(name)
    if panel is None:
        raise Refused(Text("There is no such page.", "そのようなページはありません。"))
    require(sight.viewer, panel.reader)
    return panel.view(sight)


def template_of(sight: Sight, name: str) -> str:
    return f"panels/{name}.html" if name in SHARED else f"{sight.table.game.id}/{name}.html"


def is_live(name: str) -> bool:
    return name not in SHARED or SHARED[name].live
