"""The drawer of files."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.seats import Role
from zorome.core.text import Text
from zorome.web.view_context import SharedPanel, TableContext


@dataclass(slots=True)
class Files:
    role: Role
    characters: Sequence[tuple[str, Text]]  # those whose sheets this seat may take


def files(context: TableContext) -> Files:
    state, viewer = context.state, context.viewer
    own = [one for one in state.figures() if not one.is_foe] if viewer.is_gm else state.characters_of(viewer.seat)
    return Files(viewer.role, [(figure.id, figure.name) for figure in own])


PANELS = {"files": SharedPanel(files)}
