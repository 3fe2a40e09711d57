"""A line, rolled and written."""

from dataclasses import dataclass
from typing import Any

from zorome.core.dice_commands import GameResult
from zorome.core.text import Lang
from zorome.notation import text
from zorome.notation.limits import Answered
from zorome.notation.reading import DiceCommand, fold, prefix, recall
from zorome.notation.rolling import Cup, Outcome, RollResult, throw


@dataclass(slots=True)
class Result:
    text: str
    outcome: Outcome
    details: dict[str, Any]
    comment: str = ""
    secret: bool = False
    success: bool = False
    failure: bool = False
    critical: bool = False
    fumble: bool = False

    def __str__(self) -> str:
        return self.text


def as_bcdice(line: str, game_ids: tuple[str, ...] | None, cup: Cup, lang: Lang = "ja") -> Result:
    """Roll a line. The few errors that BCDice gives as a result are one here too, with no outcome."""
    try:
        request = recall(line, game_ids)
    except Answered as answer:
        return Result(answer.text, None, {"refusal": str(answer)}, secret=prefix(fold(line))[0])
    if not request.repeats:
        return _single(request, throw(request.command, cup), lang)
    results = [_single(request, thrown, lang) for thrown in throws(request, cup)]
    outcomes = [result.outcome for result in results]
    written = text.repeated(result.text for result in results)
    return Result(written, None, {"outcomes": outcomes}, request.comment, request.secret)


def throws(request: DiceCommand, cup: Cup) -> list[RollResult | GameResult]:
    return [throw(request.command, cup) for _ in range(request.repeats or 1)]


def _single(request: DiceCommand, thrown: RollResult | GameResult, lang: Lang) -> Result:
    command, layout, _, secret, comment = request
    written, outcome = text.write(command, layout, thrown, lang), thrown.outcome
    if not isinstance(thrown, RollResult):
        success, critical, fumble = thrown.flags
        return Result(written, outcome, thrown.details, comment, secret, success, not success, critical, fumble)
    if thrown.total is None:
        return Result(written, outcome, {}, comment, secret)
    return Result(
        written, outcome, {"total": thrown.total}, comment, secret, outcome == "success", outcome == "failure"
    )
