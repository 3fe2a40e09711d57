"""The rules, when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.reference import Reference, Rule
from zorome.table import log
from zorome.web.view_context import SharedPanel, TableContext


def reference(context: TableContext) -> Reference:
    return context.table.game.reference


@dataclass(slots=True)
class Why:
    card: log.Card | None
    rules: Sequence[tuple[str, Rule]]


def why(context: TableContext) -> Why:
    """The argument is rule ids with commas between, then perhaps `@` and the entry whose numbers to show."""
    numbers, _, entry_id = context.arg.partition("@")
    known = context.table.game.reference.rules()
    rules = [(number, known[number]) for number in dict.fromkeys(numbers.split(",")) if number in known]
    return Why(log.find(context.table, context.viewer, entry_id), rules)


PANELS = {"rules": SharedPanel(reference, shows=()), "why": SharedPanel(why)}
