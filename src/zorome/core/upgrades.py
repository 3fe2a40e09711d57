"""Bringing what an earlier release stored up to date, as it is read. What is stored is never rewritten."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

FORMAT_VERSION = 2

Json = dict[str, Any]


def _unchanged(*data: Any) -> None:
    return None


@dataclass(frozen=True)
class Upgrade:
    """One change of format, declared by whoever owns the data.

    Each function changes its own copy of plain JSON in place. None may use a model, since models move on.
    """

    to: int  # the first version with this change
    # It has `record`, `state` and `pack`, and from version 2 `play` and `writing`. The same document must always give
    # the same result, since later patches are measured against it.
    document: Callable[[Json], None] = _unchanged
    event: Callable[[Json], None] = _unchanged
    command: Callable[[Json], None] = _unchanged
    # The dice of one step, each with `need` and mostly `faces`; then its command and its events, as they were stored.
    # A roll in the chat's log has an empty command, and a step that still waits for dice has no events.
    dice: Callable[[list[Json], Json, list[Json]], None] = _unchanged
