"""K34: the history of one character's mental balance, for its player and the GM."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult.commands.base import kept_character
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import summary

# The chart's own units.
WIDTH, HEIGHT, MARGIN, AXIS = 320, 130, 12, 34


@dataclass(slots=True)
class Change:
    evening: int
    before: str
    after: str
    by: str
    fell: bool
    cause: Text


@dataclass(slots=True)
class BalanceView:
    who: str
    name: Text
    balance: str
    hint: Text  # K30: the GM's alone
    is_gm: bool
    changes: Sequence[Change]  # newest first
    points: Sequence[tuple[int, int]]  # of the chart, oldest first
    marks: Sequence[tuple[str, int]]  # on its axis


def balance(context: ViewContext[State]) -> BalanceView:
    state, viewer, words = context.state, context.viewer, names.balance_words
    character = kept_character(state, viewer, context.arg)
    past = sheets.past_of(character)
    values = [past.history[0].before, *(one.after for one in past.history)] if past.history else []
    high, low = max([0, *values]), min([0, *values])

    def height(value: int) -> int:
        return MARGIN + (high - value) * (HEIGHT - 2 * MARGIN) // (high - low or 1)

    left, span = AXIS + MARGIN, WIDTH - AXIS - 2 * MARGIN
    return BalanceView(
        character.id,
        character.label,
        words(past.balance),
        summary.balance_hint(state.pack, past.balance) if viewer.is_gm else BLANK,
        viewer.is_gm,
        [
            Change(
                one.evening,
                words(one.before),
                words(one.after),
                signed(one.after - one.before),
                one.after < one.before,
                one.cause,
            )
            for one in reversed(past.history)
        ],
        [(left + n * span // (len(values) - 1), height(value)) for n, value in enumerate(values)],
        [(words(n), height(n)) for n in dict.fromkeys((0, high, low)) if not n or abs(height(n) - height(0)) > MARGIN],
    )
