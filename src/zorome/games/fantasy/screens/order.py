"""The order of a turn, and the GM's hand on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy.commands.base import running_fight
from zorome.games.fantasy.commands.turns import GiveTurn, Reorder, SkipTurn
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import sees_numbers
from zorome.games.fantasy.screens.tokens import Token, token

# What the GM can do to anyone who has a place in the order.
HAND = (
    (GiveTurn(who=""), Text("Act now", "いま行動")),
    (SkipTurn(who=""), Text("Skip", "とばす")),
    (Reorder(who=""), Text("↑ Earlier", "↑ 前へ")),
    (Reorder(who="", earlier=False), Text("↓ Later", "↓ 後へ")),
)


@dataclass(slots=True)
class Place:
    """Where a fighter stands in this turn."""

    token: Token
    initiative: int | None  # an unrevealed foe's would tell its DEX
    acting: bool
    acted: bool


@dataclass(slots=True)
class Order:
    turn: int
    places: Sequence[tuple[Place, Sequence[Offer]]]


def place_of(state: State, viewer: Viewer, one: Fighter, acting: bool) -> Place:
    piece, fight = token(state, viewer, one), state.running
    if fight is None or piece.out:
        return Place(piece, None, acting, acted=False)
    initiative = fight.initiative.get(one.id) if sees_numbers(state, viewer, one) else None
    return Place(piece, initiative, acting, one.id in fight.acted and one.id not in fight.late and not acting)


def _hand(state: State, viewer: Viewer, who: str) -> list[Offer]:
    return [offer(state, viewer, command.model_copy(update={"who": who}), label) for command, label in HAND]


def order(context: ViewContext[State]) -> Order:
    state, viewer = context.state, context.viewer
    fight, actor = running_fight(state), state.acting()
    places = [
        (place_of(state, viewer, one, one is actor), _hand(state, viewer, one.id) if viewer.is_gm else [])
        for one in state.in_order()
    ]
    return Order(fight.turn, places)
