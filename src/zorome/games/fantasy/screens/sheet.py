"""One fighter's sheet, as far as the seat may know it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.lines import Origin
from zorome.core.offers import Offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, DOT, Text, signed
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.belongings import Equip, Stow, UseItem
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.choices import Choices
from zorome.games.fantasy.screens.parts import Stat, fighting_numbers, origin_for, sees_numbers, thresholds
from zorome.games.fantasy.screens.rulings import Rulings, rulings
from zorome.games.fantasy.screens.tokens import Token, token
from zorome.kit.pages import NOTES, keeps_sheet, page
from zorome.kit.prompts import removal


@dataclass(slots=True)
class Ability:
    name: Text
    value: int
    roll: Offer | None


@dataclass(slots=True)
class Thing:
    id: str
    name: Text
    about: Text
    origin: Origin | None = None
    use: Offer | None = None


@dataclass(slots=True)
class Numbers:
    level: int
    experience: int
    next_level: int
    can_level_up: bool
    award: int | None  # for the GM
    traits: Text
    abilities: Sequence[Ability]
    fighting: Sequence[Stat]
    thresholds: Sequence[Stat]
    specialties: Sequence[Thing]
    spells: Sequence[Thing]
    equipped: Sequence[Thing]
    carried: Sequence[Thing]
    coins: tuple[int, int, int]


@dataclass(slots=True)
class SheetView:
    token: Token
    name: Text  # without the letter that tells foes apart
    row: Text
    effects: Sequence[Text]
    numbers: Numbers | None
    notes: str | None
    remove: Offer | None  # only for a seat that controls the fighter
    rulings: Rulings | None


def _effects(choices: Choices) -> Iterator[Text]:
    fighter = choices.fighter
    if fighter.wound != rules.DEAD and (hindrance := describe.hindrance(fighter)):
        yield hindrance
    if fighter.wound == rules.FATAL and not fighter.is_foe:
        yield describe.hours_left(fighter)
    if fighter.poisoned:
        yield Text("Poison: sleep heals nothing until it is cured.", "毒：解毒するまで、眠っても傷が治りません。")
    if fighter.magic and sees_numbers(choices.state, choices.viewer, fighter):
        drained = Text("Drained: once more, and no spells until sleep.", "消耗：もう一度消耗すると魔力が枯渇します。")
        depleted = Text("Depleted: no spells until a night’s sleep.", "枯渇：一晩眠るまで魔法を使えません。")
        yield drained if rules.can_cast(fighter.magic) else depleted


def _use(choices: Choices, key: str, equipped: bool) -> Offer:
    pack, who = choices.state.pack, choices.fighter.id
    if equipped:
        return choices.offer(Stow(who=who, item=key), Text("Put away", "外す"))
    if pack.slot(key):
        return choices.offer(Equip(who=who, item=key), Text("Equip", "装備"))
    effect = pack.items[key].effect
    return choices.offer(
        UseItem(who=who, item=key), Text("Use up", "1つ減らす") if effect == "none" else Text("Use", "使う")
    )


def _numbers(choices: Choices, controls: bool) -> Numbers:
    fighter, pack, viewer = choices.fighter, choices.state.pack, choices.viewer

    def thing(key: str, count: int = 1, equipped: bool = False) -> Thing:
        goods = pack.goods[key]
        use = _use(choices, key, equipped) if controls else None
        origin = origin_for(viewer, goods.origin) if pack.slot(key) else None
        return Thing(key, names.counted(goods.name, count), describe.goods(goods), origin, use)

    def specialty(key: str) -> Thing:
        name = Text.same(" ").join([describe.specialty(fighter, key), signed(fighter.bonus(key))])
        return Thing(key, name, names.SPECIALTY_USES[key])

    return Numbers(
        level=fighter.level,
        experience=fighter.experience,
        next_level=rules.level_cost(fighter.level + 1),
        can_level_up=fighter.can_level_up and controls,
        award=fighter.award if fighter.is_foe and viewer.is_gm else None,
        traits=DOT.join(describe.traits(fighter)),
        abilities=[
            Ability(names.SHORT_ABILITIES[key], fighter.abilities[key], choices.roll(key) if controls else None)
            for key in names.ABILITY_IDS
        ],
        fighting=fighting_numbers(pack, fighter),
        thresholds=thresholds(fighter.abilities["LIF"]),
        specialties=[specialty(key) for key in fighter.specialties],
        spells=[
            Thing(key, spell.name, describe.spell(spell), origin_for(viewer, spell.origin))
            for key in fighter.spells
            for spell in [pack.spells[key]]
        ],
        equipped=[thing(key, equipped=True) for key in fighter.equipped],
        carried=sorted((thing(key, count) for key, count in fighter.items.items()), key=lambda one: not one.about),
        coins=rules.coins(fighter.copper),
    )


def sheet(context: ViewContext[State]) -> SheetView:
    state, viewer = context.state, context.viewer
    fighter = state.actor(context.arg, viewer)
    choices, controls = Choices(state, viewer, fighter), state.controls(viewer, fighter.id)
    return SheetView(
        token(state, viewer, fighter),
        fighter.name,
        names.ROW_NAMES[fighter.row] if state.fight else BLANK,
        list(_effects(choices)),
        _numbers(choices, controls) if sees_numbers(state, viewer, fighter) else None,
        page(state, fighter.id, NOTES).en if keeps_sheet(state, viewer, fighter.id) else None,
        removal(state, viewer, fighter),
        rulings(choices) if viewer.is_gm else None,
    )
