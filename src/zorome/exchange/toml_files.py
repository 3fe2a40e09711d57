"""What sheets, packs and encounters have in common: TOML that names its game."""

from collections.abc import Mapping
from typing import Any, Literal

import tomlkit

from zorome import games
from zorome.core.files import fold, game_of, read_toml, twice
from zorome.core.game import Game
from zorome.core.refusal import Refused
from zorome.core.text import Text

LINE_WIDTH = 100

Kind = Literal["sheet", "pack", "encounter", "adventure"]
_KINDS: dict[Kind, Text] = {
    "sheet": Text("a character sheet", "キャラクターシート"),
    "pack": Text("a pack", "パック"),
    "encounter": Text("an encounter", "敵編成"),
    "adventure": Text("an adventure", "シナリオ"),
}


def _game_called(spelling: str) -> Game[Any]:
    if spelling in games.REGISTRY:
        return games.load(spelling)
    titled = [
        game
        for game in map(games.load, games.REGISTRY)
        if len(spelling) > 3 and any(spelling in fold(title) for title in (game.title.en, game.title.ja))
    ]
    return titled[0] if len(titled) == 1 else games.load(spelling)


def _check_kind(data: Mapping[str, Any], wanted: Kind) -> None:
    """Read as another kind, a file would have a fault named for every key."""
    keys = {fold(key): value for key, value in data.items()}
    parts = [part for value in keys.values() for part in (value.values() if isinstance(value, dict) else [None])]
    signs: dict[Kind, bool] = {
        "sheet": "abilities" in keys,
        "encounter": isinstance(keys.get("foes"), list),
        "adventure": "scenes" in keys,
        "pack": bool(parts) and all(isinstance(part, dict) for part in parts),
    }
    if not signs[wanted] and (found := next((kind for kind in signs if signs[kind]), None)):
        other = Text(
            "That file looks like {found}, and {wanted} is needed here.",
            "{found}のファイルのようです。ここでは{wanted}のファイルを選んでください。",
        )
        raise Refused(other.format(found=_KINDS[found], wanted=_KINDS[wanted]))


def read_game_file(raw: bytes, kind: Kind) -> tuple[Game[Any], dict[str, Any]]:
    """The game that a file names, by its id or its title, and the rest of the file."""
    data = read_toml(raw)
    game = _game_called(game_of(data))
    rest = {key: value for key, value in data.items() if fold(key) != "game"}
    if len(rest) < len(data) - 1:
        raise twice()
    _check_kind(rest, kind)
    return game, rest


def read_for(game: Game[Any], raw: bytes, kind: Kind) -> dict[str, Any]:
    """A file that is brought to a table of this game."""
    named, data = read_game_file(raw, kind)
    if named is not game:
        other = Text(
            "That file is for “{named}”, and this table plays “{game}”.",
            "このファイルは「{named}」用です。この卓のゲームは「{game}」です。",
        )
        raise Refused(other.format(named=named.title, game=game.title))
    return data


def _plain(value: Any) -> Any:
    """Words that are the same in both languages are written once."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if not isinstance(value, Mapping):
        return value
    if value.keys() == {"en", "ja"} and value["en"] == value["ja"]:
        return value["en"]
    return {key: _plain(each) for key, each in value.items() if each is not None}


def _inline(value: Any) -> Any:
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(array.as_string()) > LINE_WIDTH)
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    return value


def compact(data: Mapping[str, Any]) -> dict[str, Any]:
    """One entry of a pack or an encounter, with a line for each key."""
    return {key: _inline(value) for key, value in _plain(data).items()}


def write(data: Mapping[str, Any]) -> str:
    return tomlkit.dumps(data)


def write_sheet(data: Mapping[str, Any]) -> str:
    return write(_plain(data))
