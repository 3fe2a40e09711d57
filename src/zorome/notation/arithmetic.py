"""BCDice's whole-number arithmetic."""

from collections.abc import Callable

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation.tree import Brackets, Chain, Expression, Negated, Pool

BY_ZERO = Text("That divides by zero.", "0で割ることはできません。")


class DividedByZero(Refused):
    pass


def apply(left: int, sign: str, right: int, rounding: str) -> int:
    if sign == "+":
        return left + right
    if sign == "-":
        return left - right
    if sign == "*":
        return left * right
    if right == 0:
        raise DividedByZero(BY_ZERO)
    if rounding in ("U", "C"):
        return -(-left // right)
    if rounding == "R":
        nearest = (2 * abs(left) + abs(right)) // (2 * abs(right))
        return nearest if (left < 0) == (right < 0) else -nearest
    return left // right


def evaluate(expression: Expression, roll: Callable[[Pool], int]) -> int:
    """The value of an expression, asking `roll` for each pool from left to right."""
    if isinstance(expression, int):
        return expression
    if isinstance(expression, Pool):
        return roll(expression)
    if isinstance(expression, Chain):
        value = evaluate(expression.first, roll)
        for sign, operand, rounding in expression.rest:
            value = apply(value, sign, evaluate(operand, roll), rounding)
        return value
    value = evaluate(expression.inner, roll)
    return -value if isinstance(expression, Negated) and expression.times % 2 else value


def pieces(expression: Expression, round_up: str = "U") -> list[str | int | Pool]:
    """An expression in reading order: signs, numbers and pools. A calculation writes rounding up as C."""
    if isinstance(expression, Chain):
        found = pieces(expression.first, round_up)
        for sign, operand, rounding in expression.rest:
            found.append(sign)
            found += pieces(operand, round_up)
            if rounding:
                found.append(round_up if rounding in "UC" else rounding)
        return found
    if isinstance(expression, Brackets):
        return ["(", *pieces(expression.inner, round_up), ")"]
    if isinstance(expression, Negated):
        return ["-" * expression.times, *pieces(expression.inner, round_up)]
    return [expression]
