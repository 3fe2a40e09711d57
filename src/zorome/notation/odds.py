"""The exact distribution of a command's outcome. The work is priced first, and refused if it is too much."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from itertools import product
from math import log2
from typing import NamedTuple

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation import tree, weights
from zorome.notation.arithmetic import apply
from zorome.notation.reading import DiceCommand
from zorome.notation.tree import Brackets, Chain, Comparison, Expression, Negated, Pool
from zorome.notation.weights import Weights

# Prices are in microseconds on a modest machine. They bound memory too, since every stored weight is paid for.
BUDGET = 2_000_000
# Python will not write out a number of over 4,300 digits.
MOST_BITS = 14_000
_D66_FACES = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]

Outcome = int | str


class Odds(Mapping[Outcome, Fraction]):
    """Each possible outcome's chance. A fraction is made only when it is asked for, as reducing it is the dear part."""

    def __init__(self, ways: Mapping[Outcome, int]) -> None:
        self._ways = {outcome: count for outcome, count in ways.items() if count} if 0 in ways.values() else ways
        self._total = sum(ways.values())

    def __getitem__(self, outcome: Outcome) -> Fraction:
        return Fraction(self._ways[outcome], self._total)

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._ways)

    def __len__(self) -> int:
        return len(self._ways)

    def __repr__(self) -> str:
        return repr(dict(self))

    def shares(self) -> dict[Outcome, float]:
        return {outcome: count / self._total for outcome, count in self._ways.items()}


class _Plan(NamedTuple):
    """What is known of a distribution before it is worked out. All but `work` are bounds."""

    low: int
    high: int
    size: int  # how many values
    bits: float  # of the total weight
    price: float
    work: Callable[[], Weights]


def odds(request: DiceCommand) -> Odds:
    if request.repeats:
        raise Refused(
            Text("Ask for the odds of one roll, without the repeat.", "繰り返しを外し、1回分の確率を調べてください。")
        )
    match request.command:
        case tree.Game(command):
            return Odds(dict(command.weights().items()))
        case tree.Total(expression, Comparison() as comparison):
            values, ways = _afford(_plan(expression))
            passed = sum(count for value, count in zip(values, ways, strict=True) if comparison.holds(value))
            return Odds({"failure": sum(ways) - passed, "success": passed})
        case tree.Total(expression) | tree.Calculation(expression):
            return _listed(_plan(expression))
        case tree.Count(pools, Comparison() as comparison):
            return _listed(_counted(pools, comparison))
        case tree.Reroll(pools, again, Comparison() as comparison) if not any(again.hits(p.sides) for p in pools):
            return _listed(_counted(pools, comparison))
        case tree.OpenEnded(comparison=Comparison() as comparison) as command:
            return _listed(_add(*(_open_ended(command, pool, comparison) for pool in command.pools)))
        case tree.D66() as command:
            return Odds(Counter(sorted(command.read(*faces) for faces in product(range(1, 7), repeat=2))))
        case tree.Choice(items, 1):
            return Odds(Counter(items))
        case tree.Reroll(comparison=Comparison()) | tree.OpenEnded():
            raise Refused(
                Text(
                    "Dice that are rolled again have no highest result, so their odds have no end.",
                    "振り足しのあるダイスは結果に上限がないため、確率を列挙できません。",
                )
            )
    raise Refused(
        Text(
            "That has no single outcome to give odds for. Try a sum, or count successes as in 3B6>=4.",
            "結果がひとつの値になりません。合計か、3B6>=4 のような成功数で調べてください。",
        )
    )


def _afford(plan: _Plan, extra: float = 0) -> Weights:
    if plan.bits > MOST_BITS or plan.price + plan.size * _adding(plan.bits) * 3 + extra > BUDGET:
        raise _too_much()
    return plan.work()


def _too_much() -> Refused:
    return Refused(
        Text(
            "The exact odds of that would take more than a couple of seconds. Try fewer dice or fewer sides.",
            "正確な確率を求めるには時間がかかりすぎます。ダイスの個数か面数を減らしてください。",
        )
    )


