"""Keeping and dropping random tables."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, StringConstraints

from zorome.core.commands import Sender, WritingCommand
from zorome.core.model import Prose, printable
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.random_tables.state import TABLES, RandomTable
from zorome.notation.chat import table_name
from zorome.notation.tables import SOURCE_LIMIT, name_key


class KeepRandomTable(WritingCommand[Any]):
    """It takes the place of the table named in `replaces`, or with "" of none. Left out, that is its own name."""

    type: Literal["keep_random_table"] = "keep_random_table"
    sender: ClassVar[Sender] = "host"
    source: Annotated[str, StringConstraints(max_length=SOURCE_LIMIT), AfterValidator(printable)]
    replaces: Prose | None = None

    def run(self, play: Play[GameState[Any]]) -> None:
        writing, name = play.state.writing, table_name(self.source)
        old = name if self.replaces is None else self.replaces
        if name != old and old in writing[TABLES]:
            writing.drop(TABLES, old)
        is_edit = name == old and name in writing[TABLES]
        # The chat knows a table by its name in any case and width, so two such names are one.
        if not is_edit and (
            taken := next((other for other in writing[TABLES] if name_key(other) == name_key(name)), None)
        ):
            in_use = Text(
                "There is a table called “{name}” already. Give this one another name, or edit that one.",
                "「{name}」という表はすでにあります。別の名前にするか、その表を編集してください。",
            )
            raise Refused(in_use.format(name=taken))
        writing.put(TABLES, name, RandomTable(source=self.source))


class DropRandomTable(WritingCommand[Any]):
    type: Literal["drop_random_table"] = "drop_random_table"
    sender: ClassVar[Sender] = "host"
    name: Prose

    def run(self, play: Play[GameState[Any]]) -> None:
        play.state.writing.drop(TABLES, self.name)
