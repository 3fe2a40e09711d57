"""Rolling a command's dice."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from zorome.core.dice import UNNAMED, Dice, Purpose
from zorome.core.dice_commands import GameResult
from zorome.notation import limits, tree
from zorome.notation.arithmetic import evaluate
from zorome.notation.tree import Comparison, Pool

Outcome = int | str | None


class Group(NamedTuple):
    """Dice that are read together: a pool, one round of rerolls, or one open-ended die with its extra rolls."""

    value: int
    faces: Sequence[int]
    sides: int


class RollResult(NamedTuple):
    outcome: Outcome
    total: int | None
    groups: Sequence[Group]
    picked: Sequence[str] = ()


# Nobody owns a die with as many sides as there are things to choose from.
_CHOICE = Purpose("choice", by_hand=False)


class Cup:
    """The dice of one request. It keeps what was drawn, and stops at the limit."""

    __slots__ = ("by", "dice", "drawn", "groups", "left", "purpose")

    def __init__(self, dice: Dice, by: str = "", purpose: Purpose = UNNAMED) -> None:
        self.dice = dice
        self.by = by
        self.purpose = purpose
        self.left = limits.DRAWS
        self.drawn: list[tuple[int, tuple[int, ...]]] = []
        self.groups: list[Group] = []

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        self.left -= count
        if self.left < 0:
            raise limits.over(
                limits.DRAWS,
                "One command can roll at most {limit} dice.",
                "1回のコマンドで振れるダイスは{limit}個までです。",
            )
        faces = self.dice.roll(count, sides, by, purpose)
        self.drawn.append((sides, faces))
        return faces

    def faces(self, count: int, sides: int) -> tuple[int, ...]:
        return self.roll(count, sides, self.by, self.purpose)

    def group(self, pool: Pool) -> Group:
        faces = self.faces(pool.number, pool.sides)
        return Group(sum(faces), faces, pool.sides)

    def add_up(self, pool: Pool) -> int:
        faces: Sequence[int]
        if pool.sides == tree.D66_SIDES:
            pairs = self.faces(2 * pool.number, 6)
            faces = [tens * 10 + units for tens, units in zip(pairs[::2], pairs[1::2], strict=True)]
        else:
            faces = self.roll(pool.number, pool.sides, self.by, self.purpose)
        if pool.keep:
            faces, kept = sorted(faces), pool.kept()
            value = sum(faces[kept.start : kept.stop])
        else:
            value = sum(faces)
        self.groups.append(Group(value, faces, pool.sides))
        return value


def throw(command: tree.Command, cup: Cup) -> RollResult | GameResult:
    if isinstance(command, tree.Total):
        cup.groups = []
        total = evaluate(command.expression, cup.add_up)
        if command.comparison is None:
            return RollResult(total, total, cup.groups)
        return RollResult("success" if command.comparison.holds(total) else "failure", total, cup.groups)
    match command:
        case tree.Game(own):
            return own.roll(cup, cup.by, cup.purpose)
        case tree.Count(pools, comparison):
            groups = [cup.group(pool) for pool in pools]
            return RollResult(_successes(groups, comparison) if comparison else None, None, groups)
        case tree.Reroll():
            return _reroll(command, cup)
        case tree.OpenEnded():
            return _open_ended(command, cup)
        case tree.Tally(pool):
            return RollResult(None, None, [cup.group(pool)])
        case tree.D66():
            faces = cup.faces(2, 6)
            value = command.read(*faces)
            return RollResult(value, value, [Group(value, faces, 6)])
        case tree.Calculation(expression):
            value = evaluate(expression, cup.add_up)
            return RollResult(value, value, ())
        case tree.Choice(items, picks):
            left = list(items)
            picked = [left.pop(cup.roll(1, len(left), cup.by, _CHOICE)[0] - 1) for _ in range(picks)]
            return RollResult(", ".join(picked), None, (), picked)


def _successes(groups: Sequence[Group], comparison: Comparison) -> int:
    return sum(comparison.holds(face) for group in groups for face in group.faces)


def _reroll(command: tree.Reroll, cup: Cup) -> RollResult:
    waiting = deque(command.pools)
    groups = []
    while waiting:
        group = cup.group(waiting.popleft())
        groups.append(group)
        if again := _successes([group], command.again):
            waiting.append(Pool(again, group.sides))
    return RollResult(_successes(groups, command.comparison) if command.comparison else 0, None, groups)


def _open_ended(command: tree.OpenEnded, cup: Cup) -> RollResult:
    groups = []
    for pool in command.pools:
        for _ in range(pool.number):
            faces = [*cup.faces(1, pool.sides)]
            while faces[-1] >= command.threshold:
                faces += cup.faces(1, pool.sides)
            groups.append(Group(sum(faces), faces, pool.sides))
    if comparison := command.comparison:
        return RollResult(sum(comparison.holds(group.value + command.modifier) for group in groups), None, groups)
    total = sum(group.value for group in groups) + command.modifier
    return RollResult(total, total, groups)