def _listed(plan: _Plan) -> Odds:
    # Whoever asks will want the fractions, so their price counts too.
    values, ways = _afford(plan, plan.size * (3 + plan.bits / 150 + (plan.bits / 500) ** 2))
    return Odds(dict(zip(values, ways, strict=True)))


def _adding(bits: float) -> float:
    return 0.07 + bits / 15_000


def _multiplying(bits: float, other: float) -> float:
    return 0.07 + _adding(bits + other) + bits * other / 600_000


def _constant(value: int) -> _Plan:
    return _Plan(value, value, 1, 0, 0, lambda: weights.run(value, [1]))


def _plan(expression: Expression) -> _Plan:
    match expression:
        case int():
            return _constant(expression)
        case Pool():
            return _pool(expression)
        case Brackets(inner):
            return _plan(inner)
        case Negated(inner, times):
            return _negate(_plan(inner)) if times % 2 else _plan(inner)
    return _sum(expression) if expression.rest[0][0] in "+-" else _product(expression)


def _is_plain(pool: Pool) -> bool:
    return pool.sides != tree.D66_SIDES and len(pool.kept()) == pool.number


def _pool(pool: Pool) -> _Plan:
    number, sides, places = pool.number, pool.sides, pool.kept()
    kept = len(places)
    if _is_plain(pool):
        return _dice({sides: number}, number)
    if kept == 0:
        return _constant(0)
    if kept == number:
        six = _dice({6: number}, number)
        return _add(_operate([six, _constant(10)], [("*", "")]), six)
    bits = number * log2(sides)
    if sides == tree.D66_SIDES:
        price = 36 * 14 * 18 * kept**2 * (0.2 + _adding(bits))
        plan = _Plan(
            11 * kept, 66 * kept, 55 * kept + 1, bits, price, lambda: weights.highest_of(number, _D66_FACES, kept)
        )
    else:
        price = (
            sides * kept * (4 + _multiplying(bits, 3 * number) + kept * (_multiplying(bits, kept) / 2 + _adding(bits)))
        )
        size = kept * (sides - 1) + 1
        plan = _Plan(
            kept, kept * sides, size, bits, price, lambda: weights.run(kept, weights.highest(number, sides, kept))
        )
    # Every die is symmetrical, so keeping the lowest mirrors keeping the highest.
    return plan if places.start else _shift(_negate(plan), plan.low + plan.high)


def _dice(numbers: dict[int, int], low: int) -> _Plan:
    """Plain dice, as how many there are of each kind, with the lowest total at `low`."""
    size = sum(number * (sides - 1) for sides, number in numbers.items()) + 1
    bits = sum(number * log2(sides) for sides, number in numbers.items())
    price = size * (3 + 2 * len(numbers)) * _adding(bits)
    return _Plan(low, low + size - 1, size, bits, price, lambda: weights.run(low, weights.dice(numbers)))


def _sum(chain: Chain) -> _Plan:
    """Plain dice are pooled whatever their sign: taking a die away is adding it, and moving the totals down."""
    numbers: dict[int, int] = {}
    low = 0
    others = []
    for sign, operand, _ in [("+", chain.first, ""), *chain.rest]:
        if isinstance(operand, int):
            low += operand if sign == "+" else -operand
        elif isinstance(operand, Pool) and _is_plain(operand):
            numbers[operand.sides] = numbers.get(operand.sides, 0) + operand.number
            low += operand.number if sign == "+" else -operand.number * operand.sides
        else:
            others.append(_plan(operand) if sign == "+" else _negate(_plan(operand)))
    return _add(_dice(numbers, low), *others) if numbers else _shift(_add(*others), low) if others else _constant(low)


def _shift(plan: _Plan, by: int) -> _Plan:
    return plan._replace(low=plan.low + by, high=plan.high + by, work=lambda: weights.shifted(plan.work(), by))


def _negate(plan: _Plan) -> _Plan:
    price = plan.price + plan.size * 0.1
    return _Plan(-plan.high, -plan.low, plan.size, plan.bits, price, lambda: weights.negated(plan.work()))


