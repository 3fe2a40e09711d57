"""The guided builder. Its argument is the step, in the order of the rules (K6 to K14)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.files import parse
from zorome.core.lines import Term
from zorome.core.offers import Offer, offer
from zorome.core.packs import on_offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, COMMA, DOT, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.commands.roster import Enlist, TakeReady
from zorome.games.kult.model import names, odds, sheets
from zorome.games.kult.model.drafts import Draft
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import SIDES, Side
from zorome.games.kult.model.pack import MOST_LEVEL, KultPack
from zorome.games.kult.model.sheets import Fault
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.past import PastView, past_view
from zorome.games.kult.screens.sheet import Level, levels, stats

STEPS: dict[str, Text] = {
    "archetype": Text("Archetype", "職業"),
    "secrets": Text("Secret", "過去"),
    "traits": Text("Traits", "美点欠点"),
    "abilities": Text("Abilities", "能力値"),
    "skills": Text("Skills", "技能"),
    "finish": Text("Finish", "完成"),
}
_NAMELESS = Fault("archetype", "K6", Text("Give your character a name.", "キャラクターに名前をつけてください。"))


@dataclass(slots=True)
class Building:
    context: ViewContext[State]
    pack: KultPack
    draft: Draft
    character: Fighter
    waived: bool


@dataclass(slots=True)
class Option:
    key: str
    name: Text
    about: Text
    chosen: bool = False
    more: Text = BLANK  # an archetype's best skills, an example of a secret, or a trait's question
    particulars: Text = BLANK
    worth: Sequence[int] = ()
    points: int = 0


def _skill_names(pack: KultPack, keys: Iterable[str]) -> Text:
    return DOT.join(pack.skills[key].name for key in keys)


def _ready(b: Building) -> list[tuple[Option, Text, list[Term], Offer, Face]]:
    """A ready character's secret stays unseen until it is taken."""
    state, rows = b.context.state, []
    for key, ready in b.pack.ready.items():
        character = sheets.character_of(b.pack, sheets.ready_sheet(ready))
        best = sheets.best_skills(character, 4)
        numbers = [Term(character.abilities[ability], name) for ability, name in names.ABILITIES.items()]
        take = offer(state, b.context.viewer, TakeReady(ready=key), Text("Take", "選ぶ"))
        option = Option(key, ready.name, ready.about, more=_skill_names(b.pack, best))
        rows.append((option, b.pack.archetypes[ready.archetype].name, numbers, take, state.usual_face(ready.name)))
    return rows


def _archetypes(b: Building) -> list[Option]:
    return [
        Option(key, entry.name, entry.about, key == b.draft.archetype, _skill_names(b.pack, entry.skills[:4]))
        for key, entry in on_offer(b.pack.archetypes).items()
    ]


def _secrets(b: Building) -> list[Option]:
    own = b.pack.archetypes[b.character.archetype].secrets if b.character.archetype else []
    entries = {key: b.pack.secrets[key] for key in (*own, *(on_offer(b.pack.secrets) if b.waived else ()))}
    return [
        Option(key, entry.name, entry.about, key in b.draft.secrets, entry.example, b.draft.particulars.get(key, BLANK))
        for key, entry in entries.items()
    ]


def _traits(b: Building) -> dict[Side, list[Option]]:
    def options(side: Side) -> list[Option]:
        section, taken = getattr(b.pack, side), getattr(b.draft, side)
        entries = {
            key: section[key]
            for key in (*sheets.listed_traits(b.pack, b.character, side), *(on_offer(section) if b.waived else ()))
        }
        return [
            Option(
                key,
                each.name,
                each.about,
                key in taken,
                each.asks,
                b.draft.trait_particulars.get(key, BLANK),
                each.points,
                b.draft.points(b.pack, side, key),
            )
            for key, each in entries.items()
        ]

    return {side: options(side) for side in SIDES}


@dataclass(slots=True)
class Dial:
    """A number to raise or lower."""

    key: str
    name: Text
    about: Text
    value: int
    least: int
    most: int
    favoured: bool = False
    note: Text = BLANK
    broken: Text = BLANK


def _gains(pack: KultPack, character: Fighter, ability: str) -> Text:
    """What the next point buys."""
    tables, value = pack.tables, character.abilities[ability]
    better = character.model_copy(update={"abilities": {**character.abilities, ability: value + 1}})
    gains = [Text("checks {n:.0%}", "判定{n:.0%}").format(n=float(odds.of_success(value + 1)))]
    if (bonus := better.initiative_bonus(pack)) != character.initiative_bonus(pack):
        gains.append(Text("initiative {n}", "イニシアティブ{n}").format(n=signed(bonus)))
    if better.actions(pack) != character.actions(pack):
        gains.append(names.actions(better.actions(pack)))
    if better.carry(pack) != character.carry(pack):
        gains.append(Text("bears more wounds", "傷に強くなる"))
    now, then = (rules.ability_cost(n, tables.dear_above, tables.dear_cost) for n in (value, value + 1))
    words = Text("One more: {gains}", "あと1点で：{gains}")
    if then - now > 1:
        words = Text("Next, for {cost} points: {gains}", "次は{cost}点必要：{gains}")
    return words.format(cost=then - now, gains=COMMA.join(gains))


