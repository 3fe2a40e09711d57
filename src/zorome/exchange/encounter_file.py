"""A saved encounter as a file."""

from typing import Annotated, Any

from pydantic import Field

from zorome.core.files import FileModel, parse
from zorome.core.game import Game
from zorome.core.model import NameText
from zorome.core.packs import Pack
from zorome.exchange import toml_files
from zorome.table.preparing.encounters import MOST_BANDS, Foes, checked
from zorome.table.record import Encounter


class EncounterFile(FileModel):
    name: NameText | None = None
    # These two are for the simulator: a table has its own.
    party: list[Any] = Field(default_factory=list)
    options: dict[str, Any] = Field(default_factory=dict)
    foes: Annotated[Foes, Field(min_length=1, max_length=MOST_BANDS)]


def read(game: Game[Any], pack: Pack, raw: bytes) -> EncounterFile:
    file = parse(EncounterFile, toml_files.read_for(game, raw, "encounter"))
    return file.model_copy(update={"foes": checked(game, pack, file.foes)})


def write(game: Game[Any], encounter: Encounter) -> str:
    named = {"name": encounter.name} if encounter.name else {}
    return toml_files.write({"game": game.id, **named, "foes": [toml_files.compact(entry) for entry in encounter.foes]})
