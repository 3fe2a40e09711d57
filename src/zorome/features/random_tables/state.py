"""What is stored of a random table."""

from typing import Any

from zorome.core.model import Model
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection


class RandomTable(Model):
    source: str


TABLES = Collection(
    "random_tables",
    RandomTable,
    keys=".+",  # by name
    label=Text("Random table", "ランダム表"),
    most=100,
    title=lambda _, name: Text.same(name),
)


def sources(state: GameState[Any]) -> dict[str, str]:
    return {name: table.source for name, table in state.writing[TABLES].items()}
