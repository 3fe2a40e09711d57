"""Every command to the table itself."""

from zorome.table.commands import amending, dice, history, putting_back, seating, settings, standing_in, talk
from zorome.table.table_command import TableCommand

TABLE_COMMANDS: tuple[type[TableCommand], ...] = (
    *dice.COMMANDS,
    *history.COMMANDS,
    *amending.COMMANDS,
    *putting_back.COMMANDS,
    *seating.COMMANDS,
    *settings.COMMANDS,
    *talk.COMMANDS,
    *standing_in.COMMANDS,
)
TABLE_TYPES = frozenset(command.model_fields["type"].default for command in TABLE_COMMANDS)
