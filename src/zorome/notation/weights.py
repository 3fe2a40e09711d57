"""Exact distributions of whole numbers, as counts of equally likely ways. Nothing here makes a fraction."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, repeat
from math import comb
from operator import add, floordiv, mul, sub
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
    so_far = ways.get
    for second, factor in zip(*right, strict=True):
        for value, count in zip(map(operation, left.values, repeat(second)), left.ways, strict=True):
            ways[value] = so_far(value, 0) + count * factor
    return gathered(ways)


def added(left: Weights, right: Weights) -> Weights:
    if not (isinstance(left.values, range) and isinstance(right.values, range)):
        return combined(left, right, add)
    # As the digits of two long numbers, wide enough never to carry, the runs are convolved by one multiplication.
    width = (sum(left.ways) * sum(right.ways)).bit_length() // 8 + 1
    first, second = (int.from_bytes(b"".join([n.to_bytes(width) for n in side.ways])) for side in (left, right))
    digits = (first * second).to_bytes(width * (len(left.ways) + len(right.ways) - 1))
    ways = [int.from_bytes(digits[at : at + width]) for at in range(0, len(digits), width)]
    return run(left.values[0] + right.values[0], ways)


def multiplied(left: Weights, right: Weights) -> Weights:
    values, top = left.values, left.values[-1] * right.values[-1]
    if not (
        isinstance(values, range) and min(values[0], right.values[0]) > 0 and top < 8 * len(values) * len(right.ways)
    ):
        return combined(left, right, mul)
    # The products lie close together, so each multiple of the run is a slice of one list.
    ways = [0] * (top + 1)
    for step, factor in zip(*right, strict=True):
        places = slice(values.start * step, values.stop * step, step)
        ways[places] = [so_far + count * factor for so_far, count in zip(ways[places], left.ways, strict=True)]
    return Weights(list(compress(range(top + 1), ways)), list(filter(None, ways)))


def divided(left: Weights, right: Weights) -> Weights:
    """Rounded down. Neighbours in a run share a quotient, so running sums give each quotient's ways at once."""
    values = left.values
    if not (isinstance(values, range) and right.values[0] > 0):
        return combined(left, right, floordiv)
    below = [0, *accumulate(left.ways)]
    ways: dict[int, int] = {}
    for divisor, factor in zip(*right, strict=True):
        edges = [0, *below[divisor - values.start % divisor : -1 : divisor], below[-1]]
        for quotient, count in enumerate(map(sub, edges[1:], edges), values.start // divisor):
            ways[quotient] = ways.get(quotient, 0) + count * factor
    return gathered(ways)


def dice(numbers: Mapping[int, int]) -> list[int]:
    """The ways of each total, from the lowest, given how many dice there are with each number of sides.

    They are the coefficients of f, the product over the dice of (1 - x^sides) / (1 - x). Comparing f with its
    derivative gives each from the sum of all earlier ones and, for each kind of die, the sum of every sides-th.
    The upper half mirrors the lower.
    """
    spread = sum(number * (sides - 1) for sides, number in numbers.items())
    kinds = [(sides, number * sides, [0] * sides) for sides, number in numbers.items()]
    everyone = sum(numbers.values())
    ways, last, earlier = [1], 1, 0
    for k in range(1, spread // 2 + 1):
        earlier += last
        scaled = everyone * earlier
        for sides, factor, strides in kinds:
            strides[(k - 1) % sides] += last
            scaled -= factor * strides[k % sides]
        last = scaled // k
        ways.append(last)
    return ways + ways[: spread + 1 - len(ways)][::-1]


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
