"""An adventure arriving with its music. Its assets are stored in the same step, by web/files/adventures.py."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome import games
from zorome.core.commands import Sender, WritingCommand
from zorome.core.play import Play
from zorome.core.text import Text
from zorome.features.adventure.commands import OpenAdventure
from zorome.features.adventure.held import hold
from zorome.features.adventure.proofreading import playable
from zorome.features.adventure.story import State
from zorome.features.sound.state import TRACK_ID, TRACKS, Track
from zorome.storage.assets import MUSIC

Tracks = Annotated[dict[Annotated[str, Field(pattern=f"^{TRACK_ID}$")], Track], Field(max_length=MUSIC.most)]


def _add_tracks(state: State, tracks: Tracks) -> None:
    if len({*tracks, *state.writing[TRACKS]}) > MUSIC.most:
        raise MUSIC.refusal()
    for key, track in tracks.items():
        state.writing.add(TRACKS, key, track)


class OpenPackage(OpenAdventure):
    type: Literal["open_package"] = "open_package"  # type: ignore[assignment]
    tracks: Tracks = {}

    def run(self, play: Play[State]) -> None:
        _add_tracks(play.state, self.tracks)
        super().run(play)


class KeepPackage(WritingCommand[Any]):
    """It joins the table's adventures, and play goes on as it was."""

    type: Literal["keep_package"] = "keep_package"
    sender: ClassVar[Sender] = "host"
    script: dict[str, Any]
    tracks: Tracks = {}

    def run(self, play: Play[State]) -> None:
        state = play.state
        adventure = playable(games.load(state.game_id), state.pack, self.script, narrated=not play.viewer.is_gm)
        _add_tracks(state, self.tracks)
        hold(state.writing, adventure)
        play.note(Text("Adventure added: {title}", "シナリオを追加：{title}"), gm_only=True, title=adventure.title)


COMMANDS = (OpenPackage, KeepPackage)
