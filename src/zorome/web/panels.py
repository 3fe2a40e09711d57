"""Finding a panel by its name, among the shared ones and then the game's."""

from collections.abc import Sequence

from zorome.core.commands import require
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.table.position import Position
from zorome.table.transaction import Transaction
from zorome.web.view_context import TableContext

# The panels that every screen shows. Any other opens in the drawer.
FRAME = ("bar", "scene", "script", "stage", "side", "forecast", "dock", "chat_tools")


def frame_after(before: Position, tx: Transaction) -> Sequence[str]:
    """Those of them that a command may have changed. Talk, and most rolls outside a fight, change only the log."""
    after = tx.position
    if before.stored_record != after.stored_record or before.stored_pack != after.stored_pack:
        return FRAME
    if before.stored_parts != after.stored_parts or before.state.writing.stored != after.state.writing.stored:
        return FRAME
    if before.stored_state == after.stored_state:
        return ("bar",) if tx.change.standings or tx.change.clears_redo else ()  # it offers to redo
    return FRAME if after.state.scripted else ("bar", "stage", "side", "forecast", "dock")


def view_of(context: TableContext, name: str) -> object:
    panel = context.shared.get(name) or context.table.game.panels.get(name)
    if panel is None:
        raise Refused(Text("There is no such page.", "そのようなページはありません。"))
    require(context.viewer, panel.reader)
    return panel.view(context)


def template_of(context: TableContext, name: str) -> str:
    return f"{context.shared[name].folder if name in context.shared else context.table.game.id}/{name}.html"


def is_live(context: TableContext, name: str) -> bool:
    panel = context.shared.get(name)
    return panel is None or panel.live
