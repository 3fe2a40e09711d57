"""Small pieces that several panels show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from zorome.core.lines import Badge, Origin, Tone
from zorome.core.panels import ViewContext
from zorome.core.refusal import not_yours
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names, odds
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import describe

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


@dataclass(slots=True)
class Token:
    """What anyone who can see a fighter knows of it."""

    id: str
    name: Text
    is_foe: bool
    portrait: str
    wound: int
    tone: Tone
    marks: Sequence[Badge]
    hidden: bool
    acting: bool
    player: str
    out: bool


def sees_numbers(state: State, viewer: Viewer, fighter: Fighter) -> bool:
    return not fighter.is_foe or state.knows(viewer, fighter.id)


def _marks(state: State, viewer: Viewer, fighter: Fighter) -> Iterable[Badge]:
    if fighter.id in state.dying:
        yield Badge(Text("At death’s door", "生死の境"), "fatal")
    elif fighter.wound:
        yield Badge(names.WOUND_NAMES[fighter.wound], names.WOUND_TONES[fighter.wound])
    if fighter.poisoned:
        yield Badge(names.POISONED, "bad")
    if fighter.magic and sees_numbers(state, viewer, fighter):
        yield Badge(names.MAGIC_NAMES[fighter.magic], "magic")
    if state.fight and fighter.id in state.fight.left:
        yield Badge(names.EXITS[state.fight.left[fighter.id]])
    if fighter.hidden:
        yield Badge(Text("Hidden", "潜伏中"))


def token(state: State, viewer: Viewer, fighter: Fighter, acting: bool = False) -> Token:
    out = not (state.stands(fighter) or fighter.hidden) if state.fight else fighter.wound == rules.DEAD
    return Token(
        fighter.id,
        fighter.label,
        fighter.is_foe,
        state.portraits.get(fighter.id, ""),
        fighter.wound,
        names.WOUND_TONES[fighter.wound],
        list(_marks(state, viewer, fighter)),
        fighter.hidden,
        acting=acting,
        player=state.player_of(viewer, fighter.id),
        out=out and fighter.id not in state.dying,
    )


def fighting_numbers(pack: Pack, fighter: Fighter) -> list[Stat]:
    return [
        Stat(describe.dice(fighter.attack_bonus(pack)), fighter.weapon(pack).name),
        Stat(Text.same(describe.number(fighter.attack_power(pack))), names.POWER),
        Stat(fighter.evasion(pack), names.EVASION),
        Stat(fighter.armour(pack), names.ARMOUR),
        Stat(fighter.magic_defence, names.MAGIC_DEFENCE),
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
    return [(key, goods.name) for key, goods in pack.goods.items() if not getattr(goods, "natural", False)]


def controlled(context: ViewContext[State]) -> Fighter:
    """The fighter that the panel's argument begins with, for a seat that may act for it."""
    fighter = context.state.fighter(context.arg.partition("/")[0], context.viewer)
    if not context.state.controls(context.viewer, fighter.id):
        raise not_yours()
    return fighter
