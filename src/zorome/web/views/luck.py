"""The table's open rolls, beside what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import zorome
from zorome.storage.record import Draw
from zorome.table.table import Table
from zorome.web.view_context import SharedPanel, TableContext

MOST_ROLLS = 2_000
MOST_CHARTS = 4
MOST_BARS = 20


@dataclass(slots=True)
class Chart:
    dice: str
    rolls: int
    entered: int
    mean: float
    expected_mean: float
    bars: Sequence[tuple[int, int, float]]  # a total, how often it came, how often it should
    top: float


def _open_draws(table: Table) -> Iterator[Draw]:
    """Only what everyone saw: a foe's dice can betray its numbers."""
    for entry in table.journal.log():
        if not entry.undone and (entry.body.audience is None or entry.id in table.record.shown):
            yield from (draw for draw in entry.body.draws if draw.seat)


def _chart(count: int, sides: int, draws: list[Draw]) -> Chart:
    dice, totals = f"{count}D{sides}", Counter(sum(draw.faces) for draw in draws)
    bars = [(int(total), totals[int(total)], float(share) * len(draws)) for total, share in zorome.odds(dice).items()]
    mean = sum(totals.elements()) / len(draws)
    top = max(max(seen, expected) for _, seen, expected in bars)
    return Chart(dice, len(draws), sum(d.entered for d in draws), mean, count * (sides + 1) / 2, sorted(bars), top)


def luck(context: TableContext) -> list[Chart]:
    kinds: dict[tuple[int, int], list[Draw]] = defaultdict(list)
    for draw in islice(_open_draws(context.table), MOST_ROLLS):
        if 0 < draw.need.count * (draw.need.sides - 1) < MOST_BARS:
            kinds[draw.need.count, draw.need.sides].append(draw)
    commonest = sorted(kinds, key=lambda kind: -len(kinds[kind]))[:MOST_CHARTS]
    return [_chart(*kind, kinds[kind]) for kind in commonest]


PANELS = {"luck": SharedPanel(luck, shows=())}  # too costly to count again after each step
