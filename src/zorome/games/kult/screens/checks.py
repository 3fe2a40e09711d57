"""Choosing a check: to make, to ask for, or to face a terror."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from zorome.core.offers import Chance
from zorome.core.packs import on_offer
from zorome.core.panels import ViewContext
from zorome.core.refusal import not_yours
from zorome.core.text import Text
from zorome.games.kult.commands.traits import cued
from zorome.games.kult.model import names, odds, sheets
from zorome.games.kult.model.questions import TERROR_ABILITY
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.choices import Choices
from zorome.games.kult.screens.stage import terror_of

_ABILITIES = Text("Abilities", "能力値")


@dataclass(slots=True)
class Trial:
    """An ability or a skill, as one character would roll it."""

    key: str
    name: Text
    about: Text
    level: int
    odds: Sequence[Chance]


def _about(state: State, key: str) -> Text:
    return names.ABILITY_USES.get(key) or state.pack.skills[key].about


def _trial(choices: Choices, key: str, modifier: int = 0) -> Trial:
    state, target = choices.state, choices.target(key) + modifier
    bar = odds.check_bar(state.pack.tables, target) if state.show_odds or choices.viewer.is_gm else ()
    return Trial(key, state.pack.name_of(key), _about(state, key), target, bar)


@dataclass(slots=True)
class CheckForm:
    who: str
    name: Text
    is_gm: bool
    has_gm: bool
    groups: Sequence[tuple[Text, Sequence[Trial]]]


def check(context: ViewContext[State]) -> CheckForm:
    state, viewer = context.state, context.viewer
    fighter = state.actor(context.arg.partition("/")[0], viewer)
    if not (state.controls(viewer, fighter.id) and state.knows(viewer, fighter.id)):
        raise not_yours()
    choices = Choices(state, viewer, fighter)
    untrained = [key for key in on_offer(state.pack.skills) if key not in fighter.skills]
    groups: list[tuple[Text, Iterable[str]]] = [
        (Text("Trained skills", "習得した技能"), sheets.best_skills(fighter)),
        (_ABILITIES, names.ABILITIES),
        (Text("Other skills", "その他の技能"), untrained),
    ]
    has_gm = any(person.role == "gm" for person in context.people.values())
    trials = [(title, [_trial(choices, key, context.typed(0)) for key in keys]) for title, keys in groups]
    return CheckForm(fighter.id, fighter.label, viewer.is_gm, has_gm, trials)


@dataclass(slots=True)
class Askable:
    key: str
    name: Text
    about: Text
    levels: Sequence[tuple[Text, int]]  # of the characters who are best at it


@dataclass(slots=True)
class AskForm:
    characters: Sequence[tuple[str, Text]]
    groups: Sequence[tuple[Text, Sequence[Askable]]]
    who: str  # ticked to begin with


def ask(context: ViewContext[State]) -> AskForm:
    state, pack = context.state, context.state.pack
    able = [character for character in state.characters if not character.down]

    def askable(key: str) -> Askable:
        levels = sorted(((one.label, one.target(pack, key)) for one in able), key=lambda each: -each[1])
        return Askable(key, pack.name_of(key), _about(state, key), [each for each in levels[:3] if each[1] > 0])

    # The skills that most of the characters have are the ones most worth asking for.
    skills = sorted(pack.skills, key=lambda key: -sum(one.skills.get(key, 0) for one in able))
    groups = [(_ABILITIES, [*map(askable, names.ABILITIES)]), (Text("Skills", "技能"), [*map(askable, skills)])]
    return AskForm([(one.id, one.label) for one in able], groups, context.arg)


@dataclass(slots=True)
class Witness:
    id: str
    name: Text
    ego: Trial
    balance: str
    cues: Sequence[tuple[Text, Text]]  # K34


@dataclass(slots=True)
class TerrorForm:
    witnesses: Sequence[Witness]
    terrors: Sequence[tuple[Text, int]]
    shock: bool


def terror(context: ViewContext[State]) -> TerrorForm:
    state = context.state
    witnesses = [
        Witness(
            one.id,
            one.label,
            _trial(Choices(state, context.viewer, one), TERROR_ABILITY),
            names.balance_words(sheets.past_of(one).balance),
            [(name, words) for _, name, words in cued(state, one, "terror")],
        )
        for one in state.characters
        if not one.down
    ]
    return TerrorForm(witnesses, terror_of(state), state.shock)


@dataclass(slots=True)
class DeedForm:
    who: str
    name: Text


def deed(context: ViewContext[State]) -> DeedForm:
    fighter = context.state.actor(context.arg, context.viewer)
    return DeedForm(fighter.id, fighter.label)
