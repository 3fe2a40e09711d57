"""The editor's Undo and Redo. It watches the writing, so an edit from any panel is in it. It is kept in memory."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from zorome.core.writing import Stored
from zorome.features.adventure.held import COVERS, OWN

MOST_STEPS = 200
TYPING_SECONDS = 4  # a shorter pause in one box begins no new step

Direction = Literal["undo", "redo"]
Items = dict[tuple[str, str], Any]  # by collection and id, as they were stored; None for one that was not there


@dataclass(slots=True)
class _Step:
    before: Items
    box: object = None
    time: float = 0


@dataclass(slots=True)
class _Steps:
    undo: deque[_Step] = field(default_factory=lambda: deque(maxlen=MOST_STEPS))
    redo: deque[_Step] = field(default_factory=lambda: deque(maxlen=MOST_STEPS))


def _replaced(before: Stored, after: Stored) -> Iterator[tuple[str, str, Any]]:
    for name in before.keys() | after.keys():
        old, new = before.get(name, {}), after.get(name, {})
        if old is not new:
            changed = [key for key, data in new.items() if old.get(key) is not data and old.get(key) != data]
            yield from ((name, key, old.get(key)) for key in (*changed, *old.keys() - new.keys()))


class History:
    def __init__(self) -> None:
        self.edition = 0  # goes up whenever an adventure changes
        self._steps: dict[str, _Steps] = {}

    def to_restore(self, adventure: str, direction: Direction) -> Items | None:
        steps: deque[_Step] = getattr(self._steps.get(adventure, _Steps()), direction)
        return steps[-1].before if steps else None

    def follow(self, before: Stored, after: Stored, command: dict[str, Any], clock: Callable[[], float]) -> None:
        """An item belongs to the adventure with whose id its own begins."""
        if before is after:
            return
        covers = before.get(COVERS.name, {}).keys() & after.get(COVERS.name, {}).keys()
        edits: dict[str, Items] = {}
        for name, key, old in _replaced(before, after):
            adventure = key.partition("/")[0]
            if adventure == OWN or adventure in covers:
                edits.setdefault(adventure, {})[name, key] = old
            elif name == COVERS.name:
                self._steps.pop(adventure, None)
        for adventure, items in edits.items():
            self.edition += 1
            self._record(self._steps.setdefault(adventure, _Steps()), items, command, clock())

    def _record(self, steps: _Steps, items: Items, command: dict[str, Any], time: float) -> None:
        if (direction := command.get("retrace")) is not None:
            source, target = (steps.undo, steps.redo) if direction == "undo" else (steps.redo, steps.undo)
            source.pop()
            target.append(_Step(items))
            return
        is_typed = command.get("type") == "set_value" and isinstance(command.get("value"), dict)
        box, last = command["path"] if is_typed else None, steps.undo[-1] if steps.undo else None
        if box and last and last.box == box and time - last.time < TYPING_SECONDS and not steps.redo:
            last.before, last.time = items | last.before, time
        else:
            steps.undo.append(_Step(items, box, time))
        steps.redo.clear()
