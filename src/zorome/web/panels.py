"""Finding a panel by its name, among the shared ones and then the game's, and knowing when to build it again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from zorome.core.commands import require
from zorome.core.panels import EVERY_STEP, REDO, Panel
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.table.position import Position
from zorome.table.transaction import Transaction
from zorome.web.layout import layout
from zorome.web.view_context import SharedPanel, TableContext
from zorome.web.views.frame import Dock

# The panels that every screen shows. Any other opens in the drawer.
FRAME = ("bar", "scene", "script", "stage", "side", "forecast", "dock", "chat_tools")

# Whether a panel is to be built again, given its name and what it shows.
Due = Callable[[str, tuple[str, ...]], bool]


def named(*names: str) -> Due:
    return lambda name, _: name in names


def outside_play(*names: str) -> Due:
    """Those of the frame, and any drawer, since a drawer may show whatever they do."""
    return lambda name, _: name in names or name not in FRAME


EVERYTHING = outside_play(*FRAME)


def touched_by(before: Position, tx: Transaction) -> Due:
    """Those that show something that a step has changed. Talk and most rolls change only the log."""

    @cache
    def changed(path: str) -> bool:
        if path == REDO:
            return bool(tx.change.standings or tx.change.clears_redo)
        return path == EVERY_STEP or before.stored_at(path) != tx.position.stored_at(path)

    return lambda _, shows: any(map(changed, shows))


def panel_of(context: TableContext, name: str) -> SharedPanel | Panel[Any] | None:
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
