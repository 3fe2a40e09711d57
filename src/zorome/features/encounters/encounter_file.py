"""A saved encounter as a file."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from zorome import games
from zorome.core.files import FileModel, parse
from zorome.core.game import Game
from zorome.core.model import NameText
from zorome.core.packs import Pack
from zorome.core.state import GameState
from zorome.core.text import BLANK, SPACE, Text
from zorome.core.transfers import Brought, Intake, TomlFile
from zorome.exchange import toml_files
from zorome.features.encounters.commands import SaveEncounter
from zorome.features.encounters.state import MOST_BANDS, Encounter, Foes, checked, find, title_of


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


def upload(brought: Brought) -> Intake:
    file = read(games.load(brought.state.game_id), brought.state.pack, brought.text)
    saved = Text("The encounter was saved.", "敵編成を保存しました。")
    no_party = Text("Its party and options were left out.", "ファイル内の party と options は使いません。")
    said = SPACE.join([saved, no_party]) if file.party or file.options else saved
    return Intake(SaveEncounter(name=(file.name or BLANK)(brought.lang), foes=file.foes), said)


def download(state: GameState[Any], params: Mapping[str, str]) -> TomlFile:
    saved = find(state, params["key"])
    return TomlFile(write(games.load(state.game_id), saved), title_of(state.pack, saved))
