"""A character's numbers by name, and the rolls that they make at a table that knows only BCDice's common commands."""

from collections.abc import Iterator

from zorome.core.text import COMMA, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.model import names
from zorome.games.kult.model.fighters import BELONGINGS, Fighter, secret_page
from zorome.games.kult.model.pack import DODGE, KultPack
from zorome.games.kult.model.state import State
from zorome.kit.pages import NOTES, page

_INITIATIVE = Text("Initiative", "イニシアティブ")
_LABEL = Text("{name} ({advice})", "{name}（{advice}）")
_EFFECT = Text(
    "effect = {level} − roll, {bonus} on a 1; a 20 always fails", "達成値＝{level}−出目、出目1なら{bonus}。20は必ず失敗"
)
_AND = Text("; ", "。")
_SHAKEN = names.CONDITIONS["shaken"]


def _can_be_shaken(state: State, fighter: Fighter) -> bool:
    return fighter.shaken or (state.shock and not fighter.is_foe)


def _weapons(pack: KultPack, fighter: Fighter) -> list[str]:
    return [key for key in dict.fromkeys([fighter.weapon, *fighter.carried]) if key in pack.weapons]


def _skills(pack: KultPack, fighter: Fighter) -> dict[str, str]:
    """Those that can succeed, and those that the weapons need. A pack's ids may hold anything, so each gets a key."""
    needed = {DODGE, *(pack.weapons[key].skill for key in _weapons(pack, fighter))}
    return {skill: f"skill{n}" for n, skill in enumerate(pack.skills) if fighter.level(pack, skill) or skill in needed}


def numbers(state: State, figure_id: str) -> dict[str, tuple[Text, int]]:
    fighter, pack = state.actor(figure_id), state.pack
    found = {key: (Text(key, name.ja), fighter.abilities[key]) for key, name in names.ABILITIES.items()}
    found["initiative"] = Text("Initiative bonus", "イニシアティブ修正"), fighter.initiative_bonus(pack)
    found["actions"] = Text("Actions", "行動回数"), fighter.actions(pack, state.serious_wound_costs_action)
    skills = _skills(pack, fighter).items()
    return found | {key: (pack.skills[skill].name, fighter.level(pack, skill)) for skill, key in skills}


def counters(state: State, figure_id: str) -> dict[str, tuple[Text, int, int]]:
    """What changes in play, each with its value and its most. A wound's is the count at which it carries, or kills."""
    fighter = state.actor(figure_id)
    most = (*fighter.carry(state.pack), rules.FATAL_TO_KILL)
    wounds = zip(names.WOUND_PLURALS[1:], fighter.wounds, most, strict=True)
    found: dict[str, tuple[Text, int, int]] = dict(zip(names.GRADES, wounds, strict=True))
    if _can_be_shaken(state, fighter):
        found["shaken"] = _SHAKEN, -fighter.shock(state.pack), state.pack.tables.shaken_penalty
    return found


def values(state: State, figure_id: str) -> dict[str, int]:
    """What {name} stands for in chat. An ability or a skill is the number to roll under, so K33 counts."""
    fighter, pack = state.actor(figure_id), state.pack
    named = {key: (skill.name, fighter.target(pack, key)) for key, skill in pack.skills.items()}
    named |= {key: (name, fighter.target(pack, key)) for key, name in names.ABILITIES.items()}
    named |= {key: entry for key, entry in numbers(state, figure_id).items() if key in ("initiative", "actions")}
    named["weapon"] = Text("Weapon skill", "武器技能"), fighter.target(pack, pack.weapons[fighter.weapon].skill)
    named["damage"] = Text("Damage", "ダメージ"), pack.weapons[fighter.weapon].damage
    return {spelling: value for key, (name, value) in named.items() for spelling in (key, name.en, name.ja)}


def initiative(state: State, figure_id: str) -> int:
    return state.actor(figure_id).initiative_bonus(state.pack)


