"""The sheet file: reading one, writing one, and an adventurer on paper."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from zorome.core.files import OneOf, fold, parse
from zorome.core.model import NameText
from zorome.core.refusal import Problems
from zorome.core.sheets import Section, Summary
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import legality
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.encounters import Particulars, particulars
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Build, Pack
from zorome.games.fantasy.screens import describe


class Sheet(Particulars):
    game: Annotated[Literal["fantasy"], OneOf({"fantasy": Text("Fantasy", "ファンタジー")})] = "fantasy"
    name: NameText


def _rule_problems_despite(pack: Pack, data: Mapping[str, Any]) -> list[Text]:
    """What can still be said about a file that could not be read whole."""
    given = {fold(str(key)): value for key, value in data.items()}
    readable: dict[str, Any] = {}
    for key in Build.model_fields.keys() & given.keys():
        try:
            readable[key] = getattr(parse(Build, {key: given[key]}, pack.lists), key)
        except Problems:
            continue
    unreadable = Build.model_fields.keys() - readable.keys()
    if given.keys() <= Sheet.model_fields.keys():
        # With no misspelled key about, a key that is absent was left out on purpose.
        unreadable &= given.keys()
    return [problem.reason for problem in legality.problems(pack, Build(**readable), frozenset(unreadable))]


def read(pack: Pack, data: Mapping[str, Any]) -> Sheet:
    """The sheet as written, legal or not. If it cannot be read, its broken rules are named as well."""
    try:
        return parse(Sheet, dict(data), pack.lists)
    except Problems as unreadable:
        raise Problems(unreadable.problems + _rule_problems_despite(pack, data)) from None


def read_legal(pack: Pack, data: Mapping[str, Any]) -> Sheet:
    sheet = read(pack, data)
    if problems := legality.problems(pack, sheet):
        raise Problems([problem.reason for problem in problems])
    return sheet


def write(fighter: Fighter) -> dict[str, Any]:
    return {"game": "fantasy", **particulars(fighter)}


def summarise(pack: Pack, fighter: Fighter) -> Summary:
    number = Text.same
    weapon, life = fighter.weapon(pack), fighter.abilities["LIF"]
    progress = f"{fighter.experience} / {rules.level_cost(fighter.level + 1)}"
    thresholds = [
        (names.BLOW_NAMES[wound], Text("{n} or more", "{n}以上").format(n=rules.least_damage(wound, life)))
        for wound in range(rules.LIGHT, rules.DEAD + 1)
    ]
    carried = [names.counted(pack.goods[key].name, count) for key, count in fighter.items.items()]
    sections = [
        Section(
            Text("Adventurer", "冒険者"),
            [
                (names.LEVEL, number(fighter.level)),
                (names.EXPERIENCE, number(progress)),
                (Text("Condition", "状態"), COMMA.join(describe.conditions(fighter)) or names.WOUND_NAMES[rules.NONE]),
            ],
        ),
        Section(
            Text("Abilities", "能力値"),
            [(describe.ability(key), number(fighter.abilities[key])) for key in names.ABILITY_IDS],
        ),
        Section(
            Text("In a fight", "戦闘"),
            [
                (weapon.name, describe.attack(pack, fighter)),
                (names.EVASION, number(fighter.evasion(pack))),
                (names.MAGIC_DEFENCE, number(fighter.magic_defence)),
                (names.ARMOUR, number(fighter.armour(pack))),
            ],
        ),
        Section(Text("Damage that wounds", "負傷するダメージ"), thresholds),
        Section(
            Text("Specialties", "特技"),
            [(describe.specialty(fighter, key), number(f"+{fighter.bonus(key)}")) for key in fighter.specialties],
        ),
        Section(
            Text("Spells", "呪文"),
            [(pack.spells[key].name, describe.spell(pack.spells[key])) for key in fighter.spells],
        ),
        Section(
            Text("Belongings", "持ち物"),
            [
                (Text("Equipped", "装備"), COMMA.join(pack.goods[k].name for k in fighter.equipped) or names.NOTHING),
                (Text("Carried", "荷物"), COMMA.join(carried) or names.NOTHING),
                (Text("Purse", "所持金"), names.money(fighter.copper)),
            ],
        ),
        Section(Text("Notes", "メモ"), [(number(""), number(fighter.notes))] if fighter.notes else []),
    ]
    facts = {
        **write(fighter),
        "name": fighter.name.en,
        "evasion": fighter.evasion(pack),
        "magic_defence": fighter.magic_defence,
        "armour": fighter.armour(pack),
        "magic_armour": fighter.magic_armour(pack),
        "attack_bonus": fighter.attack_bonus(pack),
        "attack_power": fighter.attack_power(pack),
    }
    return Summary(fighter.label, [section for section in sections if section.rows], facts)
