"""The left column: the dark pasts that a seat knows."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.panels import ViewContext
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.past import PastView, past_view
from zorome.games.kult.screens.tokens import Token, token


@dataclass(slots=True)
class Side:
    is_gm: bool
    pasts: Sequence[tuple[Token, PastView]]
    fighting: bool


def side(context: ViewContext[State]) -> Side | None:
    state, viewer = context.state, context.viewer
    known = [one for one in state.characters if state.knows(viewer, one.id) and not one.dead]
    pasts = [(token(state, viewer, one), past_view(state, viewer, one)) for one in known]
    return Side(viewer.is_gm, pasts, state.fight is not None) if pasts or viewer.is_gm else None
