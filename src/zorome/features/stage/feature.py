"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import LAST_LINE, Panel
from zorome.core.text import Text
from zorome.core.transfers import Upload
from zorome.features.stage import backstage, cast_writing, going, scene_writing, upgrades, views

_SCENES = ("play.present", "writing.adventures", "writing.scenes", "record.seats")
_STORY = (*_SCENES, "writing.cast", "play.adventure")
_RECAP = ("play.evenings", "writing.chronicle")

STAGE = Feature(
    folder=Path(__file__).parent,
    commands=(*going.COMMANDS, *scene_writing.COMMANDS, *cast_writing.COMMANDS),
    upgrades=upgrades.UPGRADES,
    panels={
        "scene": Panel(views.scene, shows=(*_STORY, *_RECAP, LAST_LINE, "play.handouts", "writing.handouts")),
        "scenes": Panel(backstage.scenes, shows=_SCENES),
        "prompter": Panel(backstage.prompter, shows=_STORY),
        "exits": Panel(backstage.exits, shows=(*_STORY, "play.map")),
        "edit_scene": Panel(backstage.edit_scene, "gm", _STORY),
        "cast": Panel(backstage.cast, "gm", _STORY),
        "cast_member": Panel(backstage.cast_member, "gm", _STORY),
    },
    menu=[
        MenuLink("prepare", Text("Scenes", "シーン"), "scenes"),
        MenuLink("prepare", Text("Cast", "登場人物"), "cast"),
    ],
    pictures=views.pictures,
    uploads={
        "scene": Upload("gm", "picture", scene_writing.scene_picture),
        "cast": Upload("gm", "portrait", cast_writing.standing_picture),
    },
)
