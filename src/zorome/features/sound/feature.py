"""What this feature gives the table. Its files come and go by web/files/music.py."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.features.sound import commands, state, views

_PREPARED = ("writing.tracks", "writing.fight_sounds", "writing.scenes", "play.present.scene", "play.present.adventure")
_PLAYING = (*_PREPARED, "play.sound", "state.fight.id", "play.adventure.story.awaited", "record.seats")

SOUND = Feature(
    folder=Path(__file__).parent,
    parts=(state.Changed,),
    writing=(state.TRACKS, state.FIGHT_SOUNDS),
    commands=commands.COMMANDS,
    after_step=state.let_changes_lapse,
    panels={
        "playing": Panel(views.now_playing, shows=_PLAYING),
        "sound": Panel(views.sound, shows=_PLAYING),
        "scene_sound": Panel(views.scene_sound, "gm", _PREPARED),
    },
    menu=[MenuLink("table", Text("Sound", "サウンド"), "sound", ("gm", "host", "player", "spectator"))],
    pictures=state.may_fetch,
)
