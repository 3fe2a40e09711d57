"""The left column: the order of a turn, and the numbers that a seat looks up most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import Look
from zorome.core.seats import Viewer
from zorome.core.text import DOT, Text
from zorome.games.fantasy import describe, names
from zorome.games.fantasy.commands.roster import BringBack
from zorome.games.fantasy.commands.turns import GiveTurn, Reorder, SkipTurn
from zorome.games.fantasy.fighters import Fighter
from zorome.games.fantasy.state import Fight, State
from zorome.games.fantasy.views.parts import Stat, fighting_numbers, sees_numbers


@dataclass(slots=True)
class Place:
    id: str
    name: Text
    initiative: int | None  # an unrevealed foe's would tell its DEX
    acting: bool
    acted: bool
    mine: bool
    offers: Sequence[Offer]


@dataclass(slots=True)
class Glance:
    id: str
    name: Text
    conditions: Text
    stats: Sequence[Stat]
    purse: Text


@dataclass(slots=True)
class Side:
    turn: int
    order: Sequence[Place]
    glances: Sequence[Glance]
    removed: Sequence[Offer]
    can_end: bool


def turn_offers(state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Offer]:
    """The GM's hand on the order."""
    who = fighter.id
    yield offer(state, viewer, GiveTurn(who=who), Text("Act now", "いま行動"))
    yield offer(state, viewer, SkipTurn(who=who), Text("Skip", "とばす"))
    yield offer(state, viewer, Reorder(who=who), Text("↑ Earlier", "↑ 前へ"))
    yield offer(state, viewer, Reorder(who=who, earlier=False), Text("↓ Later", "↓ 後へ"))


def _order(state: State, viewer: Viewer, fight: Fight) -> Iterator[Place]:
    actor = state.actor()
    for key in fight.order:
        if (one := state.find(key)) and state.stands(one):
            yield Place(
                key,
                one.label,
                fight.initiative.get(key) if sees_numbers(state, viewer, one) else None,
                acting=one is actor,
                acted=key in fight.acted,
                mine=state.owns(viewer, key) and not viewer.is_gm,
                offers=list(turn_offers(state, viewer, one)) if viewer.is_gm else (),
            )


def _glance(state: State, one: Fighter) -> Glance:
    conditions = DOT.join(describe.conditions(one))
    return Glance(one.id, one.label, conditions, fighting_numbers(state.pack, one), names.money(one.copper))


def side(look: Look[State]) -> Side:
    state, viewer, fight = look.state, look.viewer, look.state.running
    at_hand = [one for one in state.living() if state.owns(viewer, one.id) and not viewer.is_gm]
    if viewer.is_gm and not fight:
        at_hand = state.living()
    removed = [offer(state, viewer, BringBack(who=one.id), one.label) for one in reversed(state.removed)]
    return Side(
        fight.turn if fight else 0,
        list(_order(state, viewer, fight)) if fight else (),
        [_glance(state, one) for one in at_hand],
        [one for one in removed if not one.refusal],
        can_end=viewer.is_gm and state.fight is not None,
    )
