"""Small pieces that several panels show."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.lines import Origin
from zorome.core.panels import ViewContext
from zorome.core.refusal import not_yours
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, DOT, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import describe, names, odds
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.state import State

Menu = Sequence[tuple[str, Text]]


@dataclass(slots=True)
class Option:
    id: str
    label: Text
    hint: Text = BLANK
    on: bool = False


@dataclass(slots=True)
class Stat:
    value: Text | int
    label: Text


def sees_numbers(state: State, viewer: Viewer, fighter: Fighter) -> bool:
    return not fighter.is_foe or state.knows(viewer, fighter.id)


def fighting_numbers(pack: Pack, fighter: Fighter) -> list[Stat]:
    return [
        Stat(describe.dice(fighter.attack_bonus(pack)), fighter.weapon(pack).name),
        Stat(Text.same(describe.number(fighter.attack_power(pack))), names.POWER),
        Stat(fighter.evasion(pack), names.EVASION),
        Stat(fighter.armour(pack), names.ARMOUR),
        Stat(fighter.magic_defence(pack), names.MAGIC_DEFENCE),
    ]


def thresholds(life: int) -> list[Stat]:
    wounds = range(rules.LIGHT, rules.DEAD + 1)
    at_least = Text("{n}+", "{n}以上")
    return [Stat(at_least.format(n=rules.least_damage(wound, life)), names.BLOW_NAMES[wound]) for wound in wounds]


def usual_chance(score: int) -> int:
    """In percent, of an unhurt adventurer's check at the usual TN."""
    return odds.percent(odds.of_success(score, rules.USUAL_TN))


def origin_for(viewer: Viewer, origin: Origin) -> Origin | None:
    return origin if viewer.is_gm else None


def goods_menu(pack: Pack) -> Menu:
    """A thing with bonuses says what they are, and those come last, together."""
    menu = [(key, goods) for key, goods in pack.goods.items() if not getattr(goods, "natural", False)]
    return [
        (key, DOT.join([goods.name, *describe.bonuses(goods)]))
        for key, goods in sorted(menu, key=lambda pair: bool(pair[1].bonuses))
    ]


def controlled(context: ViewContext[State]) -> Fighter:
    """The fighter that the panel's argument begins with, for a seat that may act for it."""
    fighter = context.state.actor(context.arg.partition("/")[0], context.viewer)
    if not context.state.controls(context.viewer, fighter.id):
        raise not_yours()
    return fighter
