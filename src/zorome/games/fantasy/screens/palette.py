"""A character's numbers by name, and the rolls that they make at a table that knows only BCDice's common commands."""

from collections.abc import Iterator

from zorome.core.text import COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.kit.pages import NOTES, page

_PENALTY = Text("Wound penalty", "負傷ペナルティ")
_ATTACK = Text("Attack", "攻撃")
_CASTING = Text("Casting", "魔法行使")
_DOUBLES = Text("double 6 always succeeds, double 1 always fails", "6ゾロは必ず成功、1ゾロは必ず失敗")
_BLOW = Text(
    "target = {defence} + wound penalty{row}; damage = (total − target, twice that on a double) + {power} − {armour}",
    "目標値＝{defence}＋負傷ペナルティ{row}。ダメージ＝成功度（ゾロ目なら2倍）＋{power}−{armour}",
)
_FROM_AFAR = Text(", +{n} from the back row", "、後衛からは＋{n}").format(n=rules.row_penalty(True, rules.BACK))
_ARMOUR = Text("armour", "防御点")
_USUAL = f">={rules.USUAL_TN}+{{penalty}}"


def _casting(state: State, fighter: Fighter, school: names.School) -> int:
    return fighter.casting_bonus(state.pack, school, state.options.magic_specialty_bonus)


def _boosts(state: State, fighter: Fighter) -> dict[str, tuple[Text, int]]:
    """F50: what things add to each ability's checks."""
    name = Text("{ability} bonus", "{ability}ボーナス")
    return {
        f"{key}_bonus": (name.format(ability=names.SHORT_ABILITIES[key]), fighter.boost(state.pack, key))
        for key in names.ABILITY_IDS
    }


def _check(state: State, fighter: Fighter, ability: names.Ability, specialty: str = "") -> str:
    terms = [ability, specialty, f"{ability}_bonus" if fighter.boost(state.pack, ability) else ""]
    return "2D6" + "".join(f"+{{{term}}}" for term in terms if term)


def numbers(state: State, figure_id: str) -> dict[str, tuple[Text, int]]:
    fighter, pack = state.actor(figure_id), state.pack
    found: dict[str, tuple[Text, int]] = {
        key: (names.SHORT_ABILITIES[key], fighter.abilities[key]) for key in names.ABILITY_IDS
    }
    found |= {key: (names.SPECIALTIES[key], fighter.bonus(key)) for key in fighter.specialties}
    found |= {key: boost for key, boost in _boosts(state, fighter).items() if boost[1]}
    if fighter.schools:
        found["casting"] = _CASTING, max(_casting(state, fighter, school) for school in fighter.schools)
    return found | {
        "level": (names.LEVEL, fighter.level),
        "attack": (_ATTACK, fighter.attack_bonus(pack)),
        "power": (names.POWER, fighter.attack_power(pack)),
        "evasion": (names.EVASION, fighter.evasion(pack)),
        "magic_defence": (names.MAGIC_DEFENCE, fighter.magic_defence(pack)),
        "armour": (names.ARMOUR, fighter.armour(pack)),
    }


def counters(state: State, figure_id: str) -> dict[str, tuple[Text, int, int]]:
    """What changes in play, each with its value and its most."""
    fighter = state.actor(figure_id)
    found = {
        "wound": (Text("Wound", "負傷"), fighter.wound, rules.DEAD),
        "penalty": (_PENALTY, rules.wound_penalty(fighter.wound), rules.wound_penalty(rules.FATAL)),
    }
    if fighter.spells:
        found["drain"] = Text("Drain", "消耗"), fighter.magic, rules.DEPLETED
    return found


