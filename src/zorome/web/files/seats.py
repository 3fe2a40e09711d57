"""Who may use a file route."""

from typing import Annotated

from fastapi import Depends, Request

from zorome.core.commands import require
from zorome.core.refusal import not_yours
from zorome.core.state import Figure
from zorome.web.access import AtTable, Seated


async def _anyone(request: Request, at: AtTable) -> Seated:
    request.app.state.commands.spend((at.table.id, at.seat))
    return at


Anyone = Annotated[Seated, Depends(_anyone)]


async def _gm(at: Anyone) -> Seated:
    require(at.viewer, "gm")
    return at


Gm = Annotated[Seated, Depends(_gm)]


def own_figure(at: Seated, figure_id: str) -> Figure:
    """A host answers for absent players, but may not read their secrets."""
    state, viewer = at.table.state, at.viewer
    if not (viewer.is_gm or state.owns(viewer, figure_id)):
        raise not_yours()
    return state.figure(viewer, figure_id)
