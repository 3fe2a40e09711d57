"""The left column: the characters between fights, the reader's wounds, and the dark pasts that they know."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.past import PastView, past_view
from zorome.games.kult.screens.tokens import Token, Track, token, tracks


@dataclass(slots=True)
class Side:
    is_gm: bool
    cast: Sequence[Token]
    waiting: Sequence[Token]  # prepared for the next fight
    wounds: Sequence[tuple[str, Text, Sequence[Track]]]
    pasts: Sequence[tuple[str, Text, PastView]]
    fighting: bool


def side(context: ViewContext[State]) -> Side:
    state, viewer, fighting = context.state, context.viewer, context.state.fight is not None
    living = [one for one in state.characters if not one.dead]
    mine = [one for one in living if state.owns(viewer, one.id) and one.id not in state.automatic]
    return Side(
        viewer.is_gm,
        [] if fighting else [token(state, viewer, one) for one in state.characters],
        [token(state, viewer, foe) for foe in state.foes] if viewer.is_gm and not fighting else [],
        [(one.id, one.label, tracks(state, one)) for one in mine if any(one.wounds) and not viewer.is_gm],
        [(one.id, one.label, past_view(state, viewer, one)) for one in living if state.knows(viewer, one.id)],
        fighting,
    )
