"""What this feature gives the table."""

from pathlib import Path

from zorome.core.feature import Feature, MenuLink
from zorome.core.panels import Panel
from zorome.core.text import Text
from zorome.features.notes import notes, upgrades

NOTES = Feature(
    folder=Path(__file__).parent,
    writing=(notes.SEAT_NOTES,),
    commands=(notes.SaveNotes,),
    upgrades=upgrades.UPGRADES,
    panels={"notes": Panel(notes.own_notes, "player")},
    menu=[MenuLink("you", Text("Private notes", "自分用メモ"), "notes", ("gm", "host", "player"))],
)