def _add(first: _Plan, *others: _Plan) -> _Plan:
    low, high, size, bits, price, _ = first
    for other in others:
        low, high = low + other.low, high + other.high
        price += other.price + size * other.size * (0.3 + _multiplying(bits, other.bits))
        size, bits = _bounded(min(size * other.size, high - low + 1)), bits + other.bits
    return _Plan(
        low, high, size, bits, price, lambda: reduce(weights.added, (plan.work() for plan in (first, *others)))
    )


def _bounded(size: int) -> int:
    if size > BUDGET:
        raise _too_much()
    return size


def _product(chain: Chain) -> _Plan:
    operands = [_plan(chain.first), *(_plan(operand) for _, operand, _ in chain.rest)]
    return _operate(operands, [(sign, rounding) for sign, _, rounding in chain.rest])


def _operate(operands: list[_Plan], signs: list[tuple[str, str]]) -> _Plan:
    low, high, size, bits, price, _ = operands[0]
    for other, (sign, rounding) in zip(operands[1:], signs, strict=True):
        # A quotient is largest next to a divisor of zero.
        rights = [right for right in (other.low, other.high, -1, 1) if other.low <= right <= other.high]
        ends = [apply(left, sign, right, rounding) for left in (low, high) for right in rights if right or sign == "*"]
        digits = max(abs(low), abs(high)).bit_length(), max(abs(other.low), abs(other.high)).bit_length()
        price += other.price + size * other.size * (0.7 + _multiplying(bits, other.bits) + _multiplying(*digits))
        low, high = min(ends, default=0), max(ends, default=0)
        size, bits = _bounded(min(size * other.size, high - low + 1)), bits + other.bits

    def work() -> Weights:
        result = operands[0].work()
        for other, (sign, rounding) in zip(operands[1:], signs, strict=True):
            result = _operated(result, sign, other.work(), rounding)
        return result

    return _Plan(low, high, size, bits, price, work)


def _operated(left: Weights, sign: str, right: Weights, rounding: str) -> Weights:
    if sign == "*":
        return weights.multiplied(left, right)
    if 0 in right.values:
        raise Refused(Text("That could divide by zero.", "0で割る場合があるため、確率を求められません。"))
    if rounding == "R":
        return weights.combined(left, right, lambda dividend, divisor: apply(dividend, sign, divisor, rounding))
    if rounding in ("U", "C"):
        return weights.negated(weights.divided(weights.negated(left), right))
    return weights.divided(left, right)


def _successes(number: int, bits: float, price: float, chances: Callable[[], tuple[int, int]]) -> _Plan:
    """How many of `number` dice succeed. `chances` gives one die's ways to succeed and to fail."""
    bits *= number
    price += number * (3 + _multiplying(bits, bits))
    return _Plan(0, number, number + 1, bits, price, lambda: weights.successes(number, *chances()))


def _counted(pools: list[Pool], comparison: Comparison) -> _Plan:
    def plan(pool: Pool) -> _Plan:
        hits = comparison.hits(pool.sides)
        return _successes(pool.number, log2(pool.sides), 0, lambda: (hits, pool.sides - hits))

    return _add(*map(plan, pools))


def _open_ended(command: tree.OpenEnded, pool: Pool, comparison: Comparison) -> _Plan:
    """Every total past the target compares alike, so only the totals up to it need to be followed."""
    sides, threshold = pool.sides, command.threshold
    last = _bounded(max(comparison.target - command.modifier, 0))
    rolls = last // threshold + 1 if threshold <= sides else 1

    def chances() -> tuple[int, int]:
        ways = sides**rolls
        rolling = [ways] + [0] * last  # the ways to stand on each total with another roll to come
        stopped = [0] * (last + 1)
        for total in range(last):
            share = rolling[total] // sides
            for face in range(1, min(sides, last - total) + 1):
                (rolling if face >= threshold else stopped)[total + face] += share
        hits = sum(count for total, count in enumerate(stopped) if comparison.holds(total + command.modifier))
        hits += (ways - sum(stopped)) * comparison.holds(last + 1 + command.modifier)
        return hits, ways - hits

    bits = rolls * log2(sides)
    return _successes(pool.number, bits, last * (1 + min(sides, last) * (0.1 + _adding(bits))), chances)
