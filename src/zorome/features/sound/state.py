"""The GM's tracks and what they are given to, which are writing, and a passing change of sound, which is play."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.letters import searchable
from zorome.core.model import Model, Name
from zorome.core.parts import Part
from zorome.core.play import Play
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection
from zorome.features.adventure.held import SCENES, Present, held, present_scene
from zorome.features.adventure.script import Sound
from zorome.features.adventure.story import State, Story
from zorome.kit.state import PartyState
from zorome.storage.assets import MUSIC

Layer = Literal["music", "ambience"]
TRACK_ID = r"[0-9a-f]{12}\.[a-z0-9]{3}"  # its asset's
EVERY_FIGHT = "every"


class Track(Model):
    name: Name
    seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0  # 0 if its file does not say


def _where(state: GameState[Any], key: str) -> Text:
    scene = state.writing[SCENES].get(key)
    return scene.title if scene else Text("Every fight", "すべての戦闘")


TRACKS = Collection("tracks", Track, keys=TRACK_ID, label=Text("Music", "BGM"), most=MUSIC.most)
# Under EVERY_FIGHT, and under a scene's own key for the fights in that scene.
FIGHT_SOUNDS = Collection("fight_sounds", Sound, keys=".+", label=Text("Fight music", "戦闘BGM"), title=_where)


class Swap(Model):
    """It holds only while `old` is what is prepared, so that what the GM prepares later is heard at once."""

    old: str
    new: str  # "" is silence


class Changed(Part):
    """What the GM has put on in place of what was prepared."""

    key: ClassVar[str] = "sound"
    scene: str = ""
    in_scene: dict[Layer, Swap] = {}
    fight: str = ""
    in_fight: dict[Layer, Swap] = {}

    def now(self, state: State) -> dict[Layer, Swap]:
        return self.in_fight if fight_now(state) else self.in_scene


def fight_now(state: GameState[Any]) -> str:
    """The id of the fight that is on. A game need not have fights."""
    return str(state.fight.id) if isinstance(state, PartyState) and state.fight else ""


def place_now(state: GameState[Any]) -> str:
    return held(state).place(state.parts[Present].scene)


def let_changes_lapse(play: Play[State], command: Command[Any]) -> None:
    state, changed = play.state, play.state.parts[Changed]
    if changed.in_scene and changed.scene != place_now(state):
        changed.in_scene = {}
    if changed.in_fight and fight_now(state) != changed.fight:
        changed.in_fight = {}


def track_called(state: GameState[Any], music: str) -> str:
    """The id of a track that is given by its id or, as in an adventure's file, by its name. "" if there is none."""
    tracks = state.writing[TRACKS]
    if not music or music in tracks:
        return music
    names = {searchable(music), searchable(music.rpartition(".")[0])}
    return next((key for key, track in tracks.items() if searchable(track.name) in names), "")


def _first(state: State, *sounds: Sound | None) -> dict[Layer, str]:
    """Each layer from the first of these that has it."""
    layers: dict[Layer, str] = {}
    for sound in filter(None, reversed(sounds)):
        if music := track_called(state, sound.music):
            layers["music"] = music
        if sound.ambience:
            layers["ambience"] = sound.ambience
    return layers


def _swapped(layers: dict[Layer, str], swaps: dict[Layer, Swap]) -> dict[Layer, str]:
    return layers | {layer: swap.new for layer, swap in swaps.items() if swap.old == layers.get(layer, "")}


def prepared(state: State) -> dict[Layer, str]:
    """A fight keeps whichever of the scene's layers it has none of its own for."""
    layers = _first(state, present_scene(state).sound)
    if not (fight := fight_now(state)):
        return layers
    story, given = Story.running(state), state.writing[FIGHT_SOUNDS]
    scripted = story.choice.fight if story and story.awaited == fight else None
    fights = given.get(place_now(state)), scripted.sound if scripted else None, given.get(EVERY_FIGHT)
    return _swapped(layers, state.parts[Changed].in_scene) | _first(state, *fights)


def playing(state: State) -> Sound:
    layers = _swapped(prepared(state), state.parts[Changed].now(state))
    music = track_called(state, layers.get("music", ""))
    return Sound.model_construct(music=music, ambience=layers.get("ambience", ""))


def may_fetch(state: Any, viewer: Viewer) -> list[str]:
    """The GM's tracks, or for anyone else the one that is playing."""
    tracks = state.writing[TRACKS]
    return list(tracks) if viewer.is_gm or not tracks else [playing(state).music]
