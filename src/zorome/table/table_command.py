"""Commands to the table itself. They are the same in every game, and undo passes them by."""

from abc import abstractmethod
from typing import ClassVar

from zorome.core.commands import Sender
from zorome.core.model import Model
from zorome.table.transaction import Transaction


class TableCommand(Model):
    type: str

    sender: ClassVar[Sender] = "host"
    in_archive: ClassVar[bool] = False  # allowed at an archived table

    @abstractmethod
    def run(self, tx: Transaction) -> None:
        """Raise `Refused`, or change `tx`."""
