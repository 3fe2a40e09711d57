"""Keeping tracks, giving scenes and fights their sound, and changing what plays now."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from zorome.core.commands import Command, WritingCommand
from zorome.core.files import OneOf
from zorome.core.model import Id, Model, Name
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.adventure.held import HeldScene
from zorome.features.adventure.script import AMBIENCES, Sound
from zorome.features.adventure.story import State
from zorome.features.sound.state import (
    EVERY_FIGHT,
    FIGHT_SOUNDS,
    TRACKS,
    Changed,
    Swap,
    Track,
    fight_now,
    place_now,
    prepared,
)
from zorome.features.stage.scene_writing import InAdventure, OnAScene

NO_SUCH_TRACK = Text("This table has no such track.", "その曲は、この卓にありません。")


def _track(state: State, key: str) -> Track:
    if key not in state.writing[TRACKS]:
        raise Refused(NO_SUCH_TRACK)
    return state.writing[TRACKS][key]


class _Layers(Model):
    """A layer that is left out stays as it is, and "" is none."""

    music: Id | None = None
    ambience: Literal[""] | Annotated[str, OneOf(AMBIENCES)] | None = None

    def given(self, state: State) -> dict[Any, str]:
        if self.music:
            _track(state, self.music)
        return self.model_dump(include={"music", "ambience"}, exclude_none=True)


class SetSceneSound(_Layers, OnAScene):
    type: Literal["set_scene_sound"] = "set_scene_sound"

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        return {"sound": scene.sound.model_copy(update=self.given(play.state))}


class SetFightSound(_Layers, InAdventure):
    type: Literal["set_fight_sound"] = "set_fight_sound"
    scene: Id = ""  # left out, it is for every fight that has none of its own

    def run(self, play: Play[State]) -> None:
        state, adventure = play.state, self.held(play.state)
        key = adventure.place(self.scene) if self.scene else EVERY_FIGHT
        if self.scene and key != place_now(state):
            adventure.scene(self.scene)
        before = state.writing[FIGHT_SOUNDS].get(key, Sound())
        state.writing.put(FIGHT_SOUNDS, key, before.model_copy(update=self.given(state)))


class PlaySound(_Layers, Command[Any]):
    """Until the scene changes, or in a fight until that ends. With neither layer, back to what was prepared."""

    type: Literal["play_sound"] = "play_sound"
    called: ClassVar[Text] = Text("A change of music or ambience", "BGM・環境音の切り替え")
    while_paused: ClassVar[bool] = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self.given(state)
        return ()

    def run(self, play: Play[State]) -> None:
        state, changed = play.state, play.state.parts[Changed]
        if fight := fight_now(state):
            changed.fight = fight
        else:
            changed.scene = place_now(state)
        if given := self.given(state):
            instead_of = prepared(state)
            changed.now(state).update({layer: Swap(old=instead_of.get(layer, ""), new=given[layer]) for layer in given})
        else:
            changed.now(state).clear()


class AddTrack(Track, InAdventure):
    """What an upload comes to. A track that is there already keeps its name."""

    type: Literal["add_track"] = "add_track"
    track: Id
    scene: Id = ""  # one that is to have it

    def run(self, play: Play[State]) -> None:
        if not re.fullmatch(TRACKS.keys, self.track):
            raise Refused(NO_SUCH_TRACK)
        if self.track not in play.state.writing[TRACKS]:
            play.state.writing.put(TRACKS, self.track, Track(name=self.name, seconds=self.seconds))
        if self.scene:
            SetSceneSound(adventure=self.adventure, scene=self.scene, music=self.track).run(play)


class NameTrack(WritingCommand[Any]):
    type: Literal["name_track"] = "name_track"
    track: Id
    name: Name

    def run(self, play: Play[State]) -> None:
        named = _track(play.state, self.track).model_copy(update={"name": self.name})
        play.state.writing.put(TRACKS, self.track, named)


class DropTrack(WritingCommand[Any]):
    """The scenes that have it still do if it is put back, or uploaded again."""

    type: Literal["drop_track"] = "drop_track"
    track: Id

    def run(self, play: Play[State]) -> None:
        _track(play.state, self.track)
        play.state.writing.drop(TRACKS, self.track)


COMMANDS = (SetSceneSound, SetFightSound, PlaySound, AddTrack, NameTrack, DropTrack)
