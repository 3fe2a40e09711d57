"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.features.random_tables import commands, state, upgrades

RANDOM_TABLES = Feature(
    folder=Path(__file__).parent,
    writing=(state.TABLES,),
    commands=(commands.KeepRandomTable, commands.DropRandomTable),
    upgrades=upgrades.UPGRADES,
    panels={"random_tables": Panel(lambda context: state.sources(context.state), "host")},
    menu=[MenuLink("prepare", Text("Random tables", "ランダム表"), "random_tables")],
)
