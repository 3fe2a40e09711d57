"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Upload
from zorome.features.map import commands, editing, pieces, prompts, views, workshop

_WRITTEN = ("writing.adventures", "writing.scenes", "play.present.adventure", "record.seats")
_OF_THE_STORY = ("narrated", "stage", "step", "votes", "flags", "clues", "counts")
_IN_PLAY = (
    *_WRITTEN,
    *(f"play.adventure.story.{name}" for name in _OF_THE_STORY),
    "play.present.scene",
    "play.present.explored",
    "play.map",
    "writing.faces",
)

MAP = Feature(
    folder=Path(__file__).parent,
    parts=(commands.Company,),
    commands=(*commands.COMMANDS, *editing.COMMANDS),
    after_step=commands.watch_the_company,
    panels={
        "map": Panel(views.map_view, shows=_IN_PLAY),
        "map_list": Panel(views.map_view, shows=_IN_PLAY),
        "edit_map": Panel(workshop.edit_map, "gm", (*_WRITTEN, "pack")),
    },
    menu=[MenuLink("prepare", Text("Maps", "地図"), "edit_map")],
    prompts=prompts.prompts,
    pictures=pieces.pictures,
    uploads={"map": Upload("gm", "map", editing.map_picture)},
)
