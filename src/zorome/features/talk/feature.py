"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature
from zorome.core.panels import Panel
from zorome.features.talk import commands, events, state, upgrades, views
from zorome.notation.rolled import Rolled

# A feature may keep the speakers that it offers anywhere in its play or writing.
_SPEAKERS_SHOW = ("state", "record.seats", "record.spectators_talk", "play", "writing")

TALK = Feature(
    folder=Path(__file__).parent,
    writing=(state.FACES_SEEN,),
    commands=(commands.Say,),
    events=(events.Said, events.Reworded, Rolled),
    upgrades=upgrades.UPGRADES,
    panels={"speakers": Panel(views.speakers, shows=_SPEAKERS_SHOW, not_inside=("state.fight",))},
    pictures=state.pictures,
)
