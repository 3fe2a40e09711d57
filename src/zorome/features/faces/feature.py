"""What this feature gives the table."""

from pathlib import Path

from zorome.core import figure_faces
from zorome.core.feature import Feature
from zorome.core.panels import Panel
from zorome.core.transfers import Upload
from zorome.features.faces import commands, upgrades, views, wearers

FACES = Feature(
    folder=Path(__file__).parent,
    writing=(figure_faces.FACES,),
    commands=(commands.ChangeFace, commands.SetPortrait, commands.ShareFace, commands.ResetFace),
    upgrades=upgrades.UPGRADES,
    panels={"face": Panel(views.face, "player", shows=("state", "pack", "writing.faces"))},
    pictures=wearers.pictures,
    uploads={
        "portrait": Upload("player", "portrait", commands.portrait),
        "face": Upload("player", "portrait", commands.standing_picture),
    },
)
