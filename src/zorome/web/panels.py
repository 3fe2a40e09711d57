"""Finding a panel by its name, among the shared ones and then the game's, and knowing when to build it again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from zorome.core.commands import require
from zorome.core.panels import EVERY_STEP, LAST_LINE, REDO, Panel
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.features.talk.events import Reworded
from zorome.storage.journal import Change
from zorome.web.layout import layout
from zorome.web.view_context import SharedPanel, TableContext
from zorome.web.views.frame import Dock

EDITOR_FRAME = ("editor_bar",)
# The panels that every screen of the table shows. Any other opens in the drawer.
FRAME = (
    "bar",
    "scene",
    "map",
    "scenes",
    "prompter",
    "exits",
    "script",
    "stage",
    "side",
    "forecast",
    "dock",
    "speakers",
    "playing",
)

AnyPanel = SharedPanel | Panel[Any]
# Whether the panel of that name is to be built again.
Due = Callable[[str, AnyPanel], bool]


def named(*names: str) -> Due:
    return lambda name, _: name in names


def outside_play(*names: str) -> Due:
    """Those of the frame, and any drawer, since a drawer may show whatever they do."""
    return lambda name, _: name in names or name not in FRAME


EVERYTHING = outside_play(*FRAME)


def touched_by(change: Change) -> Due:
    """Those that show something that a step has changed. Talk and most rolls change only the log."""
    # Each ends in a dot, so that "state.fight." is no beginning of "state.fighters.".
    changed = {".".join([*path, ""]) for entry in change.entries for path, *_ in entry.forward}
    changed.add(f"{EVERY_STEP}.")
    if change.standings or change.clears_redo:
        changed.add(f"{REDO}.")
    events = (event for entry in change.entries for event in entry.events or ())
    if change.standings or any(event.takes_the_stage or isinstance(event, Reworded) for event in events):
        changed.add(f"{LAST_LINE}.")
    known: dict[str, bool] = {}

    def due(name: str, panel: AnyPanel) -> bool:
        if name not in known:
            shown, passed = (tuple(f"{path}." for path in paths) for paths in (panel.shows, panel.not_inside))
            seen = (path for path in changed if path in passed or not path.startswith(passed))
            known[name] = any(path.startswith(shown) or any(one.startswith(path) for one in shown) for path in seen)
        return known[name]

    return due


def panel_of(context: TableContext, name: str) -> AnyPanel | None:
    return context.shared.get(name) or context.table.game.panels.get(name)


def view_of(context: TableContext, name: str) -> object:
    panel = panel_of(context, name)
    if panel is None:
        raise Refused(Text("There is no such page.", "そのようなページはありません。"))
    require(context.viewer, panel.reader)
    return panel.view(context)


def on_screen(view: object, tabs: Mapping[str, int]) -> object:
    """A screen shows one tab of each prompt, and the others are never built for it."""
    if not isinstance(view, Dock):
        return view
    return replace(view, prompts=()), [layout(prompt, tabs) for prompt in view.prompts]


def template_of(context: TableContext, name: str) -> str:
    return f"{context.shared[name].folder if name in context.shared else context.table.game.id}/{name}.html"
