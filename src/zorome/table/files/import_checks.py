"""An exported table may come from anyone, so all of it is checked."""

import re
from string import Formatter
from typing import Annotated, Any, Literal

from pydantic import Field, StringConstraints

from zorome import games
from zorome.core.dice import check_faces
from zorome.core.lines import Line
from zorome.core.model import Model
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.seats import ONLOOKER, REFEREE
from zorome.core.state import GameState
from zorome.core.upgrades import FORMAT_VERSION
from zorome.features.drafts.state import draft_of
from zorome.features.registry import FEATURES
from zorome.notation.limits import SIDES
from zorome.storage.archives import DamagedArchive
from zorome.storage.entries import Body, Kind
from zorome.storage.failures import StorageFailed
from zorome.storage.record import Record
from zorome.table import log
from zorome.table.catalogue import collections
from zorome.table.commands.seating import MOST_SEATS
from zorome.table.earlier_writing import EARLIER
from zorome.table.files.table_export import HISTORY
from zorome.table.recorded_dice import MOST_BY_HAND
from zorome.table.table import Table

LINE_LIMIT = 200_000
LAST_TIME = 32_000_000_000  # seconds; as far as every system's calendar reaches

_ID = r"[0-9a-f]{12}"


class Step(Model):
    id: Annotated[str, StringConstraints(pattern=f"^{_ID}$")]
    kind: Kind
    standing: Literal["stands", "undone", "abandoned"]
    body: Body
    forward: list[Annotated[list[Any], Field(min_length=1, max_length=2)]]
    back: list[Annotated[list[Any], Field(min_length=1, max_length=2)]]

    def check(self) -> None:
        paths = [path for path, *_ in (*self.forward, *self.back)]
        if not all(type(path) is list and path and all(type(key) is str for key in path) for path in paths):
            raise ValueError
        if not 0 <= self.body.time <= LAST_TIME or (self.kind != "table" and self.body.order is None):
            raise ValueError
        if not 1 <= self.body.version <= FORMAT_VERSION:
            raise ValueError
        for draw in self.body.draws:
            check_faces(draw.faces, draw.need.sides)
            if draw.need.count != len(draw.faces) or draw.need.sides > SIDES:
                raise ValueError


def check_record(record: Record) -> None:
    seated = record.seated()
    leaders = [seat for seat in record.seats.values() if seat.role in ("gm", "host")]
    sound = (
        len(leaders) == 1
        and not leaders[0].removed
        and len(seated) <= MOST_SEATS
        and all(re.fullmatch(_ID, key) for key in record.seats)
        and all(
            {waiting.asked, waiting.sender or waiting.asked} <= record.seats.keys()
            and "type" in waiting.order.command
            and 1 <= waiting.need.count <= MOST_BY_HAND
            and 1 <= waiting.need.sides <= SIDES
            for waiting in record.waiting.values()
        )
    )
    if not sound:
        raise DamagedArchive("record")


def _check_line(line: Line) -> None:
    """A headline is a format string, which is trusted when it is drawn: it may only name its own names."""
    for lang in ("en", "ja"):
        places = [place for place in Formatter().parse(line.headline(lang)) if place[1] is not None]
        if any(spec or conversion or not (key or "").isidentifier() for _, key, spec, conversion in places):
            raise ValueError
        if sum(len(line.names[key or ""](lang)) for _, key, _, _ in places) > LINE_LIMIT:
            raise ValueError


def _check_features(state: GameState[Any]) -> None:
    """Parts and writing are read only when they are wanted, so here all of them are."""
    for feature in FEATURES:
        for part in feature.parts:
            state.parts[part]
    for collection in (*collections(games.load(state.game_id)).values(), EARLIER):
        if not all(re.fullmatch(collection.keys, key) for key in dict(state.writing[collection])):
            raise DamagedArchive(collection.name)


def _check_playable(table: Table) -> None:
    """Every seat can be shown what it may do, and every line of the log can be told."""
    for seat in table.record.seated():
        table.game.prompts(ViewContext(table.state, table.viewer(seat), table.people(), draft_of(table.state, seat)))
    for entry in table.journal.log():
        entry.body.audience = None
        for viewer in (REFEREE, ONLOOKER):
            for line in log.lines_of(table, viewer, entry):
                _check_line(line)


def check_table(table: Table) -> None:
    try:
        _check_features(table.state)
        _check_playable(table)
    except StorageFailed:
        raise
    except Refused:
        raise DamagedArchive(HISTORY) from None
