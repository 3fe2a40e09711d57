"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Upload
from zorome.features.stage import commands, state, upgrades, views

_SCENE_SHOWS = ("play.stage", "writing.scenes", "play.handouts", "writing.handouts", "state.scripted", "record.seats")

STAGE = Feature(
    folder=Path(__file__).parent,
    parts=(state.Stage,),
    writing=(state.SCENES,),
    commands=(commands.SetScene, commands.EditScene),
    upgrades=upgrades.UPGRADES,
    panels={
        "scene": Panel(views.scene, shows=_SCENE_SHOWS),
        "edit_scene": Panel(views.edit_scene, "gm"),
    },
    menu=[MenuLink("prepare", Text("Scene", "シーン"), "edit_scene")],
    pictures=state.pictures,
    uploads={
        "scene": Upload("gm", "picture", commands.scene_picture),
    },
)
