"""Random tables in BCDice's format: a name, the dice, and a `number:text` line for every result."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation import limits, tree
from zorome.notation.reading import fold
from zorome.notation.rolling import Cup, Group, RollResult, throw
from zorome.notation.text import ARROW

SOURCE_LIMIT = 100_000
NAME_LIMIT = 100

_DICE = re.compile(r"([0-9]{1,9})D([0-9]{1,9})|D66([ASDN]?)")
_ROW = re.compile(r"(\d{1,9})\s*[:：](.*)")


class Drawn(NamedTuple):
    number: int
    group: Group
    words: str


class RandomTable(NamedTuple):
    name: str
    dice: tree.Pool | tree.D66
    rows: dict[int, str]

    def draw(self, cup: Cup) -> Drawn:
        if isinstance(self.dice, tree.Pool):
            group = cup.group(self.dice)
        else:
            thrown = throw(self.dice, cup)
            assert isinstance(thrown, RollResult)
            group = thrown.groups[0]
        return Drawn(group.value, group, self.rows[group.value])

    def text(self, drawn: Drawn) -> str:
        return f"{self.name}({drawn.number}){ARROW}{drawn.words}"


def _lines(source: str) -> list[tuple[int, str]]:
    numbered = enumerate(re.split(r"\r\n|\r|\n", source.removeprefix("\ufeff")), 1)
    return [(number, line.strip()) for number, line in numbered if line.strip()]


@lru_cache(maxsize=32)
def read_table(source: str) -> RandomTable:
    if len(source) > SOURCE_LIMIT:
        raise limits.over(
            SOURCE_LIMIT, "A table can be at most {limit} characters long.", "表は{limit}文字以内にしてください。"
        )
    lines = _lines(source)
    written = _DICE.fullmatch(fold(lines[1][1])) if len(lines) > 1 else None
    if not written:
        raise Refused(
            Text(
                "Put the table’s name on the first line, and its dice, such as 1D6 or D66, on the second.",
                "1行目に表の名前を、2行目に 1D6 や D66 などのダイスを書いてください。",
            )
        )
    name = lines[0][1]
    if len(name) > NAME_LIMIT:
        raise limits.over(
            NAME_LIMIT,
            "A table’s name can be at most {limit} characters long.",
            "表の名前は{limit}文字以内にしてください。",
        )
    dice: tree.Pool | tree.D66
    results: range | list[int]
    if written[1]:
        dice = tree.Pool(int(written[1]), int(written[2]))
        limits.check_pool(dice.number, dice.sides)
        results = range(dice.number, dice.number * dice.sides + 1)
    else:
        dice = tree.D66(written[3])
        results = sorted({dice.read(*faces) for faces in product(range(1, 7), repeat=2)})
    rows = _rows(lines[2:], results)
    if missing := next((result for result in results if result not in rows), None):
        raise Refused(Text("There is no line for a roll of {n}.", "出目 {n} の行がありません。").format(n=missing))
    return RandomTable(name, dice, rows)


def _rows(lines: list[tuple[int, str]], results: range | list[int]) -> dict[int, str]:
    rows: dict[int, str] = {}
    for place, line in lines:
        row = _ROW.fullmatch(line)
        if not row:
            fault = Text("Line {line}: write it as number:text.", "{line}行目：「数字:内容」の形で書いてください。")
        elif int(row[1]) not in results:
            fault = Text("Line {line}: the dice cannot give that number.", "{line}行目：このダイスでは出ない数字です。")
        elif int(row[1]) in rows:
            fault = Text("Line {line}: that number has a line already.", "{line}行目：同じ数字の行がすでにあります。")
        else:
            rows[int(row[1])] = row[2].replace("\\n", "\n").strip()
            continue
        raise Refused(fault.format(line=place))
    return rows
