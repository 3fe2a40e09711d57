"""Asking for a check, and making one unasked."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names, odds, roll_terms
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Menu, Option, controlled


@dataclass(slots=True)
class Prospect:
    """An adventurer's chance, in percent, with each ability at the TN that is asked."""

    entry: tuple[str, Text]  # id and name
    chances: Sequence[int]


@dataclass(slots=True)
class CheckForm:
    abilities: Sequence[Option]
    specialties: Menu
    tn: int
    party: Sequence[Prospect] = ()
    who: str = ""
    name: Text = BLANK


def _abilities() -> list[Option]:
    return [Option(key, name, names.ABILITY_USES[key], key == "PER") for key, name in names.ABILITIES.items()]


def _prospect(state: State, fighter: Fighter, tn: int) -> Prospect:
    tries = (
        roll_terms.check(state.pack, fighter, key).modified(state.modifiers.get(fighter.id))
        for key in names.ABILITY_IDS
    )
    chances = [odds.percent(odds.of_success(one.bonus, one.tn(tn))) for one in tries]
    return Prospect((fighter.id, fighter.label), chances)


def ask(context: ViewContext[State]) -> CheckForm:
    specialties = [("", names.NOTHING), *names.SPECIALTIES.items()]
    state, tn = context.state, context.typed(rules.USUAL_TN)
    party = [_prospect(state, one, tn) for one in state.able()]
    return CheckForm(_abilities(), specialties, tn, party, who=context.arg.partition("=")[0])


def check(context: ViewContext[State]) -> CheckForm:
    fighter = controlled(context)
    specialties = [("", names.NOTHING), *((key, names.SPECIALTIES[key]) for key in fighter.specialties)]
    return CheckForm(_abilities(), specialties, rules.USUAL_TN, who=fighter.id, name=fighter.label)
