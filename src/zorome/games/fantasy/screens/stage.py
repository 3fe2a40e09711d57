"""The middle of the screen: the rows as a board, or between fights the party."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.state import ALL_FOES
from zorome.core.text import BLANK, DOT, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import ready
from zorome.games.fantasy.screens.tokens import Token, token
from zorome.kit.foes import RevealFoes, ShowFoes

MOST_UP_NEXT = 3


@dataclass(slots=True)
class Rank:
    row: Text
    tokens: Sequence[Token]


@dataclass(slots=True)
class Army:
    """One side's rows, from the top of the screen down, and those who are out of the fight."""

    ranks: Sequence[Rank]
    out: Sequence[Token]


@dataclass(slots=True)
class Board:
    foes: Army
    party: Army
    up_next: Sequence[Text]


@dataclass(slots=True)
class Member:
    token: Token
    level: int
    player: str
    specialties: Text
    news: Text


@dataclass(slots=True)
class FoeTools:
    offers: Sequence[Offer]
    automatic: bool
    lurking: bool


@dataclass(slots=True)
class Stage:
    board: Board | None
    party: Sequence[Member]
    ready: ready.Gallery | None  # for a player who has yet to choose
    foe_tools: FoeTools | None
    needs_players: bool


def _army(state: State, viewer: Viewer, fighters: list[Fighter], actor: Fighter | None) -> Army:
    ranks: list[list[Token]] = [[] for _ in names.ROW_NAMES]
    out: list[Token] = []
    for one in fighters:
        piece = token(state, viewer, one, one is actor)
        (out if piece.out else ranks[one.row]).append(piece)
    return Army([Rank(*row) for row in zip(names.ROW_NAMES, ranks, strict=True)], out)


def _up_next(state: State, actor: Fighter | None) -> list[Text]:
    fight = state.running
    if fight is None:
        return []
    return [one.label for one in state.in_order() if one.id not in fight.acted and one is not actor][:MOST_UP_NEXT]


def _board(state: State, viewer: Viewer) -> Board:
    engaged, actor = state.engaged(), state.acting()
    lurking = [foe for foe in state.foes if foe.hidden and viewer.is_gm]
    foes = _army(state, viewer, [one for one in engaged if one.is_foe] + lurking, actor)
    foes.ranks = foes.ranks[::-1]
    party = [one for one in engaged if not one.is_foe] if state.fight else state.able()
    return Board(foes, _army(state, viewer, party, actor), _up_next(state, actor))


def _news(adventurer: Fighter) -> Text:
    if adventurer.wound == rules.FATAL:
        return describe.hours_left(adventurer)
    return Text("Can gain a level", "レベルアップできます") if adventurer.can_level_up else BLANK


def _member(context: ViewContext[State], adventurer: Fighter) -> Member:
    player = context.people.get(context.state.owners.get(adventurer.id, ""))
    specialties = DOT.join(names.SPECIALTIES[key] for key in adventurer.specialties)
    piece = token(context.state, context.viewer, adventurer)
    return Member(piece, adventurer.level, player.name if player else "", specialties, _news(adventurer))


def _foe_offers(state: State, viewer: Viewer) -> Iterator[Offer]:
    yield offer(state, viewer, ShowFoes(), Text("Show the hidden", "潜伏中の敵を出す"))
    yield offer(state, viewer, RevealFoes(), Text("Reveal their numbers", "敵のデータを公開"))


def stage(context: ViewContext[State]) -> Stage:
    state, viewer = context.state, context.viewer
    has_played = any(state.owns(viewer, one.id) for one in state.characters)
    gallery = None if has_played or viewer.role in ("gm", "spectator") else ready.gallery(context)
    if state.fight is None and not (viewer.is_gm and state.foes):
        party = [_member(context, adventurer) for adventurer in state.characters]
        return Stage(None, party, gallery, None, needs_players=viewer.is_gm and not party)
    tools = None
    if viewer.is_gm:
        offers = [one for one in _foe_offers(state, viewer) if not one.refusal]
        tools = FoeTools(offers, ALL_FOES in state.automatic, lurking=any(foe.hidden for foe in state.foes))
    return Stage(context.common(_board), (), gallery, tools, needs_players=False)
