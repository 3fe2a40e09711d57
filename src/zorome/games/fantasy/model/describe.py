"""Things and fighters in a line each, for sheets, the shop and buttons."""

from zorome.core.text import BLANK, DOT, Text, signed
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names, odds
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import EFFECTS, Armour, Goods, Item, Pack, Shield, Spell, Weapon

_POWER = Text("power {n}", "威力{n}")
_EVASION = Text("Evasion {n}", "回避力{n}")


def number(value: int) -> str:
    return str(value).replace("-", "−")


def dice(bonus: int) -> Text:
    return Text.same(f"2D{signed(bonus)}")


def ability(key: str) -> Text:
    return Text("{name} ({key})", "{name}（{key}）").format(name=names.ABILITIES[key], key=key)


def specialty(fighter: Fighter, key: str) -> Text:
    name = names.SPECIALTIES[key]
    return Text("{name} (enhanced)", "{name}（強化）").format(name=name) if key in fighter.enhanced else name


def attack(pack: Pack, fighter: Fighter) -> Text:
    return DOT.join([dice(fighter.attack_bonus(pack)), _POWER.format(n=number(fighter.attack_power(pack)))])


def conditions(fighter: Fighter, secrets: bool = True) -> list[Text]:
    found = [names.WOUND_NAMES[fighter.wound]] if fighter.wound else []
    if fighter.poisoned:
        found.append(names.POISONED)
    if fighter.magic and secrets:
        found.append(names.MAGIC_NAMES[fighter.magic])
    return found


def spell(entry: Spell) -> Text:
    reach = Text("one target", "1体") if entry.targets == 1 else Text("{n} targets", "{n}体").format(n=entry.targets)
    parts = [Text("a whole row", "1列全員") if entry.whole_row else reach]
    if entry.undead_only:
        parts.append(Text("undead only", "不死者のみ"))
    parts.append(_POWER.format(n=number(entry.power)) if entry.effect == "damage" else EFFECTS[entry.effect])
    drain = Text("drains on {n}+ ({chance}% of casts)", "消耗値{n}（{chance}%で消耗）")
    return DOT.join([*parts, drain.format(n=entry.drain, chance=odds.percent(odds.of_drain(entry.drain)))])


def spell_in_full(entry: Spell) -> Text:
    return Text.same(" ").join(filter(None, [entry.about, spell(entry)]))


def _weapon(entry: Weapon) -> list[Text]:
    marks = [
        (entry.missile, Text("missile", "飛び道具")),
        (entry.two_hands, Text("two hands", "両手")),
        (entry.slow, Text("once in two turns", "2ターンに1回")),
    ]
    used = Text(" or ", "か").join(names.SHORT_ABILITIES[key] for key in entry.abilities)
    return [_POWER.format(n=number(entry.power)), used, *(mark for holds, mark in marks if holds)]


def bonuses(entry: Goods) -> list[Text]:
    """F50."""
    to_checks, to_number = Text("{name} checks {n}", "{name}判定{n}"), Text("{name} {n}", "{name}{n}")
    return [
        (to_checks if key in names.ABILITIES else to_number).format(name=names.BOOSTED[key], n=signed(value))
        for key, value in entry.bonuses.items()
        if value
    ]


def goods(entry: Goods) -> Text:
    parts: list[Text] = []
    if isinstance(entry, Weapon):
        parts = _weapon(entry)
    elif isinstance(entry, Armour):
        parts = [Text("armour {n}", "防御点{n}").format(n=entry.armour)]
        parts += [Text("stops spells too", "魔法にも有効")] if entry.magic else []
    elif isinstance(entry, Item) and entry.effect != "none":
        parts = [EFFECTS[entry.effect]]
    if isinstance(entry, Armour | Shield) and entry.evasion:
        parts.append(_EVASION.format(n=signed(entry.evasion)))
    if isinstance(entry, Shield) and entry.attack_penalty:
        parts.append(Text("attacks {n}", "攻撃{n}").format(n=signed(-entry.attack_penalty)))
    parts += bonuses(entry)
    return DOT.join([*parts, entry.about] if entry.about else parts)


def traits(fighter: Fighter) -> list[Text]:
    return [name for key, name in names.TRAITS.items() if getattr(fighter, key)]


def hindrance(fighter: Fighter) -> Text:
    if penalty := rules.wound_penalty(fighter.wound):
        words = Text("Being {state} makes every roll {n} harder.", "{state}のため、判定の目標値が+{n}されます。")
        return words.format(state=names.WOUND_PHRASES[fighter.wound], n=penalty)
    return BLANK


def hours_left(fighter: Fighter) -> Text:
    left = max(rules.HOURS_TO_LIVE - fighter.hours_dying, 0)
    return Text("Dies in {n} h unless healed", "治療しなければ、あと{n}時間で死亡").format(n=left)
