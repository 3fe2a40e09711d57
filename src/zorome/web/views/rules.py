"""The rules, when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.lines import Sum, Term
from zorome.core.reference import Reference, Rule
from zorome.table import log
from zorome.web.view_context import SharedPanel, TableContext


def reference(context: TableContext) -> Reference:
    return context.table.game.reference_for(context.state.pack)


@dataclass(slots=True)
class Why:
    card: log.Card | None
    rules: Sequence[tuple[str, Rule]]
    borrowed: Sequence[Term]  # the card's numbers that are not the text's, for the GM


def why(context: TableContext) -> Why:
    """The argument is rule ids with commas between, then perhaps `@` and the entry whose numbers to show."""
    numbers, _, entry_id = context.arg.partition("@")
    known = reference(context).rules()
    rules = [(number, known[number]) for number in dict.fromkeys(numbers.split(",")) if number in known]
    card = log.find(context.table, context.viewer, entry_id)
    sums = [one for line in (card.lines if card else ()) for one in line.details if isinstance(one, Sum)]
    terms = [part for one in sums for part in one.parts if isinstance(part, Term) and part.origin in ("R", "H")]
    return Why(card, rules, list({term.label: term for term in terms}.values()))


PANELS = {"rules": SharedPanel(reference, shows=("pack",)), "why": SharedPanel(why)}
