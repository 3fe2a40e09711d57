"""Every command to the table itself."""

from zorome.table import preparing
from zorome.table.commands import amending, chat, dice, history, seating, settings
from zorome.table.table_command import TableCommand

TABLE_COMMANDS: tuple[type[TableCommand], ...] = (
    *chat.COMMANDS,
    *dice.COMMANDS,
    *history.COMMANDS,
    *amending.COMMANDS,
    *seating.COMMANDS,
    *settings.COMMANDS,
    *preparing.TABLE_COMMANDS,
)
TABLE_TYPES = frozenset(command.model_fields["type"].default for command in TABLE_COMMANDS)
