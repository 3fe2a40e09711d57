"""What must hold for any line at all. The property tests and the fuzzer both check it."""

import random
import re
from contextlib import suppress

import zorome
from zorome.core.dice import RandomDice
from zorome.core.text import Text
from zorome.notation.chat import interpret
from zorome.notation.result import as_bcdice
from zorome.notation.rolling import Cup
from zorome.notation.tables import read_table

VALUES = {"STR": 9, "罰": -2}
TABLES = {"天気": "天気\n1D2\n1:晴れ\n2:雨"}


def rolled(line, seed=0):
    """The result and its faces, or None and no faces for a refusal."""
    cup = Cup(RandomDice(random.Random(seed)))
    try:
        result = as_bcdice(line, None, cup)
    except zorome.Refused as refusal:
        assert refusal.reason.en
        assert refusal.reason.ja
        return None, []
    return result, [face for _, faces in cup.drawn for face in faces]


def check_roll(line):
    result, faces = rolled(line)
    if result is None or "refusal" in result.details:
        return
    assert zorome.roll(line, dice=faces) == result
    assert line.rstrip().endswith(result.comment)
    # The echo is the command as it was understood, so it must be understood in the same way again.
    echo = re.match(r"\((\S+)\) ＞", result.text)
    if echo and len(echo[1]) < 500 and not echo[1].startswith("choice"):
        assert zorome.roll(echo[1], dice=faces).outcome == result.outcome


def check_odds(line):
    with suppress(zorome.Refused):
        chances = zorome.odds(line)
        assert abs(sum(chances.shares().values()) - 1) < 1e-9
        result, _ = rolled(line)
        assert result is None or chances[result.outcome] > 0


def check_chat(line):
    with suppress(zorome.Refused):
        if roll := interpret(line, "fantasy", None, VALUES, TABLES):
            assert roll.command
            event = roll.roll(RandomDice(random.Random(0)), "ann", Text.same("Ann"))
            stored = type(event).model_validate_json(event.model_dump_json())
            assert stored.tell(None, None) == event.tell(None, None)


def check_table(source):
    with suppress(zorome.Refused):
        table = read_table(source)
        assert table.text(table.draw(Cup(RandomDice(random.Random(0))))).startswith(table.name)
