"""The face maker, for a character or a foe."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from zorome.core.figure_faces import FACES
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text
from zorome.features.faces.maker import Maker, maker
from zorome.features.faces.wearers import wearer


@dataclass(slots=True)
class FacePage:
    who: str
    name: Text
    maker: Maker
    for_all: bool  # it is the face of every foe of this name
    chosen: bool  # so that there is a usual one to go back to
    namesakes: Text  # the foes with which it can be shared


def face(context: ViewContext[Any]) -> FacePage:
    state, who = context.state, context.arg
    one = wearer(state, context.viewer, who)
    chosen, is_foe = one.key in state.writing[FACES], one.figure is None or one.figure.is_foe
    command, upload = {"type": "change_face", "who": who}, f"uploads/face?{urlencode({'who': who})}"
    namesakes = state.plain_name(one.figure) if one.figure and is_foe and chosen else BLANK
    made = maker(one.face, command, upload, state.game_id, emblems_first=is_foe)
    return FacePage(who, one.name, made, one.figure is None, chosen, namesakes)
