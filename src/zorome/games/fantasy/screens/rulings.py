"""The GM's hand on one fighter: its conditions in a tap, and a form with every number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer
from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.fights import Rejoin, Withdraw
from zorome.games.fantasy.commands.rulings import SetCondition, SetNumbers
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.pack import HIGHEST, MOST_EXPERIENCE
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.choices import Choices
from zorome.games.fantasy.screens.order import HAND
from zorome.games.fantasy.screens.parts import Menu, Option, goods_menu
from zorome.kit.prompts import hiding


@dataclass(slots=True)
class Dial:
    """One of several settings; `now` is the place of the one that holds."""

    label: Text
    offers: Sequence[Offer]
    now: int


@dataclass(slots=True)
class Rulings:
    dials: Sequence[Dial]
    offers: Sequence[Offer]


def _dials(choices: Choices) -> Iterator[Dial]:
    fighter, who, offer = choices.fighter, choices.fighter.id, choices.offer
    wounds = [offer(SetCondition(who=who, wound=key), names.WOUNDS[key]) for key in names.WOUND_IDS]
    yield Dial(Text("Wound", "負傷"), wounds, fighter.wound)
    if choices.state.fight or fighter.is_foe:
        rows = [offer(SetCondition(who=who, row=key), names.ROWS[key]) for key in names.ROW_IDS]
        yield Dial(Text("Row", "位置"), rows, fighter.row)
    if fighter.spells:
        magic = [offer(SetNumbers(who=who, magic=key), names.MAGICS[key]) for key in names.MAGIC_IDS]
        yield Dial(Text("Magic", "魔力"), magic, fighter.magic)
    poison = [
        offer(SetCondition(who=who, poisoned=False), names.NOTHING),
        offer(SetCondition(who=who, poisoned=True), names.POISONED),
    ]
    yield Dial(Text("Poison", "毒"), poison, int(fighter.poisoned))


def _fight_offers(choices: Choices) -> Iterator[Offer]:
    who = choices.fighter.id
    yield hiding(choices.state, choices.viewer, choices.fighter)
    for command, label in HAND:
        yield choices.offer(command.model_copy(update={"who": choices.fighter.id}), label)
    yield choices.offer(Withdraw(who=who), Text("Flees", "逃走させる"))
    yield choices.offer(Withdraw(who=who, how="surrendered"), Text("Surrenders", "降伏させる"))
    yield choices.offer(Rejoin(who=who), Text("Rejoins the fight", "戦闘に戻す"))


def rulings(choices: Choices) -> Rulings:
    return Rulings(list(_dials(choices)), [one for one in _fight_offers(choices) if not one.refusal])


@dataclass(slots=True)
class Figure:
    field: str
    label: Text
    value: int
    least: int
    most: int


@dataclass(slots=True)
class Editor:
    id: str
    name: Text
    figures: Sequence[Figure]
    gold: float
    initiative: int
    specialties: Sequence[Option]
    enhanced: Sequence[Option]
    spells: Sequence[Option]
    traits: Sequence[Option]
    goods: Menu


def edit(context: ViewContext[State]) -> Editor:
    pack, fighter = context.state.pack, context.state.actor(context.arg, context.viewer)
    figures = [
        *(
            Figure(f"abilities.{key}", names.ABILITIES[key], score, 1, HIGHEST)
            for key, score in fighter.abilities.items()
        ),
        Figure("level", names.LEVEL, fighter.level, 1, HIGHEST),
        Figure("natural_armour", Text("Natural armour", "生来の防御点"), fighter.natural_armour, 0, HIGHEST),
        Figure("award", Text("Experience for defeating it", "倒したときの経験点"), fighter.award, 0, MOST_EXPERIENCE)
        if fighter.is_foe
        else Figure("experience", names.EXPERIENCE, fighter.experience, 0, MOST_EXPERIENCE),
    ]
    if fighter.wound == rules.FATAL:
        figures.append(Figure("hours_dying", Text("Hours dying", "致命傷からの時間"), fighter.hours_dying, 0, HIGHEST))
    return Editor(
        fighter.id,
        fighter.label,
        figures,
        fighter.copper / rules.COPPER_IN_GOLD,
        fighter.typed_initiative or 0,
        [Option(key, name, on=key in fighter.specialties) for key, name in names.SPECIALTIES.items()],
        [Option(key, names.SPECIALTIES[key], on=key in fighter.enhanced) for key in fighter.specialties],
        [Option(key, spell.name, on=key in fighter.spells) for key, spell in pack.spells.items()],
        [Option(key, name, on=getattr(fighter, key)) for key, name in names.TRAITS.items()],
        goods_menu(pack),
    )
