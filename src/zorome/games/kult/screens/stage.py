"""The stage in a fight: the phase grid, and the GM's hand on the fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.seats import Viewer
from zorome.core.state import ALL_FOES
from zorome.core.text import Text, signed
from zorome.games.kult import rules
from zorome.games.kult.commands.checks import AskCheck
from zorome.games.kult.commands.fights import EndFight
from zorome.games.kult.commands.turns import GiveTurn, Reorder, RollInitiative
from zorome.games.kult.model import names
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.state import Fight, State, Turn
from zorome.games.kult.screens.choices import Choices
from zorome.games.kult.screens.tokens import Token, token
from zorome.kit.commands import fight_of
from zorome.kit.foes import ShowFoes
from zorome.kit.prompts import fight_called_off


@dataclass(slots=True)
class Cell:
    """One fighter's actions in one phase."""

    acted: int = 0
    lost: int = 0  # to a defence, or to falling
    left: int = 0
    unknown: bool = False
    now: bool = False


@dataclass(slots=True)
class Row:
    who: Token
    initiative: int | None
    cells: Sequence[Cell]
    acting: bool
    attacked: bool


@dataclass(slots=True)
class Grid:
    phase: int
    rows: Sequence[Row]


def _row(state: State, viewer: Viewer, fight: Fight, turn: Turn | None, fighter: Fighter) -> Row:
    place = fight.place(fighter.id)
    known = not fighter.is_foe or state.knows(viewer, fighter.id)
    acting = turn is not None and turn.who == fighter.id
    cells = [Cell() for _ in range(rules.PHASES)]
    for phase, cell in enumerate(cells if place else ()):
        assert place is not None
        cell.acted = place.acted[phase]
        cell.now = acting and turn is not None and turn.phase == phase and not fight.blows
        if known:
            cell.left, cell.lost = place.left[phase], max(0, place.plan[phase] - place.left[phase] - cell.acted)
        else:
            cell.unknown = state.stands(fighter) and not fight.has_passed(fighter.id, phase)
    initiative = place.initiative if place and known else None
    attacked = any(blow.target == fighter.id for blow in fight.blows)
    return Row(token(state, viewer, fighter), initiative, cells, acting, attacked)


def _in_order(state: State, viewer: Viewer) -> list[Fighter]:
    """Those with a place in this round, then the rest."""
    placed = {place.who: state.actor(place.who) for place in fight_of(state).order}
    rest = [fighter for fighter in state.actors.values() if fighter.id not in placed]
    return [fighter for fighter in (*placed.values(), *rest) if viewer.is_gm or not state.unseen(fighter)]


def _grid(state: State, viewer: Viewer) -> Grid:
    fight = fight_of(state)
    turn = fight.turn()
    return Grid(turn.phase if turn else -1, [_row(state, viewer, fight, turn, one) for one in _in_order(state, viewer)])


def _placings(state: State, viewer: Viewer, fight: Fight) -> list[tuple[Text, list[Offer]]]:
    with_extras = (state.actor(place.who) for place in fight.order if any(map(place.has_extra, range(rules.PHASES))))
    steered = [one for one in with_extras if state.owns(viewer, one.id) or (viewer.is_gm and one.is_foe)]
    return [(one.label, moves) for one in steered if (moves := Choices(state, viewer, one).placings())]


@dataclass(slots=True)
class Helm:
    """The GM's means of running the foes."""

    cues: Sequence[Offer]
    automatic: bool


def terror_of(state: State) -> list[tuple[Text, int]]:
    """K29: the things in play that are terrible to see, the worst first, each with its modifier."""
    entries = (state.pack.foes[foe.source] for foe in state.foes if foe.source in state.pack.foes and not foe.down)
    return sorted({entry.name: -entry.terror for entry in entries if entry.terror}.items(), key=lambda each: each[1])


def _helm(state: State, viewer: Viewer) -> Helm:
    cues = []
    if state.fight:
        show = Text("Show {who}", "{who}を登場させる")
        hidden = (foe for foe in state.foes if foe.hidden)
        cues = [offer(state, viewer, ShowFoes(who=[foe.id]), show.format(who=foe.label)) for foe in hidden]
    if state.characters and (terrors := terror_of(state)):
        modifier = terrors[0][1]
        label = Text("Terror check for all, at {n}", "全員に恐怖判定（{n}）").format(n=signed(modifier))
        cues.append(offer(state, viewer, AskCheck(terror=True, modifier=modifier), label))
    return Helm(cues, ALL_FOES in state.automatic)


@dataclass(slots=True)
class Stage:
    grid: Grid | None
    placings: Sequence[tuple[Text, Sequence[Offer]]]  # whose extra actions the reader can move, and how
    helm: Helm | None
    is_gm: bool
    deserted: bool  # nobody has a character yet


def stage(context: ViewContext[State]) -> Stage:
    state, viewer, fight = context.state, context.viewer, context.state.fight
    return Stage(
        context.common(_grid) if fight else None,
        _placings(state, viewer, fight) if fight else (),
        _helm(state, viewer) if viewer.is_gm and (fight or state.foes) else None,
        viewer.is_gm,
        not (fight or state.characters),
    )


@dataclass(slots=True)
class Mover:
    who: Token
    earlier: Offer
    later: Offer
    give: Offer
    placings: Sequence[Offer]


@dataclass(slots=True)
class Order:
    movers: Sequence[Mover]
    skip: Offer | None
    anew: Offer


def order(context: ViewContext[State]) -> Order:
    state, viewer, fight = context.state, context.viewer, fight_of(context.state)
    movers = [
        Mover(
            token(state, viewer, one),
            offer(state, viewer, Reorder(who=one.id), Text("Earlier", "先にする")),
            offer(state, viewer, Reorder(who=one.id, earlier=False), Text("Later", "後にする")),
            offer(state, viewer, GiveTurn(who=one.id), Text("Act now", "いま行動")),
            Choices(state, viewer, one).placings(),
        )
        for one in _in_order(state, viewer)
        if not one.dead
    ]
    skip = None
    if (turn := fight.turn()) and not fight.blows:
        skip = Choices(state, viewer, state.actor(turn.who)).wait()
        skip.label = Text("Skip {who}’s action", "{who}の行動をとばす").format(who=state.actor(turn.who).label)
    return Order(movers, skip, offer(state, viewer, RollInitiative(), Text("Begin a new round", "次のラウンドへ進む")))


def ending(context: ViewContext[State]) -> list[Offer]:
    state, viewer = context.state, context.viewer
    fight_of(state)
    offers = [offer(state, viewer, EndFight(result=result), words) for result, words in names.RESULTS.items()]
    return [*offers, fight_called_off(state, viewer, EndFight)]
