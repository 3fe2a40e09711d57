"""The guided builder: a draft, the numbers that follow from it, and what is still wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.files import parse
from zorome.core.model import one_line
from zorome.core.offers import Offer, offer
from zorome.core.packs import on_offer
from zorome.core.panels import ViewContext
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands.roster import Enlist
from zorome.games.fantasy.model import describe, legality, names
from zorome.games.fantasy.model.drafts import Draft
from zorome.games.fantasy.model.encounters import KIT, KIT_WEAPONS
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Option, Stat, fighting_numbers, usual_chance


@dataclass(slots=True)
class Score:
    id: str
    name: Text
    use: Text
    value: int
    chance: int
    next_point: Text | None  # what one more would buy


@dataclass(slots=True)
class School:
    id: str
    name: Text
    spells: Sequence[Option]


@dataclass(slots=True)
class Builder:
    name: str
    default_name: str
    points: int
    points_left: int
    bounds: tuple[int, int]
    scores: Sequence[Score]
    derived: Sequence[Stat]
    specialties: Sequence[Option]
    specialties_left: int
    schools: Sequence[School]
    weapons: Sequence[Option]
    kit: Text
    numbers: Sequence[Stat]
    spells: Text
    problems: Sequence[Text]
    finish: Offer


def point_buys(key: str, value: int) -> Text:
    """What raising an ability from `value` by one changes."""
    gains = [Text("checks pass {n}%", "判定の成功率{n}%").format(n=usual_chance(value + 1))]
    if key == "DEX":
        gains.append(Text("Evasion +1", "回避力+1"))
    elif key == "MEP":
        gains.append(Text("magic defence +1", "魔法防御+1"))
    elif key == "LIF":
        gains.append(Text("fatal from {n}", "致命傷は{n}から").format(n=rules.least_damage(rules.FATAL, value + 1)))
    return COMMA.join(gains)


def _scores(draft: Draft) -> list[Score]:
    return [
        Score(
            key,
            names.ABILITIES[key],
            names.ABILITY_USES[key],
            value,
            usual_chance(value),
            point_buys(key, value) if value < rules.MOST_ABILITY else None,
        )
        for key, value in draft.scores.items()
    ]


def _school(pack: Pack, draft: Draft, school: str) -> School:
    spells = [
        Option(key, spell.name, describe.spell_in_full(spell), key == getattr(draft, school))
        for key, spell in on_offer(pack.spells).items()
        if spell.school == school
    ]
    return School(school, names.SPECIALTIES[school], spells)


def _weapons(pack: Pack, draft: Draft) -> list[Option]:
    weapons = [
        Option(key, pack.weapons[key].name, describe.goods(pack.weapons[key]), key == draft.weapon)
        for key in KIT_WEAPONS
    ]
    gold = Text("{n} more gold", "代わりに金貨{n}枚").format(n=rules.GOLD_FOR_NO_WEAPON)
    hint = Text(
        "Fight with a dagger, fists or spells, or go shopping", "ダガーや素手、魔法で戦う。買い物に使ってもよい"
    )
    return [*weapons, Option("gold", gold, hint, draft.weapon not in KIT_WEAPONS)]


def builder(context: ViewContext[State]) -> Builder:
    state, pack, draft = context.state, context.state.pack, parse(Draft, dict(context.draft))
    default_name = context.people[context.viewer.seat].name
    sheet = draft.sheet(pack, Text.same(one_line(draft.name) or default_name))
    adventurer = sheet.embody("", sheet.name, is_foe=False)
    serious = rules.least_damage(rules.SERIOUS, adventurer.abilities["LIF"])
    return Builder(
        name=draft.name,
        default_name=default_name,
        points=rules.POINTS,
        points_left=rules.POINTS - sum(draft.scores.values()),
        bounds=(rules.LEAST_ABILITY, rules.MOST_ABILITY),
        scores=_scores(draft),
        derived=[
            Stat(adventurer.evasion(pack), names.EVASION),
            Stat(adventurer.magic_defence(pack), names.MAGIC_DEFENCE),
            Stat(Text("{n}+", "{n}以上").format(n=serious), Text("Serious wound", "重傷になるダメージ")),
            Stat(describe.dice(adventurer.attack_bonus(pack)), adventurer.weapon(pack).name),
        ],
        specialties=[
            Option(key, name, names.SPECIALTY_USES[key], key in draft.specialties)
            for key, name in names.SPECIALTIES.items()
        ],
        specialties_left=rules.FIRST_SPECIALTIES - len(draft.specialties),
        schools=[_school(pack, draft, school) for school in adventurer.schools],
        weapons=_weapons(pack, draft),
        kit=COMMA.join(names.counted(pack.goods[key].name, count) for key, count in KIT.items()),
        numbers=fighting_numbers(pack, adventurer),
        spells=COMMA.join(pack.spells[key].name for key in adventurer.spells),
        problems=[problem.reason for problem in legality.problems(pack, sheet)],
        finish=offer(state, context.viewer, Enlist(sheet=sheet), Text("Start adventuring", "冒険に出る")),
    )
