"""A figure's sheet, with the tools around it that are the same in every game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from zorome.core.commands import require
from zorome.core.faces import Face
from zorome.core.offers import Offer
from zorome.core.seats import Person
from zorome.core.state import Figure, Modifier
from zorome.core.text import Text
from zorome.features.companions.offers import on_sheet
from zorome.features.sheets.profiles import profile_of
from zorome.table.hand_over import may_hand_over
from zorome.web.view_context import SharedPanel, TableContext


@dataclass(slots=True)
class FigureTools:
    figure: Figure
    is_gm: bool
    owned: bool  # by the reader, or the reader is the GM
    owner: str
    heirs: Sequence[Person]  # those to whom the reader can hand it
    face: Face
    profile: Text
    revealed: bool | None  # None: it is no foe of the reader's
    automatic: bool | None  # None: not the reader's to decide
    as_companion: Sequence[Offer]


@dataclass(slots=True)
class SheetPage:
    game: str
    others: Sequence[Figure]
    sheet: object | None
    tools: FigureTools | None
    can_build: bool
    stays_behind: bool = False  # the reader is absent, and their character is out of the party


def _tools(context: TableContext, figure: Figure) -> FigureTools:
    state, viewer = context.state, context.viewer
    owned = viewer.is_gm or state.owns(viewer, figure.id)
    can_hand = not figure.is_foe and may_hand_over(state, viewer, figure.id)
    heirs = [person for person in context.people.values() if can_hand and person.role != "spectator"]
    decides = state.controls(viewer, figure.id) and context.table.game.tactic is not None
    automatic = figure.id in state.automatic if decides else None
    owner = state.owners.get(figure.id, "")
    revealed = figure.id in state.revealed if viewer.is_gm and figure.is_foe else None
    return FigureTools(
        figure,
        viewer.is_gm,
        owned,
        owner,
        heirs,
        state.face_of(figure).showing(),
        profile_of(state, figure.id),
        revealed,
        automatic,
        on_sheet(context, figure),
    )


def sheet(context: TableContext) -> SheetPage:
    """With no figure named, the reader's own character."""
    state, viewer, game = context.state, context.viewer, context.table.game
    characters = [figure for figure in state.figures() if not figure.is_foe]
    own = sorted(state.characters_of(viewer.seat), key=lambda figure: figure.dead)
    chosen = state.figure(viewer, context.arg) if context.arg else next(iter(own or characters * viewer.is_gm), None)
    can_build = viewer.role != "spectator"
    if chosen is None:
        stays_behind = viewer.seat in state.absent and bool(state.absent[viewer.seat].behind)
        return SheetPage(game.id, characters, None, None, can_build, stays_behind)
    panel = game.panels["sheet"]
    require(viewer, panel.reader)
    return SheetPage(
        game.id, characters, panel.view(replace(context, arg=chosen.id)), _tools(context, chosen), can_build
    )


@dataclass(slots=True)
class ModifierForm:
    figure: Figure
    now: Modifier | None


def modifier(context: TableContext) -> ModifierForm:
    return ModifierForm(context.state.figure(context.viewer, context.arg), context.state.modifiers.get(context.arg))


PANELS = {"sheet": SharedPanel(sheet), "modifier": SharedPanel(modifier, "gm")}
