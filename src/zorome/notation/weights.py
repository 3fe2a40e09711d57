"""Exact distributions of whole numbers, as counts of equally likely ways. Nothing here makes a fraction."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import comb
from operator import add, sub
from typing import NamedTuple


class Weights(NamedTuple):
    """`values` rise. Where they have no gaps they are a range, which the fast paths look for."""

    values: Sequence[int]
    ways: list[int]


def run(low: int, ways: list[int]) -> Weights:
    return Weights(range(low, low + len(ways)), ways)


def gathered(ways: dict[int, int]) -> Weights:
    values = sorted(ways)
    ordered = [ways[value] for value in values]
    return run(values[0], ordered) if values[-1] - values[0] == len(values) - 1 else Weights(values, ordered)


def shifted(weights: Weights, by: int) -> Weights:
    if isinstance(weights.values, range):
        return run(weights.values[0] + by, weights.ways)
    return Weights([value + by for value in weights.values], weights.ways)


def negated(weights: Weights) -> Weights:
    if isinstance(weights.values, range):
        return run(-weights.values[-1], weights.ways[::-1])
    return Weights([-value for value in reversed(weights.values)], weights.ways[::-1])


def combined(left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
    ways: dict[int, int] = {}
    for second, second_ways in zip(*right, strict=True):
        for first, first_ways in zip(*left, strict=True):
            value = operation(first, second)
            ways[value] = ways.get(value, 0) + first_ways * second_ways
    return gathered(ways)


def added(left: Weights, right: Weights) -> Weights:
    if not (isinstance(left.values, range) and isinstance(right.values, range)):
        return combined(left, right, add)
    short, long = sorted((left.ways, right.ways), key=len)
    ways = [0] * (len(short) + len(long) - 1)
    for start, factor in enumerate(short):
        stop = start + len(long)
        ways[start:stop] = map(add, ways[start:stop], map(factor.__mul__, long))
    return run(left.values[0] + right.values[0], ways)


def dice(number: int, sides: int) -> list[int]:
    """The ways of each total of `number` dice, from the lowest.

    They are the coefficients of f = ((1 - x^sides) / (1 - x))^number. Comparing f with its derivative gives each from
    three earlier ones, and the upper half mirrors the lower.
    """
    if number == 1:
        return [1] * sides
    spread = number * (sides - 1)
    ways = [0] * sides + [1]  # the leading zeros stand for the totals below the lowest
    first, second = 1 - sides - number * sides, spread + sides
    for k in range(spread // 2):
        ways.append(((k + number) * ways[-1] + (k + first) * ways[k + 1] + (second - k) * ways[k]) // (k + 1))
    lower = ways[sides:]
    return lower + lower[: spread + 1 - len(lower)][::-1]


def with_dice(ways: list[int], number: int, sides: int) -> list[int]:
    """Add dice to a run of totals. Each is a sliding window, which two running sums give without multiplying."""
    padding = [0] * sides
    for _ in range(number):
        ways = list(accumulate(map(sub, ways + padding[1:], padding + ways)))
    return ways


def _ways_below(number: int, kept: int, face: int) -> Iterator[int]:
    """With the lowest kept die on `face`: the ways to place the dice above it and to roll the others.

    There is one answer for each count of dice above it, from the most down to none.
    """
    dropped = number - kept
    all_dropped_lower = (face - 1) ** (dropped + 1)
    rest = face**dropped  # rolls of the dice not above `face` in which at most `dropped` are below it
    for above in reversed(range(kept)):
        rest = face * rest - comb(number - above - 1, dropped) * all_dropped_lower
        yield comb(number, above) * rest


def highest(number: int, sides: int, kept: int) -> list[int]:
    """The ways of each total of the `kept` highest dice, from the lowest.

    A die above `face` has the series x (1 - x^(sides - face)) / (1 - x). The numerators are sparse, so they are
    gathered by the power of the denominator, and each division by 1 - x is one running sum.
    """
    ways = [0] * (kept * sides + 1)
    faces = [_ways_below(number, kept, face) for face in range(1, sides + 1)]
    for above in reversed(range(kept)):
        signed = [-comb(above, j) if j % 2 else comb(above, j) for j in range(above + 1)]
        for face, below in enumerate(faces, 1):
            weight, place = next(below), kept * face + above
            if face == sides:
                ways[kept * face] += 0 if above else weight
                continue
            for coefficient, at in zip(signed, range(place, len(ways), sides - face), strict=False):
                ways[at] += coefficient * weight
        if above:
            ways = list(accumulate(ways))
    return ways[kept:]


def highest_of(number: int, faces: Sequence[int], kept: int) -> Weights:
    """The same for a die whose `faces`, in rising order, are not evenly spaced."""
    ways: Counter[int] = Counter()
    for rank, face in enumerate(faces, 1):
        excess: Counter[int] = Counter()
        for weight in _ways_below(number, kept, rank):
            before, excess = excess, Counter({0: weight})
            for so_far, count in before.items():
                for higher in faces[rank:]:
                    excess[so_far + higher - face] += count
        ways.update({kept * face + more: count for more, count in excess.items()})
    return gathered(ways)


def successes(number: int, hits: int, misses: int) -> Weights:
    return run(0, [comb(number, k) * hits**k * misses ** (number - k) for k in range(number + 1)])
