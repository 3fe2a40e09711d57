"""What this feature gives the table. Its page and its other routes are in web/editor.py."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Upload
from zorome.features.editor import commands, pasting, state, structure, views

_WRITTEN = ("writing", "pack", "play.present.scene", "play.present.adventure", "record.seats")

EDITOR = Feature(
    folder=Path(__file__).parent,
    writing=(state.SLIPS,),
    commands=(*commands.COMMANDS, *structure.COMMANDS, pasting.AddPasted),
    panels={"write": Panel(views.sheet, "gm", _WRITTEN), "to_write": Panel(views.adventures, "gm", _WRITTEN)},
    menu=[MenuLink("prepare", Text("Write an adventure", "シナリオをつくる"), "to_write")],
    uploads={
        "editor_picture": Upload("gm", "picture", commands.picture_for),
        "editor_face": Upload("gm", "portrait", commands.portrait_for),
    },
)
