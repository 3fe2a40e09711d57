"""Between fights: letting time pass, and the table's options."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.games.kult.commands.downtime import PassTime, days_to_heal
from zorome.games.kult.commands.rulings import OPTIONS
from zorome.games.kult.model import names
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.tokens import Token, token


@dataclass(slots=True)
class Patient:
    who: Token
    dying: bool
    healing: Sequence[tuple[Text, int]]  # its wounds, by grade and by the days still needed


@dataclass(slots=True)
class TimeForm:
    patients: Sequence[Patient]
    spans: Sequence[Offer]  # a form adds its `care` to each


_SPANS = {
    0: Text("An hour", "1時間"),
    1: Text("A night", "一晩"),
    7: Text("A week", "1週間"),
    30: Text("A month", "1か月"),
}


def time(context: ViewContext[State]) -> TimeForm:
    state, viewer, patients = context.state, context.viewer, []
    for one in state.characters:
        if (any(one.wounds) or one.fainted) and not one.dead:
            healing = [
                (names.WOUND_PLURALS[grade], max(1, needed - days))
                for grade, needed in enumerate(days_to_heal(state), 1)
                for days in dict.fromkeys(one.days_rested(grade))
            ]
            patients.append(Patient(token(state, viewer, one), one.dying, healing))
    return TimeForm(patients, [offer(state, viewer, PassTime(days=days), name) for days, name in _SPANS.items()])


@dataclass(slots=True)
class Switch:
    key: str
    name: Text
    about: Text
    rule: str
    on: bool


def options(context: ViewContext[State]) -> list[Switch]:
    keys = [key for key in OPTIONS if context.viewer.is_gm or key != "foes_defend_themselves"]
    return [Switch(key, *OPTIONS[key], getattr(context.state, key)) for key in keys]
