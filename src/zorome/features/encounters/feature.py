"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.core.transfers import Download, Upload
from zorome.features.encounters import commands, encounter_file, state, upgrades, views

ENCOUNTERS = Feature(
    folder=Path(__file__).parent,
    writing=(state.SAVED,),
    commands=commands.COMMANDS,
    upgrades=upgrades.UPGRADES,
    panels={"encounters": Panel(views.saved_encounters, "gm")},
    menu=[MenuLink("prepare", Text("Saved encounters", "敵編成"), "encounters")],
    uploads={"encounter": Upload("gm", "text", encounter_file.upload)},
    downloads={"encounters/{key}.toml": Download("gm", encounter_file.download)},
)
