"""The GM's forms: harm, any number, a character's past, and the tables that the rules read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import Text
from zorome.games.kult.commands.wounds import Wound
from zorome.games.kult.model import names, sheets
from zorome.games.kult.model.pack import Trait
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
    experience: int | None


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
        None if fighter.is_foe else fighter.experience,
    )


Addition = tuple[dict[str, str | int], Text]  # the fields of `set_past` that add it, and its name


@dataclass(slots=True)
class PastForm:
    who: Token
    past: PastView
    secrets: Sequence[Addition]
    advantages: Sequence[Addition]
    disadvantages: Sequence[Addition]


def past(context: ViewContext[State]) -> PastForm:
    state, pack = context.state, context.state.pack
    fighter, priced = state.actor(context.arg, context.viewer), Text("{name} ({points})", "{name}（{points}）")

    def each_level(traits: Mapping[str, Trait]) -> list[Addition]:
        return [
            ({"key": key, "points": points}, priced.format(name=trait.name, points=points))
            for key, trait in traits.items()
            for points in trait.points
        ]

    return PastForm(
        token(state, context.viewer, fighter),
        past_view(state, context.viewer, fighter),
        [({"key": key}, name) for key, name in pack.lists["secrets"].items()],
        each_level(pack.advantages),
        each_level(pack.disadvantages),
    )


def removed(context: ViewContext[State]) -> list[tuple[Token, Offer]]:
    state, viewer, label = context.state, context.viewer, Text("Bring back", "戻す")
    return [
        (token(state, viewer, one), offer(state, viewer, BringBack(who=one.id), label))
        for one in can_bring_back(state, viewer)
    ]
