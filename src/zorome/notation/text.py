"""Commands and their results in BCDice's format, to the letter. Only the closing words have an English form."""

from collections.abc import Iterable
from typing import NamedTuple

from zorome.core.dice_commands import GameResult
from zorome.core.text import Lang, Text
from zorome.notation import limits, tree
from zorome.notation.arithmetic import pieces
from zorome.notation.rolling import Group, RollResult
from zorome.notation.tree import Comparison, Pool

ARROW = " ＞ "
VERDICTS = {"success": Text("Success", "成功"), "failure": Text("Failure", "失敗")}
SUCCESSES = Text("Successes: {n}", "成功数{n}")
_HIGHEST_AND_TOTAL = Text(" (highest/total)", "(最大/合計)")


class Layout(NamedTuple):
    """What can be written before the dice fall."""

    echo: str  # the command as it was understood
    working: str = ""  # a sum with {} for each pool


def layout(command: tree.Command) -> Layout:
    if not isinstance(command, tree.Total):
        return Layout(_echo(command))
    expression = command.expression
    echo = working = ""
    for piece in pieces(expression):
        if isinstance(piece, Pool):
            echo += f"{piece.number}D{piece.sides}{piece.keep}{piece.how_many if piece.keep else ''}"
            working += "{}"
        else:
            echo += str(piece)
            working += str(piece)
    lone_die = isinstance(expression, Pool) and expression.number == 1 and not expression.keep
    compared = f"{command.open_sign}?" if command.open_sign else _compared(command.comparison)
    return Layout(echo + compared, "" if lone_die else working)


def _compared(comparison: Comparison | None) -> str:
    return f"{comparison.sign}{comparison.target}" if comparison else ""


def _pools(pools: list[Pool], letter: str) -> str:
    return "+".join(f"{pool.number}{letter}{pool.sides}" for pool in pools)


def _added(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def _echo(command: tree.Command) -> str:
    match command:
        case tree.Count(pools, comparison):
            return _pools(pools, "B") + _compared(comparison)
        case tree.Reroll(pools, again, comparison):
            sign = "" if comparison and comparison.sign == again.sign else again.sign
            return f"{_pools(pools, 'R')}[{sign}{again.target}]{_compared(comparison)}"
        case tree.OpenEnded(pools, threshold, modifier, comparison):
            return f"{_pools(pools, 'U')}[{threshold}]{_added(modifier)}{_compared(comparison)}"
        case tree.Tally(pool, letters):
            return _pools([pool], letters)
        case tree.D66(order):
            return f"D66{order}"
        case tree.Calculation(tree.Brackets(expression)) | tree.Calculation(expression):
            return f"c({''.join(map(str, pieces(expression, 'C')))})"
        case tree.Choice(items, picks, brackets):
            listed = brackets[0] + ",".join(items) + brackets[1] if brackets else " " + " ".join(items)
            return f"choice{picks if picks > 1 else ''}{listed}"
    assert isinstance(command, tree.Game)
    return command.command.echo


def write(command: tree.Command, written: Layout, throw: RollResult | GameResult, lang: Lang = "ja") -> str:
    if not isinstance(throw, RollResult):
        return ARROW.join([f"({written.echo})", *(step(lang) for step in throw.steps())])
    if isinstance(command, tree.Total):
        working = written.working and written.working.format(*map(_with_faces, throw.groups)) + ARROW
        verdict = ARROW + VERDICTS[throw.outcome](lang) if isinstance(throw.outcome, str) else ""
        return f"({written.echo}){ARROW}{working}{throw.total}{verdict}"
    if isinstance(command, tree.Calculation):
        return f"{written.echo}{ARROW}{throw.total}"
    return ARROW.join([f"({written.echo})", *_steps(command, throw, lang)])


def _listed(faces: Iterable[int]) -> str:
    return ",".join(map(str, faces))


def _with_faces(group: Group) -> str:
    return f"{group.value}[{','.join(map(str, group.faces))}]"


def highest(command: tree.OpenEnded, throw: RollResult) -> int:
    return max(group.value for group in throw.groups) + command.modifier


def tallied(command: tree.Tally, throw: RollResult) -> str:
    counts = {face: throw.groups[0].faces.count(face) for face in range(1, command.pool.sides + 1)}
    return ", ".join(f"[{face}]×{count}" for face, count in counts.items() if count or command.letters == "TZ")


def _steps(command: tree.Command, throw: RollResult, lang: Lang) -> list[str]:
    successes = SUCCESSES(lang).format(n=throw.outcome)
    match command:
        case tree.Count(_, comparison):
            faces = _listed(face for group in throw.groups for face in group.faces)
            return [faces, successes] if comparison else [faces]
        case tree.Reroll():
            return [" + ".join(_listed(group.faces) for group in throw.groups), successes]
        case tree.OpenEnded(_, _, modifier, comparison):
            dice = ",".join(_with_faces(die) if len(die.faces) > 1 else str(die.value) for die in throw.groups)
            both = f"{highest(command, throw)}/{throw.total}{_HIGHEST_AND_TOTAL(lang)}"
            return [dice + _added(modifier), successes if comparison else both]
        case tree.Tally():
            return [_listed(throw.groups[0].faces), tallied(command, throw)]
        case tree.Choice(brackets=brackets):
            return [(", " if brackets else " ").join(throw.picked)]
    return [str(throw.outcome)]


def repeated(texts: Iterable[str]) -> str:
    return "\n\n".join(f"#{number}\n{text}" for number, text in enumerate(texts, 1))


# What BCDice gives as the result of a command that it understands but cannot carry out.


def endless_reroll(command: str) -> str:
    return f"{command}{ARROW}条件が間違っています。2R6>=5 あるいは 2R6[5] のように振り足し目標値を指定してください。"


def endless_open_ended(command: tree.OpenEnded) -> str:
    return f"({_echo(command)}){ARROW}無限ロールの条件がまちがっています"


def tally_too_wide(command: tree.Tally) -> str:
    return f"({_echo(command)}){ARROW}面数は1以上、{limits.TALLY_SIDES}以下としてください"


def calculation_by_zero(command: tree.Calculation) -> str:
    return f"{_echo(command)}{ARROW}ゼロ除算が発生したため計算できませんでした"


def unrepeatable(rest: str) -> str:
    return f"繰り返し対象のコマンドが実行できませんでした ({rest})"
