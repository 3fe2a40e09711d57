"""From one command's text to its tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation import games, limits, text, tree
from zorome.notation.arithmetic import BY_ZERO, DividedByZero, evaluate
from zorome.notation.limits import Answered, Incomplete
from zorome.notation.tree import Brackets, Chain, Comparison, Expression, Negated, Pool

if TYPE_CHECKING:
    from lark import Lark

_NUMBERS = re.compile(r"([0-9]+)")
_SIGNS = {"=>": ">=", "≧": ">=", "=<": "<=", "≦": "<=", "==": "=", "!=": "<>", "=!": "<>", "≠": "<>"}
_EXTREMES = {"MAX": "KH", "MIN": "KL"}
_ENDLESS = Text("Every face would be rolled again, for ever.", "どの出目でも振り足しになり、終わりません。")
_NO_THRESHOLD = Text(
    "Say which faces are rolled again, as in {example}.", "{example} のように、振り足す出目を指定してください。"
)

# Lark's trees and tokens, whose shapes the grammar guarantees.
Node = Any


@cache
def _lark() -> Lark:
    from lark import Lark

    return Lark(Path(__file__).with_name("grammar.lark").read_text("utf-8"), parser="lalr", lexer="basic")


@lru_cache(maxsize=256)
def _outline(shape: str) -> Node | None:
    """Parsing is most of the cost of a roll, and commands that differ only in their numbers share one parse."""
    from lark import UnexpectedInput

    if max(accumulate((letter == "(") - (letter == ")") for letter in shape), default=0) > limits.DEPTH:
        raise limits.over(limits.DEPTH, "Brackets can be at most {limit} deep.", "かっこの入れ子は{limit}段までです。")
    try:
        return _lark().parse(shape)
    except UnexpectedInput:
        return None


def parse(command: str, game_ids: tuple[str, ...] | None, pack: object) -> tree.Command:
    """`game_ids` are the games whose commands are understood; None means every game."""
    parts = _NUMBERS.split(command)
    outline = _outline(command if "D66" in command else "0".join(parts[::2]))
    if outline is None:
        raise limits.malformed(command)
    builder = _Builder(command, map(int, parts[1::2]))
    if outline.data == "game":
        return builder.game(games.with_commands() if game_ids is None else game_ids, pack, *outline.children)
    built: tree.Command = getattr(builder, outline.data)(*outline.children)
    return built


class _Builder:
    """Has a method for each rule of the grammar, and takes the numbers in the order in which they were written."""

    __slots__ = ("command", "keeps_signs", "numbers", "rolls")

    def __init__(self, command: str, numbers: Iterator[int]) -> None:
        self.command = command
        self.numbers = numbers
        self.rolls = False
        self.keeps_signs = False  # a calculation is echoed with its 1--1, where a roll has 1+1

    # Commands

    def total(self, left: Node, sign: Node, right: Node) -> tree.Total:
        expression = self.expression(left)
        if not self.rolls:
            raise limits.malformed(self.command)
        if isinstance(right, str) and right == "?":
            return tree.Total(expression, None, _sign(sign))
        return tree.Total(expression, self.comparison(sign, right))

    def count(self, pools: Node, sign: Node, right: Node) -> tree.Count:
        return tree.Count(self.pools(pools), self.comparison(sign, right))

    def reroll(self, written: Node, before: Node, sign: Node, right: Node, after: Node) -> tree.Reroll:
        if before and after:
            raise limits.malformed(self.command)
        pools = self.pools(written)
        usual = sign or ">="
        again = before and self.comparison(before.children[0] or usual, before.children[1])
        comparison = self.comparison(sign, right)
        again = again or (self.comparison(after.children[0] or usual, after.children[1]) if after else comparison)
        if again is None:
            raise Incomplete(_NO_THRESHOLD.format(example="2R6>=5"))
        if any(again.hits(pool.sides) == pool.sides for pool in pools):
            raise Answered(_ENDLESS, text.endless_reroll(self.command))
        return tree.Reroll(pools, again, comparison)

    def open_ended(
        self, written: Node, before: Node, added: Node, sign: Node, right: Node, after: Node
    ) -> tree.OpenEnded:
        if before and after:
            raise limits.malformed(self.command)
        if not (before or after):
            raise Incomplete(_NO_THRESHOLD.format(example="2U6[6]"))
        pools = self.pools(written)
        threshold = self.constant(before) if before else 0
        modifier = evaluate(Chain(0, self.links(added.children)), self.no_dice) if added else 0
        comparison = self.comparison(sign, right)
        command = tree.OpenEnded(pools, self.constant(after) if after else threshold, modifier, comparison)
        if command.threshold <= 1:
            raise Answered(_ENDLESS, text.endless_open_ended(command))
        return command

    def tally(self, number: Node, letters: Node, sides: Node) -> tree.Tally:
        command = tree.Tally(self.pool(self.constant(number), self.constant(sides)), str(letters))
        if command.pool.sides > limits.TALLY_SIDES:
            many = Text("A tally takes dice of at most {n} sides.", "集計できるのは{n}面までのダイスです。")
            raise Answered(many.format(n=limits.TALLY_SIDES), text.tally_too_wide(command))
        return command

    def d66(self, written: Node) -> tree.D66:
        return tree.D66(written[3:])

    def calculation(self, written: Node) -> tree.Calculation:
        self.keeps_signs = True
        command = tree.Calculation(self.expression(written))
        try:
            evaluate(command.expression, self.no_dice)
        except DividedByZero:
            if self.rolls:
                raise limits.malformed(self.command) from None
            raise Answered(BY_ZERO, text.calculation_by_zero(command)) from None
        return command

    def game(
        self, game_ids: tuple[str, ...], pack: object, word: Node, left: Node, sign: Node, right: Node, *more: Node
    ) -> tree.Game:
        known = next((words[word] for words in map(games.words, game_ids) if word in words), None)
        if known is None:
            raise limits.malformed(self.command)
        make, example, about = known
        value = self.game_value(left)
        target = self.game_value(right) if right else None
        bracket = [self.game_value(node) for node in more[0].children] if more[0] else []
        at = self.game_value(more[1]) if more[1] else None
        command = make(value, target, bracket, at, pack) if not sign or _sign(sign) == ">=" else None
        if command is None:
            usage = Text(
                "Write {word} like this: {example} ({about}).", "{word} は {example} のように書きます（{about}）。"
            )
            raise Incomplete(usage.format(word=word, example=example, about=about))
        return tree.Game(command)

    # Their parts

    def game_value(self, node: Node) -> int:
        value = self.constant(node)
        if abs(value) > limits.GAME_VALUE:
            raise limits.over(limits.GAME_VALUE, "A value can be at most ±{limit}.", "値は±{limit}以内にしてください。")
        return value

    def comparison(self, sign: Node, right: Node) -> Comparison | None:
        return Comparison(_sign(sign), self.constant(right)) if sign else None

    def pools(self, node: Node) -> list[Pool]:
        written = []
        while node:
            node, number, sides = node.children
            written.append((number, sides))
        return [self.pool(self.constant(number), self.constant(sides)) for number, sides in reversed(written)]

    def pool(self, number: int, sides: int, keep: Node = None) -> Pool:
        limits.check_pool(number, sides)
        self.rolls = True
        if keep is None:
            return Pool(number, sides)
        letters, *written = keep.children
        how_many = self.constant(written[0]) if written and written[0] else 1
        if how_many < 0:
            raise limits.malformed(self.command)
        return Pool(number, sides, _EXTREMES.get(letters) or str(letters), how_many)

    def no_dice(self, pool: Pool) -> int:
        raise limits.malformed(self.command)

    def constant(self, node: Node) -> int:
        return next(self.numbers) if isinstance(node, str) else evaluate(self.expression(node), self.no_dice)

    def expression(self, node: Node) -> Expression:
        if isinstance(node, str):
            return next(self.numbers)
        rule, children = node.data, node.children
        if rule == "dice":
            number, sides, keep = children
            return self.pool(self.constant(number), self.constant(sides) if sides else 6, keep)
        if rule == "die":
            sides, keep = children
            if isinstance(sides, str) and sides == "66":
                raise Refused(Text("In a sum, write D66 as 1D66.", "式の中では、D66 は 1D66 と書いてください。"))
            return self.pool(1, self.constant(sides), keep)
        if rule == "brackets":
            return Brackets(self.expression(children[0]))
        if rule == "signed":
            times = children[:-1].count("-")
            times = times if self.keeps_signs else times % 2
            inner = self.expression(children[-1])
            return Negated(inner, times) if times else inner
        return Chain(self.expression(children[0]), self.links(children[1:]))

    def links(self, children: list[Node]) -> list[tuple[str, Expression, str]]:
        links: list[tuple[str, Expression, str]] = []
        nodes = iter(children)
        for token in nodes:
            if token.type == "ROUND":
                links[-1] = (*links[-1][:2], token.value)
                continue
            sign, operand = token.value, self.expression(next(nodes))
            if isinstance(operand, Negated) and sign in "+-" and not self.keeps_signs:
                sign, operand = "-" if sign == "+" else "+", operand.inner
            links.append((sign, operand, ""))
        return links


def _sign(token: Node) -> str:
    written = str(token)
    return _SIGNS.get(written, written)
