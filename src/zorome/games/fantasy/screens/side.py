"""The left column: the order of a turn, and the numbers that a seat looks up most."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import DOT, Text
from zorome.games.fantasy.commands.base import OnFighter
from zorome.games.fantasy.commands.turns import GiveTurn, Reorder, SkipTurn
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Stat, fighting_numbers, sees_numbers
from zorome.kit.roster import BringBack, can_bring_back

# What the GM can do to anyone who has a place in the order.
HAND = (
    (GiveTurn(who=""), Text("Act now", "いま行動")),
    (SkipTurn(who=""), Text("Skip", "とばす")),
    (Reorder(who=""), Text("↑ Earlier", "↑ 前へ")),
    (Reorder(who="", earlier=False), Text("↓ Later", "↓ 後へ")),
)


@dataclass(slots=True)
class Place:
    id: str
    name: Text
    initiative: int | None  # an unrevealed foe's would tell its DEX
    acting: bool
    acted: bool
    late: bool
    player: str


@dataclass(slots=True)
class Glance:
    id: str
    name: Text
    conditions: Text
    stats: Sequence[Stat]
    purse: Text


@dataclass(slots=True)
class Side:
    turn: int
    order: Sequence[Place]
    hand: Sequence[tuple[OnFighter, Text]]
    glances: Sequence[Glance]
    removed: Sequence[Offer]
    can_end: bool


def _order(state: State, viewer: Viewer) -> list[Place]:
    fight, actor = state.running, state.acting()
    if fight is None:
        return []
    return [
        Place(
            one.id,
            one.label,
            fight.initiative.get(one.id) if sees_numbers(state, viewer, one) else None,
            acting=one is actor,
            acted=one.id in fight.acted,
            late=one.id in fight.late,
            player=state.player_of(viewer, one.id),
        )
        for one in state.in_order()
    ]


def _glance(state: State, one: Fighter) -> Glance:
    conditions = DOT.join(describe.conditions(one))
    return Glance(one.id, one.label, conditions, fighting_numbers(state.pack, one), names.money(one.copper))


def side(context: ViewContext[State]) -> Side:
    state, viewer, fight = context.state, context.viewer, context.state.running
    at_hand = [one for one in state.able() if state.owns(viewer, one.id) and not viewer.is_gm]
    if viewer.is_gm and not fight:
        at_hand = state.able()
    removed = [offer(state, viewer, BringBack(who=one.id), one.label) for one in can_bring_back(state, viewer)]
    return Side(
        fight.turn if fight else 0,
        context.common(_order),
        HAND if viewer.is_gm else (),
        [_glance(state, one) for one in at_hand],
        [one for one in removed if not one.refusal],
        can_end=viewer.is_gm and state.fight is not None,
    )
