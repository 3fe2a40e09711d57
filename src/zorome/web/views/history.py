"""Looking before undoing, and amending a roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile, islice

from zorome.core.offers import Offer, offer
from zorome.core.panels import REDO
from zorome.core.text import BLANK, Text
from zorome.storage.entries import Entry
from zorome.storage.journal import STANDS
from zorome.storage.record import Draw
from zorome.table import log
from zorome.table.catalogue import read_command
from zorome.table.commands.amending import MOST_AMENDED
from zorome.table.commands.history import WAS_UNDONE, Undo
from zorome.table.rewinding import ALREADY_SEEN, before, last_step, newest_step, since, unsees
from zorome.table.step_names import name_step
from zorome.web.view_context import SharedPanel, TableContext

MOST_LISTED = 40


@dataclass(slots=True)
class NamedStep:
    id: str
    words: Text
    author: Text


@dataclass(slots=True)
class History:
    steps: Sequence[NamedStep]  # newest first
    can_redo: bool
    earlier: str  # the argument for the page before this one


def _named(context: TableContext, entry: Entry) -> NamedStep:
    return NamedStep(entry.id, *name_step(context.table.position, context.viewer, entry))


def history(context: TableContext) -> History:
    """The steps that can be undone, from the one before the step that the argument names."""
    journal = context.table.journal
    sent: Iterator[Entry] = (entry for entry in journal.walk(STANDS) if entry.kind == "play")
    if context.arg:
        sent = islice(dropwhile(lambda entry: entry.id != context.arg, sent), 1, None)
    steps = [_named(context, entry) for entry in islice(sent, MOST_LISTED)]
    return History(steps, journal.has_redo, steps[-1].id if len(steps) == MOST_LISTED else "")


@dataclass(slots=True)
class Undoing:
    step: NamedStep | None  # None if there is nothing to undo
    cards: Sequence[log.Card] = ()  # what would be struck from the log, oldest first
    unlisted: int = 0
    warning: Text | None = None
    is_amendment: bool = False
    command: Undo | None = None
    done: Text = BLANK  # what is said afterwards


def undo(context: TableContext) -> Undoing:
    """All that going back to the step that the argument names, or else to the last one, would take with it."""
    table, journal = context.table, context.table.journal
    entries = since(journal, context.arg) if context.arg else last_step(journal)
    if not entries:
        return Undoing(None)
    cards = [card for entry in reversed(entries) if (card := log.card_of(table, context.viewer, entry))]
    step = _named(context, entries[-1])
    return Undoing(
        step,
        cards[:MOST_LISTED],
        len(cards[MOST_LISTED:]),
        ALREADY_SEEN if unsees(table.state, before(table.position, journal, entries).state) else None,
        bool(entries[-1].body.replaces),
        Undo(to=context.arg, newest=newest_step(journal)),
        WAS_UNDONE.format(who=step.author, step=step.words),
    )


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
    names = {figure.id: figure.name for figure in (*table.state.figures(), *state.figures())}
    draws = [(n, names.get(draw.need.by, Text.same("")), draw) for n, draw in enumerate(entry.body.draws)]
    later = sum(other.kind == "play" and not other.body.replaces for other in entries[:-1])
    return Amendment(entry.id, log.card_of(table, viewer, entry), targets, draws, later)


PANELS = {
    "history": SharedPanel(history, "host", (REDO, "record.seats")),
    # It stays as it was opened, so that what it names cannot change under a finger.
    "undo": SharedPanel(undo, "host", ()),
    "amend": SharedPanel(amend, "gm", (REDO,)),
}
