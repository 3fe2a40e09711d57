"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Download, Upload
from zorome.features.packs import commands, deleting, pack_file, views
from zorome.features.packs.state import DELETED

PACKS = Feature(
    folder=Path(__file__).parent,
    commands=(commands.SaveEntry, commands.PutEntries, deleting.DropEntry),
    writing=(DELETED,),
    panels={"pack": Panel(views.pack_view, "gm")},
    menu=[MenuLink("prepare", Text("Foes, gear and lists", "敵・装備・表の編集"), "pack")],
    uploads={"pack": Upload("gm", "text", pack_file.upload)},
    downloads={"pack.toml": Download("gm", pack_file.download)},
)
