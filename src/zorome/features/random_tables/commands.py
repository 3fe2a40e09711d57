"""Keeping and dropping random tables."""

from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender, WritingCommand
from zorome.core.model import Prose
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.random_tables.state import TABLES, RandomTable
from zorome.notation.chat import table_name

MOST_RANDOM_TABLES = 100


class KeepRandomTable(WritingCommand[Any]):
    type: Literal["keep_random_table"] = "keep_random_table"
    sender: ClassVar[Sender] = "host"
    source: Prose

    def run(self, play: Play[GameState[Any]]) -> None:
        play.state.writing.put(TABLES, table_name(self.source), RandomTable(source=self.source))
        if len(play.state.writing[TABLES]) > MOST_RANDOM_TABLES:
            full = Text("A table keeps at most {n} random tables.", "ランダム表は{n}個までです。")
            raise Refused(full.format(n=MOST_RANDOM_TABLES))


class DropRandomTable(WritingCommand[Any]):
    type: Literal["drop_random_table"] = "drop_random_table"
    sender: ClassVar[Sender] = "host"
    name: Prose

    def run(self, play: Play[GameState[Any]]) -> None:
        play.state.writing.drop(TABLES, self.name)
