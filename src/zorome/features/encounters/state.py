"""A saved encounter is a list of an encounter file's `foes`, which the game's `muster` starts."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field
from pydantic_core import to_json

from zorome.core.files import Data
from zorome.core.game import Game
from zorome.core.model import Model
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.serialising import restore
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection

MOST_BANDS = 100
ENCOUNTER_LIMIT = 40_000
BESTIARY = "foes"  # the pack's section that an entry's `foe` names

Foes = list[dict[str, Any]]


class Encounter(Model):
    name: str = ""
    foes: list[dict[str, Any]] = Field(default_factory=list)  # as in an encounter file


SAVED: Collection[Encounter] = Collection(
    "encounters",
    Encounter,
    label=Text("Encounter", "敵編成"),
    most=100,
    title=lambda state, key: title_of(state.pack, find(state, key)),
)


def checked(game: Game[Any], pack: Pack, foes: Sequence[Data]) -> Foes:
    """The entries with every key and id spelled the one way, once the game finds that it could start them."""
    command = game.muster(pack, foes)
    # At an empty table, whatever is refused outright is a fault of the foes themselves.
    list(command.examine(restore(game, {}, pack), REFEREE))
    tidy: Foes = command.model_dump(mode="json", exclude_unset=True, exclude_none=True)["foes"]
    if len(to_json(tidy)) > ENCOUNTER_LIMIT:
        large = Text("The foes take more than the limit of {n} kB.", "敵のデータが上限の {n} kB を超えています。")
        raise Refused(large.format(n=ENCOUNTER_LIMIT // 1000))
    return tidy


def name_of(pack: Pack, entry: Data) -> Text:
    if "name" in entry:
        return Text(**entry["name"])
    section, key = (BESTIARY, entry["foe"]) if "foe" in entry else ("ready", entry["ready"])
    return pack.lists.get(section, {}).get(key, Text.same(key))


def roll_call(pack: Pack, foes: Sequence[Data]) -> Text:
    counted = ((name_of(pack, entry), entry.get("count", 1)) for entry in foes)
    several = Text("{name} ×{n}", "{name}×{n}")
    return Text(", ", "、").join(name if n == 1 else several.format(name=name, n=n) for name, n in counted)


def title_of(pack: Pack, encounter: Encounter) -> Text:
    return Text.same(encounter.name) or roll_call(pack, encounter.foes) or Text("A new encounter", "新しい敵編成")


def find(state: GameState[Any], key: str) -> Encounter:
    if key not in state.writing[SAVED]:
        raise Refused(Text("There is no such encounter.", "その敵編成はありません。"))
    return state.writing[SAVED][key]
