"""Writing an adventure as TOML, and as a ZIP of that and its assets."""

from collections.abc import Callable, Iterable, Mapping
from typing import IO, Any

from zorome import games
from zorome.core.files import FILE_LIMIT, read_toml
from zorome.core.game import Game
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.exchange import toml_files
from zorome.features.adventure.proofreading import DRAFT, TRACK_NAMES, proofread
from zorome.features.adventure.script import Adventure
from zorome.features.adventure_files.assets import renamed
from zorome.features.sound.state import TRACKS, track_called
from zorome.storage import packages
from zorome.storage.assets import format_of

SUFFIX = ".zorome-adventure"
PACKAGING = packages.Packaging(
    "adventure.toml",
    250_000_000,
    Text(
        "That ZIP has no adventure.toml, so it is not an adventure. A table’s export is imported from the home page.",
        "この ZIP には adventure.toml がないため、シナリオではありません。卓の書き出しは、ホームから読み込めます。",
    ),
    Text("That ZIP holds more than one adventure.", "この ZIP には、シナリオが複数入っています。"),
)
# The keys whose items get headings of their own, and how many levels of ids come before an item.
_HEADED = {"cast": 1, "handouts": 1, "clues": 1, "counters": 1, "lessons": 1, "pack": 2, "maps": 1, "scenes": 1}
_LISTED = ("choices", "ways")
_FIRST = ("title", "label", "name", "speaker", "foe")


def _one_for_all(numbers: list[int]) -> int | list[int]:
    return numbers[0] if len(set(numbers)) == 1 else numbers


def _as_typed(value: Any) -> Any:
    """With lists where a table keeps numbered items, and with what names a thing before the rest of it."""
    if isinstance(value, dict) and not (value and all(isinstance(key, int) for key in value)):
        return {key: _as_typed(each) for key, each in value.items()}
    if isinstance(value, dict | list | tuple):
        return [_as_typed(each) for each in (value.values() if isinstance(value, dict) else value)]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _item(data: dict[str, Any]) -> dict[str, Any]:
    if fight := data.get("fight"):
        counts = ({"count": _one_for_all(band["count"])} if "count" in band else {} for band in fight["foes"])
        fight["foes"] = [band["entry"] | count for band, count in zip(fight["foes"], counts, strict=True)]
    lists = {key: list(map(_item, data.pop(key))) for key in _LISTED if key in data}
    return toml_files.compact(dict(sorted(data.items(), key=lambda pair: pair[0] not in _FIRST))) | lists


def _headed(data: dict[str, Any], depth: int) -> dict[str, Any]:
    return {key: _headed(each, depth - 1) for key, each in data.items()} if depth else _item(data)


def as_toml(game: Game[Any], adventure: Adventure, about: Mapping[str, Any] = {}) -> str:
    """`about` are keys about the file, rather than the adventure."""
    data = _as_typed(adventure.model_dump(exclude_defaults=True))
    headed = {key: _headed(data.pop(key), depth) for key, depth in _HEADED.items() if key in data}
    return toml_files.write({"game": game.id, **toml_files.compact({**data, **about}), **headed})


def _is_unfinished(game: Game[Any], text: str) -> bool:
    data = read_toml(text.encode())
    del data["game"]
    try:
        return bool(proofread(game, game.default_pack, data, narrated=False)[1])
    except Refused:
        return True


def write_package(
    state: GameState[Any],
    adventure: Adventure,
    sizes: Mapping[str, int],
    asset: Callable[[str], Iterable[bytes]],
    file: IO[bytes],
) -> None:
    """`sizes` and `asset` are of the table's assets. File names are plain ASCII, which any tool zips again rightly."""
    game, names, titles = games.load(state.game_id), dict[str, str](), dict[str, str]()

    def file_name(kind: packages.Kind, given: str) -> str:
        asset_id = track_called(state, given) if kind == "music" else given
        if asset_id not in sizes:
            return ""
        known = format_of(asset_id)
        name = names.setdefault(asset_id, f"{known.shelf.folder}/{len(names) + 1}{known.ending}")
        if kind == "music":
            titles[name] = state.writing[TRACKS][asset_id].name
        return name

    adventure = renamed(adventure, file_name)
    text = as_toml(game, adventure, {TRACK_NAMES: titles} if titles else {})
    if len(text.encode()) > FILE_LIMIT - len(draft := f"{DRAFT} = true\n"):
        raise Refused(
            Text(
                "Its words come to more than the 1 MB that an adventure’s file may have. Export the table instead.",
                "シナリオの文章が、ファイルの上限の 1 MB を超えています。卓ごと書き出してください。",
            )
        )
    packages.write_package(file, PACKAGING, draft * _is_unfinished(game, text) + text, names, asset)
