"""An adventurer for paper and the terminal."""

from zorome.core.sheets import Section, Summary
from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Pack
from zorome.games.fantasy.model.sheets import write


def summarise(pack: Pack, fighter: Fighter, notes: str) -> Summary:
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
                (names.MAGIC_DEFENCE, number(fighter.magic_defence(pack))),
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
        Section(Text("Notes", "メモ"), [(number(""), number(notes))] if notes else []),
    ]
    facts = {
        **write(fighter, notes),
        "name": fighter.name.en,
        "evasion": fighter.evasion(pack),
        "magic_defence": fighter.magic_defence(pack),
        "armour": fighter.armour(pack),
        "magic_armour": fighter.magic_armour(pack),
        "attack_bonus": fighter.attack_bonus(pack),
        "attack_power": fighter.attack_power(pack),
    }
    return Summary(fighter.label, [section for section in sections if section.rows], facts)
