"""The left column: the party between fights, and the numbers that a seat looks up most."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, COMMA, DOT, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.parts import Stat, fighting_numbers
from zorome.games.fantasy.screens.pool import share_out
from zorome.games.fantasy.screens.tokens import Token, token
from zorome.kit.roster import BringBack, can_bring_back


@dataclass(slots=True)
class Member:
    token: Token
    level: int
    player: str
    news: Text


@dataclass(slots=True)
class Glance:
    id: str
    name: Text
    conditions: Text
    stats: Sequence[Stat]
    purse: Text


@dataclass(slots=True)
class Side:
    is_gm: bool
    party: Sequence[Member]
    waiting: Sequence[Token]  # hidden foes, before their fight
    glances: Sequence[Glance]
    removed: Sequence[Offer]
    can_end: bool
    pooled: Text  # what the party owns together
    share_out: Offer | None


def _news(state: State, adventurer: Fighter) -> Text:
    if adventurer.wound == rules.FATAL:
        return describe.hours_left(adventurer)
    if state.owners.get(adventurer.id) in state.absent:
        return Text("Absent: plays itself", "欠席中（自動で行動）")
    return Text("Can gain a level", "レベルアップできます") if adventurer.can_level_up else BLANK


def _member(context: ViewContext[State], adventurer: Fighter) -> Member:
    player = context.people.get(context.state.owners.get(adventurer.id, ""))
    piece = token(context.state, context.viewer, adventurer)
    return Member(piece, adventurer.level, player.name if player else "", _news(context.state, adventurer))


def _glance(state: State, one: Fighter) -> Glance:
    conditions = DOT.join(describe.conditions(one))
    return Glance(one.id, one.label, conditions, fighting_numbers(state.pack, one), names.money(one.copper))


def side(context: ViewContext[State]) -> Side:
    state, viewer, fighting = context.state, context.viewer, context.state.fight is not None
    between = viewer.is_gm and not fighting
    at_hand = [one for one in state.characters if between or (state.owns(viewer, one.id) and not viewer.is_gm)]
    removed = [offer(state, viewer, BringBack(who=one.id), one.label) for one in can_bring_back(state, viewer)]
    return Side(
        viewer.is_gm,
        [] if fighting else [_member(context, adventurer) for adventurer in state.characters],
        [token(state, viewer, foe) for foe in state.foes] if between else [],
        [_glance(state, one) for one in at_hand if not state.is_down(one)],
        [one for one in removed if not one.refusal],
        can_end=viewer.is_gm and fighting,
        pooled=BLANK if fighting else COMMA.join(state.pool.listed(state.pack)),
        share_out=share_out(state, viewer),
    )
