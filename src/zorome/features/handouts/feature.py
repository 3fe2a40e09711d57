"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Upload
from zorome.features.handouts import commands, state, upgrades, views

_NAME = Text("Handouts", "ハンドアウト")

HANDOUTS = Feature(
    folder=Path(__file__).parent,
    parts=(state.Given,),
    writing=(state.WRITTEN,),
    commands=commands.COMMANDS,
    upgrades=upgrades.UPGRADES,
    panels={"handouts": Panel(views.handouts), "handout": Panel(views.handout)},
    menu=[
        MenuLink("prepare", _NAME, "handouts"),
        MenuLink("table", _NAME, "handouts", ("host", "player", "spectator")),
    ],
    pictures=state.pictures,
    uploads={"handout": Upload("gm", "picture", commands.from_picture)},
)
