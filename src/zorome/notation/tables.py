"""Random tables: a name, the dice, and a line for every result. BCDice's format, and the ways people write one."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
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
MOST_RESULTS = 50_000
CCFOLIA = "/ROLL-TABLE"

_DICE = re.compile(r"D66(?P<order>[ASDN]?)(?![0-9A-Z])|(?P<count>[0-9]{0,9})D(?P<sides>[0-9]{1,9}|%|(?<=[0-9]D))")
_NAMED_DICE = re.compile(rf"(?<![0-9A-Z])(?:{_DICE.pattern})(?![0-9A-Z])")
_SPAN = re.compile(r"(\d{1,9})(?: *[-−–—‐ー－~～〜] *(\d{1,9}))?")
_NUMBERS = rf"(?P<numbers>{_SPAN.pattern}(?:[,，、・] ?{_SPAN.pattern})*+)"
_ROW = re.compile(rf"{_NUMBERS}(?:\s*[:：]|[^\S\t]*\t)(?P<words>.*)")
# "1. Rain" and "1 Rain" are numbered, but "2 goblins" in a plain list is not.
_LOOSE_ROW = re.compile(rf"{_NUMBERS}(?:[.．)）、,，](?!\d)|\s)(?P<words>.*)")
_BULLET = re.compile(r"^(?:[-*]\s|[・•])")
_BCDICE = re.compile(r"[^\n]+\n(?:[0-9]+D[0-9]+|D66[ASDN]?)(?:\n\d+\s*:[^\n]*)*+")

Dice = tree.Pool | tree.D66
Numbered = tuple[int, str]  # a line, after its number in the source


class Drawn(NamedTuple):
    number: int
    group: Group
    words: str


class RandomTable(NamedTuple):
    name: str
    dice: Dice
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


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Two names are one if they differ only in case, width, spaces, or how an accent is stored."""
    return "".join(fold(unicodedata.normalize("NFKC", name).casefold()).split())


def _lines(source: str) -> list[Numbered]:
    if len(source) > SOURCE_LIMIT:
        raise limits.over(
            SOURCE_LIMIT, "A table can be at most {limit} characters long.", "表は{limit}文字以内にしてください。"
        )
    numbered = enumerate(re.split(r"\r\n|\r|\n", source.removeprefix("\ufeff")), 1)
    return [(number, line.strip()) for number, line in numbered if line.strip()]


def _unheaded() -> Refused:
    return Refused(
        Text(
            "Put the table’s name on the first line, its dice (1D6, D66) on the second, and then its results.",
            "1行目に表の名前、2行目に 1D6 や D66 などのダイス、3行目からは結果を書いてください。",
        )
    )


def read_bcdice_table(source: str) -> RandomTable:
    """BCDice's clients tell a table from other text by its being refused, so nothing is guessed here."""
    if not _BCDICE.fullmatch("\n".join(fold(line) for _, line in _lines(source))):
        raise _unheaded()
    return read_table(source)


@lru_cache(maxsize=32)
def read_table(source: str) -> RandomTable:
    lines = _lines(source)
    if lines and fold(lines[0][1]) == CCFOLIA:
        del lines[0]
    if len(lines) < 3:
        raise _unheaded()
    # A spreadsheet may have the dice in a cell beside the name, or over the column of numbers.
    heading, *lines = lines
    cells = [cell.strip() for cell in heading[1].split("\t") if cell.strip()]
    written = _DICE.fullmatch(fold(lines[0][1].partition("\t")[0].strip()))
    name = " ".join(cell for cell in cells if written or not _DICE.fullmatch(fold(cell)))
    lines = lines[bool(written) :]
    if "\t" in lines[0][1] and not _ROW.fullmatch(lines[0][1]) and len(lines) > 1 and _ROW.fullmatch(lines[1][1]):
        del lines[0]  # the columns' headings
    if not name or (_ROW.fullmatch(heading[1]) and not written):
        raise _unheaded()
    if len(name) > NAME_LIMIT:
        raise limits.over(
            NAME_LIMIT,
            "A table’s name can be at most {limit} characters long.",
            "表の名前は{limit}文字以内にしてください。",
        )
    written = written or _NAMED_DICE.search(fold(heading[1]))
    dice = _dice(written) if written else None
    pattern = _numbering(lines)
    return RandomTable(name, *(_numbered(lines, pattern, dice) if pattern else _listed(lines, dice)))


