"""What the dock says, at a table with no GM, of those who are awaited or gone."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.seats import Person
from zorome.core.text import Text
from zorome.table.commands.standing_in import StandIn, has_host, holdups
from zorome.web.view_context import TableContext


@dataclass(slots=True)
class Overdue:
    who: str
    what: Text
    command: StandIn


@dataclass(slots=True)
class Waiting:
    overdue: Sequence[Overdue]
    absent: bool  # the table has stood in for this seat
    host: str
    host_gone: bool
    proposed: Person | None  # as the next host


def waiting(context: TableContext) -> Waiting | None:
    table, viewer = context.table, context.viewer
    record = table.record
    if record.archived or viewer.role == "spectator" or not has_host(record):
        return None
    now, host = table.sources.clock(), context.people[record.leader()]
    overdue = [
        Overdue(record.seats[one.wait.seat].name, one.wait.what, StandIn(wait=one.id))
        for one in holdups(table.position)
        if one.due <= now and one.wait.seat != viewer.seat
    ]
    gone = not viewer.leads and (record.seats[host.seat].absent or not host.present)
    return Waiting(overdue, record.seats[viewer.seat].absent, host.name, gone, context.people.get(record.proposed_host))
