"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature
from zorome.features.companions import commands, offers

COMPANIONS = Feature(
    folder=Path(__file__).parent,
    commands=(commands.TakeOver, commands.Dismiss),
    follow_up=commands.grow,
    prompts=offers.prompts,
)