def _dice(written: re.Match[str]) -> Dice:
    if written["order"] is not None:
        return tree.D66(written["order"])
    return _pool(int(written["count"] or 1), int(written["sides"].replace("%", "100") or 6))


def _pool(number: int, sides: int) -> tree.Pool:
    limits.check_pool(number, sides)
    return tree.Pool(number, sides)


def _results(dice: Dice) -> Sequence[int]:
    if isinstance(dice, tree.Pool):
        return range(dice.number, dice.number * dice.sides + 1)
    return sorted({dice.read(*faces) for faces in product(range(1, 7), repeat=2)})


def _numbering(lines: list[Numbered]) -> re.Pattern[str] | None:
    """How the lines are numbered, or None for a plain list."""
    loose = [_ROW.fullmatch(line) or _LOOSE_ROW.fullmatch(line) for _, line in lines]
    firsts = [next(_spans(row))[0] for row in loose if row]
    if len(firsts) == len(lines) and firsts == sorted(set(firsts)):
        return _LOOSE_ROW
    return _ROW if any(_ROW.fullmatch(line) for _, line in lines) else None


def _spans(row: re.Match[str]) -> Iterator[tuple[int, int]]:
    """On percentile dice, 00 is 100."""
    for first, last in _SPAN.findall(row["numbers"]):
        low, high = (100 if len(digits) == 2 and not int(digits) else int(digits) for digits in (first, last or first))
        yield low, high


def _words(written: str) -> str:
    return " ".join(filter(None, written.split("\t"))).replace("\\n", "\n").strip()


def _listed(lines: list[Numbered], dice: Dice | None) -> tuple[Dice, dict[int, str]]:
    dice = dice or _pool(1, len(lines))
    results = _results(dice)
    if len(results) != len(lines):
        uneven = Text(
            "These dice give {results} results, and the list has {lines}. Number the lines, or leave the dice out.",
            "このダイスの出目は{results}通りですが、結果は{lines}行あります。各行に出目を書くか、ダイスの指定を消してください。",
        )
        raise Refused(uneven.format(results=len(results), lines=len(lines)))
    return dice, {n: _words(_BULLET.sub("", line)) for n, (_, line) in zip(results, lines, strict=True)}


def _dice_for(spans: list[tuple[int, int]]) -> Dice:
    """The usual dice for a table that runs from its least number to its greatest."""
    least, most = min(low for low, _ in spans), max(high for _, high in spans)
    if (least, most) == (11, 66):
        return tree.D66("")
    return _pool(least, 6) if most == 6 * least else _pool(1, most)


def _numbered(lines: list[Numbered], pattern: re.Pattern[str], dice: Dice | None) -> tuple[Dice, dict[int, str]]:
    found = {}
    for place, line in lines:
        if not (row := _ROW.fullmatch(line) or pattern.fullmatch(line)):
            fault = Text("Line {line}: write it as number:text.", "{line}行目：「数字:内容」の形で書いてください。")
            raise Refused(fault.format(line=place))
        found[place] = row
    dice = dice or _dice_for([span for row in found.values() for span in _spans(row)])
    results = _results(dice)
    if len(results) > MOST_RESULTS:
        raise limits.over(MOST_RESULTS, "A table has at most {limit} results.", "表の出目は{limit}通りまでです。")
    rows: dict[int, str] = {}
    for place, row in found.items():
        for low, high in _spans(row):
            _fill(rows, results, low, high, _words(row["words"]), place)
    if missing := next((result for result in results if result not in rows), None):
        raise Refused(Text("There is no line for a roll of {n}.", "出目 {n} の行がありません。").format(n=missing))
    return dice, rows


def _fill(rows: dict[int, str], results: Sequence[int], low: int, high: int, words: str, place: int) -> None:
    if low not in results or high not in results or low > high:
        fault = Text("Line {line}: the dice cannot give that number.", "{line}行目：このダイスでは出ない数字です。")
        raise Refused(fault.format(line=place))
    for result in results[results.index(low) : results.index(high) + 1]:
        if result in rows:
            fault = Text("Line {line}: that number has a line already.", "{line}行目：同じ数字の行がすでにあります。")
            raise Refused(fault.format(line=place))
        rows[result] = words
