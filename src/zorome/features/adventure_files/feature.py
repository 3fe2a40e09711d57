"""What this feature gives the table. Its files come and go by web/files/adventures.py."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from zorome.core.feature import Feature
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.features.adventure.held import every_held
from zorome.features.adventure_files import commands
from zorome.features.adventure_files.assets import assets_of


def _pictures(state: GameState[Any], viewer: Viewer) -> Iterator[str]:
    """The faces of foes that have yet to be met are kept too."""
    for adventure in every_held(state).values() if viewer.is_gm else ():
        fights = [one.fight for scene in adventure.scenes.values() for one in scene.choices.values() if one.fight]
        yield from (name for name, kind in assets_of([adventure.cover, fights]).items() if kind != "music")


ADVENTURE_FILES = Feature(folder=Path(__file__).parent, commands=commands.COMMANDS, pictures=_pictures)
