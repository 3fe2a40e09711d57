"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature
from zorome.features.automatic import commands

AUTOMATIC = Feature(
    folder=Path(__file__).parent,
    commands=(commands.Automate,),
    follow_up=commands.by_tactic,
)
