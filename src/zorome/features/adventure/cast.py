"""The cast of an adventure, as speakers."""

import re
from collections.abc import Iterator
from typing import Any

from zorome.core.faces import Expression, Face, face_for
from zorome.core.play import Play, short_id
from zorome.core.seats import Viewer
from zorome.core.speakers import NARRATION, Speaker, colour_of
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.adventure.held import held, present_scene
from zorome.features.adventure.script import CastMember, Scene
from zorome.features.talk.speaking import speak

_MADE_AT_THE_TABLE = re.compile("[0-9a-f]{12}")


def face_of(state: GameState[Any], member: CastMember) -> Face:
    return member.face or face_for(member.name.en, state.game_id)


def speaker_of(state: GameState[Any], key: str) -> Speaker:
    """The line of someone who has been deleted falls to the narration."""
    if (member := held(state).cast.get(key)) is None:
        return NARRATION
    colour = member.colour or colour_of(member.name)
    # Everyone hears a speaker's id, and an author's own, such as "murderer", could say too much.
    heard = key if _MADE_AT_THE_TABLE.fullmatch(key) else short_id(f"cast/{key}")
    return Speaker(id=heard, name=member.name, colour=colour, face=face_of(state, member), about=member.role)


def present_in(state: GameState[Any], scene: Scene) -> list[Speaker]:
    cast = held(state).cast
    return [speaker_of(state, key).showing("calm") for key in dict.fromkeys(scene.present) if key in cast]


def speakers(state: GameState[Any], viewer: Viewer) -> Iterator[Speaker]:
    """Those in the scene come first, and then those whom the GM made up."""
    if viewer.is_gm:
        here = present_scene(state).present
        for key in sorted(held(state).cast, key=lambda key: (key not in here, not _MADE_AT_THE_TABLE.fullmatch(key))):
            yield speaker_of(state, key)


def say(play: Play[Any], key: str, words: Text, expression: Expression = "calm") -> None:
    speak(play, speaker_of(play.state, key), words, expression)
