"""K34: the history of one character's mental balance, for its player and the GM."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult.commands.base import kept_character
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.fighters import Fighter, Past
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import summary
from zorome.kit.pages import keeps_sheet

# The chart's own units.
LEFT, WIDTH, HEIGHT, MARGIN, LABEL_WIDTH = 32, 180, 70, 10, 56


@dataclass(slots=True)
class Change:
    evening: int
    before: str
    after: str
    by: str
    fell: bool
    cause: Text


@dataclass(slots=True)
class Chart:
    corners: Sequence[tuple[int, int]]
    levels: Sequence[tuple[str, int]]  # 0 first, each with its height
    evenings: Sequence[tuple[int, int]]  # as many as fit, each where its first change is


@dataclass(slots=True)
class BalanceView:
    who: str
    name: Text
    face: Face
    balance: str
    hint: Text  # K30: the GM's alone
    is_gm: bool
    changes: Sequence[Change]  # newest first
    chart: Chart


def _view(state: State, viewer: Viewer, character: Fighter) -> BalanceView:
    past, words = sheets.past_of(character), names.balance_words
    changes = [
        Change(
            one.evening,
            words(one.before),
            words(one.after),
            signed(one.after - one.before),
            one.after < one.before,
            one.cause,
        )
        for one in reversed(past.history)
    ]
    hint = summary.balance_hint(state.pack, past.balance) if viewer.is_gm else BLANK
    face = state.face(character)
    return BalanceView(
        character.id, character.label, face, words(past.balance), hint, viewer.is_gm, changes, _chart(past)
    )


def _chart(past: Past) -> Chart:
    """A step for each change, all of one width."""
    values = [*(one.before for one in past.history[:1]), *(one.after for one in past.history)] or [past.balance]
    high, low = max(0, *values), min(0, *values)

    def y(value: int) -> int:
        return MARGIN + (high - value) * (HEIGHT - 2 * MARGIN) // (high - low or 1)

    def x(step: int) -> int:
        return LEFT + step * WIDTH // len(values)

    evenings: list[tuple[int, int]] = []
    for step, change in enumerate(past.history, 1):
        is_new = not evenings or (change.evening != evenings[-1][0] and x(step) - evenings[-1][1] >= LABEL_WIDTH)
        evenings += [(change.evening, x(step))] * is_new
    return Chart(
        [(x(step + end), y(value)) for step, value in enumerate(values) for end in (0, 1)],
        [(names.balance_words(n), y(n)) for n in dict.fromkeys((0, high, low)) if not n or abs(y(n) - y(0)) > MARGIN],
        evenings,
    )


def balance(context: ViewContext[State]) -> BalanceView:
    return _view(context.state, context.viewer, kept_character(context.state, context.viewer, context.arg))


def chronicle_card(context: ViewContext[State]) -> list[BalanceView] | None:
    """At the foot of the chronicle: a player's own characters, or all of them for the GM."""
    state, viewer = context.state, context.viewer
    kept = [one for one in state.characters if keeps_sheet(state, viewer, one.id) and not one.dead]
    return [_view(state, viewer, one) for one in kept] or None
