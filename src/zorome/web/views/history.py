"""Looking before undoing, and amending a roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from zorome.core.offers import Offer, offer
from zorome.core.text import Text
from zorome.storage.record import Draw
from zorome.table import log
from zorome.table.catalogue import read_command
from zorome.table.commands.amending import MOST_AMENDED
from zorome.table.rewinding import ALREADY_SEEN, before, since, unsees
from zorome.web.view_context import SharedPanel, TableContext

MOST_LISTED = 40
EARLIER = "before/"


@dataclass(slots=True)
class History:
    cards: Sequence[log.Card]  # newest first
    can_redo: bool
    to: str = ""  # set when the cards are what one undo would take back
    unlisted: int = 0
    warning: Text | None = None
    earlier: str = ""  # the argument for the page before this one


def _steps(context: TableContext, until: str) -> History:
    steps = list(
        islice((card for card in log.cards(context.table, context.viewer, until) if card.can_undo), MOST_LISTED)
    )
    earlier = f"{EARLIER}{steps[-1].id}" if len(steps) == MOST_LISTED else ""
    return History(steps, context.table.journal.has_redo, earlier=earlier)


def history(context: TableContext) -> History:
    """The steps that can be undone or, with one of them named, all that going back to it would take with it."""
    if not context.arg or context.arg.startswith(EARLIER):
        return _steps(context, context.arg.removeprefix(EARLIER))
    table = context.table
    entries = since(table.journal, context.arg)
    cards = [card for entry in entries if (card := log.card_of(table, context.viewer, entry))]
    warning = ALREADY_SEEN if unsees(table.state, before(table.position, table.journal, entries).state) else None
    return History(cards[-MOST_LISTED:], False, context.arg, max(0, len(cards) - MOST_LISTED), warning)


@dataclass(slots=True)
class Amendment:
    entry: str
    card: log.Card | None
    targets: Sequence[Offer]
    draws: Sequence[tuple[int, Text, Draw]]  # each with its index and who rolled it
    later: int


def amend(context: TableContext) -> Amendment:
    table, viewer = context.table, context.viewer
    entries = since(table.journal, context.arg, MOST_AMENDED)
    entry, state = entries[-1], before(table.position, table.journal, entries).state
    assert entry.body.order is not None  # every game entry has one
    others = read_command(table.game, entry.body.order).retargets(state) if entry.body.draws else ()
    targets = [offer(state, viewer, command, name) for command, name in others]
    names = {figure.id: figure.name for figure in state.figures()}
    draws = [(n, names.get(draw.need.by, Text.same("")), draw) for n, draw in enumerate(entry.body.draws)]
    later = sum(other.kind == "play" and not other.body.replaces for other in entries[:-1])
    return Amendment(entry.id, log.card_of(table, viewer, entry), targets, draws, later)


PANELS = {"history": SharedPanel(history, "host"), "amend": SharedPanel(amend, "gm")}
