"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.features.pasting import commands, state, views

PASTING = Feature(
    folder=Path(__file__).parent,
    writing=(state.PASTED, state.FLIPS),
    commands=commands.COMMANDS,
    panels={"paste": Panel(views.paste, "host", ("writing.pasted", "writing.flips", "pack", "play.adventure"))},
    menu=[MenuLink("prepare", Text("Paste text", "テキストを貼りつける"), "paste")],
)
