"""How much one command may ask for."""

from zorome.core.letters import shortened
from zorome.core.model import one_line
from zorome.core.refusal import Refused
from zorome.core.text import Text

LENGTH = 1_000
COMMENT = 10_000
DEPTH = 50
DICE = 200
SIDES = 10_000
DRAWS = 10_000
REPEATS = 100
ITEMS = 100
TALLY_SIDES = 20
GAME_VALUE = 9_999


class Answered(Refused):
    """A refusal that BCDice gives as the command's result. Those who stand in for BCDice answer with `text`."""

    def __init__(self, reason: Text, text: str) -> None:
        super().__init__(reason)
        self.args = (reason, text)
        self.text = text


def over(limit: int, en: str, ja: str) -> Refused:
    """The refusal of something past `limit`, which both wordings name as {limit}."""
    return Refused(Text(en, ja).format(limit=f"{limit:,}"))


def check_pool(number: int, sides: int) -> None:
    if not 1 <= number <= DICE:
        raise over(DICE, "Roll from 1 to {limit} dice in one term.", "一度に振れるダイスは1〜{limit}個です。")
    if not 1 <= sides <= SIDES:
        raise over(SIDES, "A die has from 1 to {limit} sides.", "ダイスの面数は1〜{limit}にしてください。")


def check_length(command: str) -> None:
    if len(command) > LENGTH:
        raise over(
            LENGTH, "A command can be at most {limit} characters long.", "コマンドは{limit}文字以内にしてください。"
        )


def repeats(digits: str | None) -> int:
    """How often a command is repeated: 0 when no number is given."""
    if digits is None:
        return 0
    check_length(digits)
    if not 1 <= int(digits) <= REPEATS:
        raise over(REPEATS, "Repeat from 1 to {limit} times.", "繰り返しは1〜{limit}回にしてください。")
    return int(digits)


def shown(typed: str) -> str:
    """A little of what was typed, fit to quote in a refusal."""
    return one_line(shortened(typed[:LENGTH], 40))


class Malformed(Refused):
    """Not a command at all. In chat it may be ordinary talk."""


class Incomplete(Refused):
    """It begins as a command does, but its parts do not fit. In chat it may be a name, such as FM802."""


def malformed(typed: str) -> Malformed:
    reason = Text(
        "“{typed}” is not a dice command. Write one like 2D6+3>=10, with a space before any comment.",
        "「{typed}」はダイスコマンドとして読めません。2D6+3>=10 のように書き、コメントの前には空白を入れてください。",
    )
    return Malformed(reason.format(typed=shown(typed)))
