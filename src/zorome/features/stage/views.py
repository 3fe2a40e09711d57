"""The scene on everyone's screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text
from zorome.features.handouts.state import Given, readable
from zorome.features.stage.state import Scene, present_scene


@dataclass(slots=True)
class SceneView:
    title: Text
    words: Text
    picture: str
    gm_note: Text
    editable: bool
    handouts: Sequence[tuple[str, str]]  # the id and title of each that this seat has been given
    scripted: bool  # an adventure is setting the scenes


def scene(context: ViewContext[Any]) -> SceneView:
    state, viewer = context.state, context.viewer
    now, given = present_scene(state), state.parts[Given].to
    mine = [(key, handout.title) for key, handout in readable(state, viewer).items() if key in given]
    note = now.gm_note if viewer.is_gm else BLANK
    return SceneView(now.title, now.words, now.picture, note, viewer.is_gm, mine, state.scripted)


def edit_scene(context: ViewContext[Any]) -> Scene:
    return present_scene(context.state)
