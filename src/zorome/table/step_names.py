"""Saying which step of play is meant, and whose it was, in words that the reader may hear."""

from typing import NamedTuple

from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.storage.entries import Entry
from zorome.table.catalogue import game_commands
from zorome.table.hearing import lines_of
from zorome.table.position import Position

_UNTOLD = Text("A step that is not in your log", "あなたのログには出ていない操作")


class StepName(NamedTuple):
    words: Text
    author: Text


def _silent_name(position: Position, entry: Entry) -> Text:
    kind = entry.body.order and entry.body.order.command.get("type")
    named = (one.called for one in game_commands(position.game) if one.model_fields["type"].default == kind)
    return next(named, None) or _UNTOLD


def name_step(position: Position, viewer: Viewer, step: Entry) -> StepName:
    seat = position.record.seats.get(step.body.seat)
    # The note of an overrule comes before the deed itself.
    lines = lines_of(position, viewer, step)[len(step.body.overruled) if viewer.is_gm else 0 :]
    words = lines[0].words if lines else _silent_name(position, step)
    return StepName(words, Text.same(seat.name) if seat else Text("the table", "自動"))
