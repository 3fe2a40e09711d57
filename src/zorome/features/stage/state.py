"""A scene's words are writing. Which scene the party is in is play."""

from typing import Any, ClassVar

from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection


class Scene(Model):
    title: Text = BLANK
    words: Text = BLANK
    gm_note: Text = BLANK
    picture: str = ""


SCENES = Collection("scenes", Scene)


class Stage(Part):
    key: ClassVar[str] = "stage"
    scene: str = "first"


def present_scene(state: GameState[Any]) -> Scene:
    return state.writing[SCENES].get(state.parts[Stage].scene, Scene())


def pictures(state: GameState[Any], viewer: Viewer) -> list[str]:
    return [present_scene(state).picture]