def _abilities(b: Building) -> list[Dial]:
    pack, character, dials = b.pack, b.character, []
    favoured = pack.archetypes[character.archetype].abilities if character.archetype else []
    over = [key for key, level in character.skills.items() if level > sheets.ceiling(pack, character, key)]
    for key, name in names.ABILITIES.items():
        value, gains = character.abilities[key], _gains(pack, character, key)
        dial = Dial(key, name, names.ABILITY_USES[key], value, 1, MOST_LEVEL, key in favoured, gains)
        if broken := [skill for skill in over if pack.skills[skill].ability == key]:
            skills = COMMA.join(
                Text("{a} {n}", "{a}{n}").format(a=pack.name_of(s), n=character.skills[s]) for s in broken
            )
            dial.broken = Text("Now over the ceiling: {skills}", "上限を超えた技能：{skills}").format(skills=skills)
        dials.append(dial)
    return dials


def _skills(b: Building) -> list[tuple[Text, list[Dial]]]:
    pack, character = b.pack, b.character
    archetype = pack.archetypes.get(character.archetype)
    typical = list(dict.fromkeys(archetype.skills)) if archetype else []

    def dial(key: str) -> Dial:
        skill, level, most = pack.skills[key], character.level(pack, key), sheets.ceiling(pack, character, key)
        note = Text("{share:.0%} · up to {most}", "成功率{share:.0%}・上限{most}")
        note = note.format(share=float(odds.of_success(level)), most=most)
        broken = Text("Over the ceiling", "上限を超えています") if level > most else BLANK
        return Dial(key, skill.name, skill.about, level, pack.free_level(key), most, key in typical, note, broken)

    groups = (
        [(Text("Typical of the {name}", "{name}らしい技能").format(name=archetype.name), typical)] if archetype else []
    )
    others = {key: each for key, each in on_offer(pack.skills).items() if key not in typical}
    for ability, name in names.ABILITIES.items():
        title = Text("{name} skills", "{name}の技能").format(name=name)
        groups.append((title, [key for key, each in others.items() if each.ability == ability]))
    return [(title, [dial(key) for key in keys]) for title, keys in groups if keys]


@dataclass(slots=True)
class Finish:
    role: Text
    abilities: Sequence[Level]
    skills: Sequence[Level]
    gear: Text
    past: PastView
    enlist: Offer | None


def _finish(b: Building) -> Finish:
    state, viewer, pack, character = b.context.state, b.context.viewer, b.pack, b.character
    enlist = None
    if character.name and character.archetype:
        sheet = b.draft.sheet(pack, b.waived)
        sheet.waive_lists = viewer.is_gm and any(fault.rule in ("K6", "K7") for fault in sheets.faults(pack, character))
        enlist = offer(state, viewer, Enlist(sheet=sheet), Text("Join the story", "物語に加わる"))
    return Finish(
        character.archetype_name(pack),
        levels(pack, character, names.ABILITIES),
        levels(pack, character, sheets.best_skills(character)),
        COMMA.join(pack.gear(key).name for key in (character.weapon, character.armour, *character.carried) if key),
        past_view(state, viewer, character),
        enlist,
    )


_PAGES: dict[str, Callable[[Building], object]] = {
    "": _ready,
    "archetype": _archetypes,
    "secrets": _secrets,
    "traits": _traits,
    "abilities": _abilities,
    "skills": _skills,
    "finish": _finish,
}


@dataclass(slots=True)
class Builder:
    step: str
    steps: Sequence[tuple[str, Text]]
    begun: bool
    name: Text
    balance: str
    ability_points: int
    ability_points_left: int
    skill_points: int
    skill_points_left: int
    stats: Sequence[Term]
    faults: Sequence[Fault]
    page: object


def builder(context: ViewContext[State]) -> Builder:
    state, pack, draft = context.state, context.state.pack, parse(Draft, context.draft)
    waived = state.waive_lists or context.viewer.is_gm
    character = draft.character(pack, waived)
    step = context.arg if context.arg in STEPS else ""
    faults = list(sheets.faults(pack, character.model_copy(update={"waive_lists": waived})))
    return Builder(
        step,
        list(STEPS.items()),
        bool(character.archetype),
        character.name,
        names.balance_words(sheets.past_of(character).balance),
        pack.tables.ability_points,
        sheets.ability_points_left(pack, character.abilities.values()),
        sheets.skill_budget(pack, character),
        sheets.skill_points_left(pack, character),
        stats(state, context.viewer, character),
        faults if character.name else [_NAMELESS, *faults],
        _PAGES[step](Building(context, pack, draft, character, waived)),
    )
