"""The scenes as a chart: two columns of boxes, and arrows that keep to the gutters between them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from zorome.core.text import BLANK, Text

WIDTH, BOX_WIDTH, BOX_HEIGHT, PITCH, TOP = 350, 138, 42, 70, 14
_LEFT = (20, 192)  # of each column
_GUTTERS = {(0, 0): (10, 5, 15), (1, 1): (340, 345, 335)}
_BETWEEN = (175, 169, 181)
_BEND = 8


class Link(NamedTuple):
    source: str
    target: str
    label: Text = BLANK
    tone: str = "plain"


@dataclass(slots=True)
class Arrow:
    link: Link
    route: str
    label_at: tuple[int, int]


@dataclass(slots=True)
class Chart:
    boxes: Mapping[str, tuple[int, int]]
    arrows: Sequence[Arrow]
    height: int
    left: int  # of what is shown, which puts a single column in the middle


def _in_story_order(scenes: Sequence[str], onward: Mapping[str, Sequence[str]]) -> list[str]:
    """Each scene comes after those that lead to it, but for the ways back."""
    seen: set[str] = set()
    order: list[str] = []
    for root in (scene for scene in scenes if scene not in seen):
        seen.add(root)
        finished, trail = [], [(root, reversed(onward[root]))]
        while trail:
            _, ahead = trail[-1]
            if (target := next((one for one in ahead if one not in seen), None)) is None:
                finished.append(trail.pop()[0])
            else:
                seen.add(target)
                trail.append((target, reversed(onward[target])))
        order += reversed(finished)
    return order


def _cells(scenes: Sequence[str], links: Sequence[Link]) -> dict[str, tuple[int, int]]:
    """Each scene's row and column. One that nothing leads to goes by its place in the list."""
    onward, backward = defaultdict(list), defaultdict(list)
    for link in links:
        onward[link.source].append(link.target)
        backward[link.target].append(link.source)
    before = dict(zip(scenes[1:], scenes, strict=False))
    cells: dict[str, tuple[int, int]] = {}
    taken: set[tuple[int, int]] = set()
    for scene in _in_story_order(scenes, onward):
        parents = [cells[one] for one in backward[scene] if one in cells]
        row, column = max(parents or [cells.get(before.get(scene, ""), (-1, 0))])
        column = min(one for _, one in parents) if parents else column
        free = ((below, side) for below in range(row + 1, len(scenes)) for side in (column, 1 - column))
        cells[scene] = next(cell for cell in free if cell not in taken)
        taken.add(cells[scene])
    return cells


def _corner(cell: tuple[int, int]) -> tuple[int, int]:
    return _LEFT[cell[1]], TOP + cell[0] * PITCH


def _by_gutter(start: tuple[int, int], end: tuple[int, int], lane: int) -> tuple[str, tuple[int, int]]:
    (x1, y1), (x2, y2) = _corner(start), _corner(end)
    x1, x2 = (x + BOX_WIDTH * (lane > x) for x in (x1, x2))
    y1, y2, down = y1 + BOX_HEIGHT // 2 + 7, y2 + BOX_HEIGHT // 2 - 7, _BEND if y2 > y1 else -_BEND
    route = f"M{x1} {y1}Q{lane} {y1} {lane} {y1 + down}V{y2 - down}Q{lane} {y2} {x2} {y2}"
    if abs(lane - x2) > _BEND:
        turn = lane + (3 if x2 > lane else -3)
        route = f"M{x1} {y1}Q{lane} {y1} {lane} {y1 + down}V{y2 - down}Q{lane} {y2} {turn} {y2}H{x2}"
    x, y = _corner(end)
    return route, (x + 6, y - 4)


def chart(scenes: Sequence[str], links: Sequence[Link]) -> Chart:
    """The first of `scenes` is the start."""
    cells, arrows = _cells(scenes, links), []
    in_use: dict[tuple[int, int], int] = defaultdict(int)  # how many arrows pass each row, in each lane
    for link in links:
        start, end = cells[link.source], cells[link.target]
        (x1, y1), (x2, y2) = _corner(start), _corner(end)
        if end[0] == start[0] + 1:
            lean = 30 * (end[1] - start[1])
            x1, x2, y1 = x1 + BOX_WIDTH // 2 + lean, x2 + BOX_WIDTH // 2 - lean, y1 + BOX_HEIGHT
            route, label_at = f"M{x1} {y1}C{x1} {y1 + 18} {x2} {y2 - 24} {x2} {y2 - 6}V{y2}", (x2 + 7, y2 - 8)
        elif end[0] == start[0]:
            y = y1 + BOX_HEIGHT // 2 + (6 if x2 < x1 else -6)
            route, label_at = f"M{x1 + BOX_WIDTH * (x2 > x1)} {y}H{x2 + BOX_WIDTH * (x2 < x1)}", (x2 + 6, y2 - 4)
        else:
            rows = range(min(start[0], end[0]), max(start[0], end[0]) + 1)
            lanes = _GUTTERS.get((start[1], end[1]), _BETWEEN)
            lane = min(lanes, key=lambda one: sum(in_use[one, row] for row in rows))
            for row in rows:
                in_use[lane, row] += 1
            route, label_at = _by_gutter(start, end, lane)
        arrows.append(Arrow(link, route, label_at))
    rows_used = max((row for row, _ in cells.values()), default=0)
    left = 0 if any(column for _, column in cells.values()) else _LEFT[0] - (WIDTH - BOX_WIDTH) // 2
    boxes = {key: _corner(cell) for key, cell in cells.items()}
    return Chart(boxes, arrows, 2 * TOP + rows_used * PITCH + BOX_HEIGHT, left)