def _under(level: int, written: str) -> str:
    """K2, K27: however high the number, a 20 fails."""
    return f"1D{rules.SIDES}<={written if level < rules.SIDES else rules.SIDES - 1}"


def lines(state: State, figure_id: str) -> Iterator[tuple[str, Text]]:
    """Commands, with the keys of `numbers` and `counters` in braces, and their labels."""
    fighter, pack, tables = state.actor(figure_id), state.pack, state.pack.tables
    keys = {key: key for key in names.ABILITIES} | _skills(pack, fighter)

    def check(what: str, name: Text, *advice: Text, penalty: int = 0) -> tuple[str, Text]:
        level = fighter.level(pack, what) - penalty
        written, said = f"{{{keys[what]}}}{-penalty or ''}", Text.same(level)
        if _can_be_shaken(state, fighter):
            # A counter, since the piece outlives the shock.
            written += "-{shaken}"
            said = Text("{n} − {shaken}", "{n}−{shaken}").format(n=level, shaken=_SHAKEN)
        effect = _EFFECT.format(level=said, bonus=signed(tables.one_bonus))
        command = _under(level + fighter.shock(pack), written)
        return command, _LABEL.format(name=name, advice=_AND.join([effect, *advice]))

    yield f"1D{rules.SIDES}+{{initiative}}", _INITIATIVE
    for weapon in (pack.weapons[key] for key in _weapons(pack, fighter)):
        bands = COMMA.join(
            Text("{damage} from effect {effect}", "達成値{effect}以上で{damage}").format(
                effect=effect, damage=rules.damage(weapon.damage, effect, tables.modifier_starts, tables.modifiers)
            )
            for effect in tables.modifier_starts
        )
        yield check(weapon.skill, weapon.name, Text("damage {bands}", "ダメージは{bands}").format(bands=bands))
    stops = Text("stops an attack whose effect is no higher", "攻撃の達成値以上なら防ぐ")
    yield check(DODGE, names.DEFENCES["dodge"], stops)
    held = pack.weapons[fighter.weapon]
    if held.melee:
        yield check(held.skill, names.DEFENCES["parry"], stops)
        yield check(held.skill, names.DEFENCES["free_parry"], stops, penalty=tables.free_parry_penalty)
    for against, name in names.SAVES.items():
        if rules.rolls_save(save := fighter.save(pack, against)):
            yield _under(save, str(save)), Text("Armour save: {name}", "防具セーブ：{name}").format(name=name)
    for what in keys:
        if what != DODGE:
            yield check(what, pack.name_of(what))


def memo(state: State, figure_id: str, secrets: bool) -> Iterator[tuple[Text, Text]]:
    fighter, pack = state.actor(figure_id), state.pack
    yield Text("Archetype", "職業"), fighter.archetype_name(pack)
    gear = [key for key in (fighter.weapon, fighter.armour, *fighter.carried) if key]
    yield Text("Gear", "装備と所持品"), COMMA.join(pack.gear(key).name for key in gear)
    starts = zip(names.GRADES.values(), pack.tables.wound_starts, strict=True)
    wounds = (Text("{name} from {n}", "{n}以上で{name}").format(name=name, n=least) for name, least in starts)
    yield Text("Wounds by damage", "ダメージと傷"), COMMA.join(wounds)
    if not secrets:
        return
    if past := fighter.past:
        for key in past.secrets:
            yield pack.secrets[key].name, page(state, figure_id, secret_page(key)) or names.DARK_SECRETS
        yield names.ADVANTAGES, COMMA.join(pack.advantages[key].name for key in past.advantages)
        yield names.DISADVANTAGES, COMMA.join(pack.disadvantages[key].name for key in past.disadvantages)
        yield names.MENTAL_BALANCE, Text.same(names.minus(past.balance))
    yield Text("Other belongings", "その他の持ち物"), page(state, figure_id, BELONGINGS)
    yield Text("Notes", "メモ"), page(state, figure_id, NOTES)
