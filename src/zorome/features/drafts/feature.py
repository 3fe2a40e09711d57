"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature
from zorome.features.drafts import commands, state, upgrades

DRAFTS = Feature(
    folder=Path(__file__).parent,
    parts=(state.UsedDrafts,),
    writing=(state.SEAT_DRAFTS,),
    commands=(commands.SaveDraft, commands.SuggestDraft),
    upgrades=upgrades.UPGRADES,
    after_step=commands.use_up,
)
