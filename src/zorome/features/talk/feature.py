"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature
from zorome.core.panels import Panel
from zorome.features.talk import commands, events, state, upgrades, views
from zorome.notation.rolled import Rolled

TALK = Feature(
    folder=Path(__file__).parent,
    commands=(commands.Say,),
    events=(events.Said, Rolled),
    upgrades=upgrades.UPGRADES,
    panels={"chat_tools": Panel(views.chat_tools, shows=("record.seats",)), "speakers": Panel(views.speakers)},
    writing=(state.FACES_SEEN,),
    pictures=state.pictures,
)
