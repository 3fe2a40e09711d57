"""What is playing, which every screen is told, and the GM's controls."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text
from zorome.features.adventure.held import Present, held, present_scene
from zorome.features.adventure.script import AMBIENCES, Sound
from zorome.features.adventure.story import State
from zorome.features.sound.state import (
    EVERY_FIGHT,
    FIGHT_SOUNDS,
    TRACKS,
    Track,
    fight_now,
    place_now,
    playing,
    prepared,
    track_called,
)


@dataclass(slots=True)
class Playing:
    ambience: str
    music: str
    seconds: int  # the music's length
    label: Text


def now_playing(context: ViewContext[Any]) -> Playing:
    sound = playing(context.state)
    label = AMBIENCES.get(sound.ambience, BLANK)
    if track := context.state.writing[TRACKS].get(sound.music):
        # A file's name can give the plot away.
        label = Text.same(track.name) if context.viewer.is_gm else Text("Music", "BGM")
    return Playing(sound.ambience, sound.music, round(track.seconds) if track else 0, label)


@dataclass(slots=True)
class Choices:
    tracks: Mapping[str, Track]
    ambiences: Mapping[str, Text] = field(default_factory=AMBIENCES.copy)


@dataclass(slots=True)
class Desk:
    choices: Choices
    now: Sound
    in_fight: bool
    is_changed: bool
    fight_music: str


@dataclass(slots=True)
class SoundView:
    desk: Desk | None  # the GM's. Whatever a device sets for itself, the server never hears of.


def _choices(state: State) -> Choices:
    return Choices(dict(state.writing[TRACKS]))


def _fight_music(state: State, key: str) -> str:
    return track_called(state, state.writing[FIGHT_SOUNDS].get(key, Sound()).music)


def sound(context: ViewContext[Any]) -> SoundView:
    state = context.state
    if not context.viewer.is_gm:
        return SoundView(None)
    now, usual = playing(state), prepared(state)
    is_changed = (now.music, now.ambience) != (usual.get("music", ""), usual.get("ambience", ""))
    fight_music = _fight_music(state, EVERY_FIGHT)
    return SoundView(Desk(_choices(state), now, bool(fight_now(state)), is_changed, fight_music))


@dataclass(slots=True)
class SceneSound:
    choices: Choices
    adventure: str
    id: str
    title: Text
    ambience: str
    music: str
    missing: str  # the music that it names, if the table has no such track
    fight_music: str


def scene_sound(context: ViewContext[Any]) -> SceneSound:
    state, adventure = context.state, held(context.state, context.editing)
    key = context.arg or state.parts[Present].scene
    scene = present_scene(state) if adventure.place(key) == place_now(state) else adventure.scene(key)
    music, fight_music = track_called(state, scene.sound.music), _fight_music(state, adventure.place(key))
    missing = "" if music else scene.sound.music
    return SceneSound(
        _choices(state), adventure.id, key, scene.title, scene.sound.ambience, music, missing, fight_music
    )