def values(state: State, figure_id: str) -> dict[str, int]:
    """What {name} stands for in chat. A specialty or a bonus that is not held adds nothing."""
    unheld = {key: (name, 0) for key, name in names.SPECIALTIES.items()}
    named = unheld | _boosts(state, state.actor(figure_id)) | numbers(state, figure_id) | counters(state, figure_id)
    found = {spelling: entry[1] for key, entry in named.items() for spelling in (key, entry[0].en, entry[0].ja)}
    return found | {name.en: found[key] for key, name in names.ABILITIES.items()}


def initiative(state: State, figure_id: str) -> int:
    return state.actor(figure_id).abilities["DEX"]


def lines(state: State, figure_id: str) -> Iterator[tuple[str, Text]]:
    """Commands, with the keys of `numbers` and `counters` in braces, and their labels."""
    fighter, pack = state.actor(figure_id), state.pack
    yield "2D6+{DEX}", Text("Initiative", "イニシアティブ")
    weapon = fighter.weapon(pack)
    row = _FROM_AFAR if weapon.missile else ""
    blow = _BLOW.format(defence=names.EVASION, row=row, power=fighter.attack_power(pack), armour=_ARMOUR)
    yield "2D6+{attack}", _label(weapon.name, blow)
    for spell in (pack.spells[key] for key in fighter.spells):
        helped = _casting(state, fighter, spell.school) > fighter.for_checks(pack, "MEP")
        cast = _check(state, fighter, "MEP", spell.school if helped else "")
        drain = Text("drains if the dice show {n} or more", "出目が{n}以上なら消耗").format(n=spell.drain)
        if spell.effect != "damage":
            yield f"{cast}>={state.options.spell_tn}+{{penalty}}", _label(spell.name, drain)
            continue
        is_attack = rules.is_attack_magic(spell.school == "attack_magic", state.options.banish_is_attack_magic)
        defence = names.MAGIC_DEFENCE if is_attack else state.options.spell_tn
        armour = Text("magic armour", "魔法の防具の防御点") if is_attack else _ARMOUR
        blow = _BLOW.format(defence=defence, row=_FROM_AFAR, power=spell.power, armour=armour)
        yield cast, _label(spell.name, blow, drain)
    for key in names.ABILITY_IDS:
        yield _check(state, fighter, key) + _USUAL, _label(names.ABILITIES[key])
    for specialty in fighter.specialties:
        for key in names.USUAL_ABILITIES.get(specialty, ()):
            both = Text(" + ", "＋").join([names.ABILITIES[key], names.SPECIALTIES[specialty]])
            yield _check(state, fighter, key, specialty) + _USUAL, _label(both)


def _label(name: Text, *advice: Text) -> Text:
    told = Text("; ", "。").join([*advice, _DOUBLES])
    return Text("{name} ({told})", "{name}（{told}）").format(name=name, told=told)


def memo(state: State, figure_id: str, secrets: bool) -> Iterator[tuple[Text, Text]]:
    fighter, pack = state.actor(figure_id), state.pack
    steps = range(rules.LIGHT, rules.DEAD + 1)
    wounds = (
        Text("{step} {name} (from {damage} damage)", "{step}＝{name}（{damage}点以上）").format(
            step=step, name=names.BLOW_NAMES[step], damage=rules.least_damage(step, fighter.abilities["LIF"])
        )
        for step in steps
    )
    yield Text("Wound", "負傷"), COMMA.join(wounds)
    penalties = (
        Text("{name} {n}", "{name}は{n}").format(name=names.WOUND_NAMES[w], n=rules.wound_penalty(w))
        for w in (rules.SERIOUS, rules.FATAL)
    )
    yield _PENALTY, COMMA.join(penalties)
    yield Text("Equipped", "装備"), COMMA.join(pack.goods[key].name for key in fighter.equipped)
    yield Text("Carried", "荷物"), COMMA.join(names.counted(pack.goods[k].name, n) for k, n in fighter.items.items())
    yield Text("Purse", "所持金"), names.money(fighter.copper)
    if secrets:
        yield Text("Notes", "メモ"), page(state, figure_id, NOTES)
