"""Whose face a seat may change, and whose uploaded pictures it may fetch."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from zorome.core.commands import require
from zorome.core.faces import Face
from zorome.core.figure_faces import FACES, named
from zorome.core.refusal import not_yours
from zorome.core.seats import Viewer
from zorome.core.state import Figure, GameState, nobody
from zorome.core.text import Text

State = GameState[Any]
IN_PACK = "foes/"  # before the id of one of the pack's foes, in place of a figure's


class Wearer(NamedTuple):
    key: str  # in FACES
    name: Text
    face: Face
    figure: Figure | None  # None: every foe of this name


def wearer(state: State, viewer: Viewer, who: str) -> Wearer:
    if who.startswith(IN_PACK):
        require(viewer, "gm")
        if (name := state.pack.lists.get("foes", {}).get(who.removeprefix(IN_PACK))) is None:
            raise nobody()
        return Wearer(named(name), name, state.usual_face(name, is_foe=True), None)
    if not (viewer.is_gm or state.owns(viewer, who)):
        raise not_yours()
    figure = state.figure(viewer, who)
    return Wearer(who, figure.name, state.face_of(figure), figure)


def pictures(state: State, viewer: Viewer) -> Iterator[str]:
    """Others get a figure's usual picture. The rest reach them with the lines that are said in them."""
    if viewer.is_gm:
        for face in state.writing[FACES].values():
            yield from face.pictures.ids()
        return
    for figure in state.figures():
        if state.owns(viewer, figure.id):
            yield from state.face_of(figure).pictures.ids()
        elif not figure.hidden:
            yield state.face_of(figure).picture()
