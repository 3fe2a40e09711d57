"""What this feature gives the table. Its files come and go by web/files/sheets.py."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import THE_GAME, Panel
from zorome.core.text import Text
from zorome.features.sheets import asking, commands, profiles, state, views

SHEETS = Feature(
    folder=Path(__file__).parent,
    parts=(state.Answers,),
    writing=(profiles.PROFILES, state.ARRIVALS),
    commands=(profiles.WriteProfile, *commands.COMMANDS),
    waits=asking.waits,
    panels={"arrival": Panel(views.arrival, "player", shows=(*THE_GAME, "writing.arrivals"))},
    menu=[MenuLink("you", Text("Bring your own sheet", "シートを持ち込む"), "arrival", ("host", "player"))],
    prompts=asking.prompts,
    pictures=state.pictures,
)
