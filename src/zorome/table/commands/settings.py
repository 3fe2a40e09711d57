"""The state of the table as a whole."""

from typing import ClassVar, Literal

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.model import Name
from zorome.core.text import Text
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction


class Retitle(TableCommand):
    type: Literal["retitle"] = "retitle"
    title: Name

    def run(self, tx: Transaction) -> None:
        tx.edit().title = tx.record.title.retyped(self.title)


class Pause(TableCommand):
    """Anyone can stop the scene. Not even the journal says who did."""

    type: Literal["pause"] = "pause"
    sender: ClassVar[Sender] = "player"

    def run(self, tx: Transaction) -> None:
        if not tx.record.paused:
            tx.edit().paused = True
            tx.add("table", [Noted(headline=Text("The scene was paused.", "シーンが一時停止されました。"))], seat="")
        else:
            tx.add("table", seat="")


class Resume(TableCommand):
    type: Literal["resume"] = "resume"

    def run(self, tx: Transaction) -> None:
        tx.edit().paused = False
        tx.note(Text("Play goes on.", "シーンを再開しました。"))
        tx.played = True


class Archive(TableCommand):
    type: Literal["archive"] = "archive"
    in_archive: ClassVar[bool] = True
    archived: bool

    def run(self, tx: Transaction) -> None:
        tx.edit().archived = self.archived


COMMANDS = (Retitle, Pause, Resume, Archive)
