"""Random play at a table of any game, from nothing but what its screens offer."""

from dataclasses import fields, is_dataclass

from zorome.core.commands import require
from zorome.core.offers import Deferred, Offer
from zorome.core.refusal import Refused


def offers_in(view):
    if isinstance(view, Offer):
        yield view
    elif is_dataclass(view):
        for field in fields(view):
            yield from offers_in(getattr(view, field.name))
    elif isinstance(view, list | tuple | Deferred):
        for part in view:
            yield from offers_in(part)


def _in_a_panel(sitting, viewer, chance):
    name, panel = chance.choice(list(sitting.table.game.panels.items()))
    arg = chance.choice(["", *(figure.id for figure in sitting.state.figures())])
    try:
        require(viewer, panel.reader)
        return list(offers_in(sitting.view(viewer, name, arg)))
    except Refused:
        return []


def next_move(sitting, seats, chance):
    """A seat and an offer that it may take: mostly from a prompt, sometimes from a panel."""
    for _ in range(500):
        viewer = chance.choice(seats)
        offers = sitting.offers(viewer) if chance.random() < 0.6 else _in_a_panel(sitting, viewer, chance)
        if allowed := [offer for offer in offers if not offer.refusal]:
            # The first is the usual thing to do, and takes a fight somewhere.
            return viewer, allowed[0] if chance.random() < 0.5 else chance.choice(allowed)
    raise AssertionError("nobody is offered anything")
