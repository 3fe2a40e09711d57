"""The stage in a fight: both sides' rows, and the GM's hand on the foes. Before play, how to begin."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.state import ALL_FOES
from zorome.core.text import Text
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import ready
from zorome.games.fantasy.screens.order import Place, place_of
from zorome.kit.foes import RevealFoes, ShowFoes

MOST_UP_NEXT = 3


@dataclass(slots=True)
class Rank:
    row: Text
    places: Sequence[Place]


@dataclass(slots=True)
class Army:
    """One side's rows, from the top of the screen down, and those who are out of the fight."""

    ranks: Sequence[Rank]
    out: Sequence[Place]


@dataclass(slots=True)
class Board:
    foes: Army
    party: Army
    running: bool
    up_next: Sequence[Text]


@dataclass(slots=True)
class FoeTools:
    offers: Sequence[Offer]
    automatic: bool
    lurking: bool


@dataclass(slots=True)
class Stage:
    board: Board | None
    ready: ready.Gallery | None  # for a player who has yet to choose
    foe_tools: FoeTools | None
    needs_players: bool


def _army(state: State, viewer: Viewer, fighters: list[Fighter], actor: Fighter | None) -> Army:
    ranks: list[list[Place]] = [[] for _ in names.ROW_NAMES]
    out: list[Place] = []
    for one in fighters:
        place = place_of(state, viewer, one, one is actor)
        (out if place.token.out else ranks[one.row]).append(place)
    return Army([Rank(*row) for row in zip(names.ROW_NAMES, ranks, strict=True)], out)


def _up_next(state: State, actor: Fighter | None) -> list[Text]:
    fight = state.running
    if fight is None:
        return []
    waiting = [one for one in state.in_order() if one.id not in fight.acted and one is not actor]
    return [one.label for one in waiting[:MOST_UP_NEXT]]


def _board(state: State, viewer: Viewer) -> Board:
    engaged, actor = state.engaged(), state.acting()
    lurking = [foe for foe in state.foes if foe.hidden] if viewer.is_gm else []
    foes = _army(state, viewer, [one for one in engaged if one.is_foe] + lurking, actor)
    foes.ranks = foes.ranks[::-1]
    party = _army(state, viewer, [one for one in engaged if not one.is_foe], actor)
    return Board(foes, party, state.running is not None, _up_next(state, actor))


def _foe_offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    yield offer(state, viewer, ShowFoes(), Text("Show the hidden", "潜伏中の敵を出す"))
    yield offer(state, viewer, RevealFoes(), Text("Reveal their numbers", "敵のデータを公開"))


def _foe_tools(state: State, viewer: Viewer) -> FoeTools:
    offers = [one for one in _foe_offers(state, viewer) if not one.refusal]
    return FoeTools(offers, ALL_FOES in state.automatic, any(foe.hidden for foe in state.foes))


def stage(context: ViewContext[State]) -> Stage:
    state, viewer = context.state, context.viewer
    has_played = any(state.owns(viewer, one.id) for one in (*state.characters, *state.stayed_behind()))
    gallery = None if has_played or viewer.role in ("gm", "spectator") else ready.gallery(context)
    if state.fight is None:
        return Stage(None, gallery, None, needs_players=viewer.is_gm and not state.characters)
    return Stage(context.common(_board), gallery, _foe_tools(state, viewer) if viewer.is_gm else None, False)
