"""The GM's forms: harm, any number, a character's past, and the tables that the rules read."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.packs import Entry, Origin
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult.commands.wounds import Wound
from zorome.games.kult.model import bands, names, sheets
from zorome.games.kult.model.state import State
from zorome.games.kult.screens.past import PastView, past_view
from zorome.games.kult.screens.sheet import Level, levels
from zorome.games.kult.screens.tokens import Token, Track, token, tracks
from zorome.kit.roster import BringBack, can_bring_back


@dataclass(slots=True)
class HarmForm:
    who: Token
    tracks: Sequence[Track]
    wounds: Sequence[Offer]
    saves: Sequence[Level]


def harm(context: ViewContext[State]) -> HarmForm:
    state, viewer = context.state, context.viewer
    fighter = state.actor(context.arg, viewer)
    wounds = (Wound.model_validate({"who": fighter.id, "grade": grade}) for grade in names.GRADES)
    return HarmForm(
        token(state, viewer, fighter),
        tracks(state, fighter),
        [offer(state, viewer, wound, names.GRADES[wound.grade]) for wound in wounds],
        [Level(key, name, fighter.save(state.pack, key)) for key, name in names.SAVES.items()],
    )


@dataclass(slots=True)
class AdjustForm:
    who: Token
    wounds: Sequence[Level]
    switches: Sequence[tuple[str, Text, bool]]
    abilities: Sequence[Level]
    skills: Sequence[Level]
    tactic: str
    tactics: Sequence[tuple[str, Text]]


def adjust(context: ViewContext[State]) -> AdjustForm:
    state, pack = context.state, context.state.pack
    fighter = state.actor(context.arg, context.viewer)
    switches = {
        **names.CONDITIONS,
        "human": Text("Human: at most two actions in a phase", "人間（1フェイズ2行動まで）"),
    }
    return AdjustForm(
        token(state, context.viewer, fighter),
        [Level(key, name, getattr(fighter.wounds, key)) for key, name in names.GRADES.items()],
        [(key, name, getattr(fighter, key)) for key, name in switches.items()],
        levels(pack, fighter, names.ABILITIES),
        levels(pack, fighter, dict.fromkeys((*sheets.best_skills(fighter), *pack.skills))),
        fighter.tactic,
        list(names.TACTICS.items()),
    )


@dataclass(slots=True)
class PastForm:
    who: Token
    past: PastView
    secrets: Sequence[tuple[str, Text]]
    advantages: Sequence[tuple[str, Text]]
    disadvantages: Sequence[tuple[str, Text]]


def past(context: ViewContext[State]) -> PastForm:
    state, pack = context.state, context.state.pack
    fighter, priced = state.actor(context.arg, context.viewer), Text("{name} ({points})", "{name}（{points}）")
    advantages, disadvantages = (
        [(key, priced.format(name=each.name, points="/".join(map(str, each.points)))) for key, each in side.items()]
        for side in (pack.advantages, pack.disadvantages)
    )
    secrets = list(pack.lists["secrets"].items())
    return PastForm(
        token(state, context.viewer, fighter),
        past_view(state, context.viewer, fighter),
        secrets,
        advantages,
        disadvantages,
    )


def removed(context: ViewContext[State]) -> list[tuple[Token, Offer]]:
    state, viewer, label = context.state, context.viewer, Text("Bring back", "戻す")
    return [
        (token(state, viewer, one), offer(state, viewer, BringBack(who=one.id), label))
        for one in can_bring_back(state, viewer)
    ]


@dataclass(slots=True)
class Chart:
    """A single number, as one row with no range, or a banded table."""

    name: Text
    about: Text
    origin: Origin | None
    rows: Sequence[tuple[Text, Text]]


@dataclass(slots=True)
class Charts:
    is_gm: bool
    tables: Sequence[Chart]
    numbers: Sequence[Chart]


def _span(row: bands.Row) -> Text:
    if row.most == bands.OR_MORE:
        return Text("{n} or more", "{n}以上").format(n=row.least)
    return (
        Text.same(row.least) if row.least == row.most else Text("{a}–{b}", "{a}～{b}").format(a=row.least, b=row.most)
    )


def numbers(context: ViewContext[State]) -> Charts:
    pack, same = context.state.pack, Text.same

    def chart(entry: Entry, rows: Sequence[tuple[Text, Text]]) -> Chart:
        return Chart(entry.name, entry.about, entry.origin if context.viewer.is_gm else None, rows)

    actions, modifiers = pack.scales["actions"], pack.scales["damage_modifier"]
    wounds, carries = pack.wounds["by_damage"], pack.carries["by_constitution"]
    tables = [
        chart(modifiers, [(_span(row), same(signed(row.value))) for row in modifiers.rows]),
        chart(wounds, [(_span(row), names.GRADES[row.wound]) for row in wounds.rows]),
        chart(carries, [(_span(row), same(f"{row.scratches} / {row.light} / {row.serious}")) for row in carries.rows]),
        chart(actions, [(_span(row), same(row.value)) for row in actions.rows]),
        *(chart(grades, [(_span(row), row.name) for row in grades.rows]) for grades in pack.grades.values()),
    ]
    return Charts(
        context.viewer.is_gm, tables, [chart(one, [(BLANK, same(one.value))]) for one in pack.numbers.values()]
    )
