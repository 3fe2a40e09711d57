"""A line as people type it: through an IME, with spaces, a secret S, a repeat and a comment."""

import re
import string
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation import limits, text
from zorome.notation.parser import parse
from zorome.notation.tree import Choice, Command

# One character for one, so that a place in the folded line is the same place in the typed one.
_FOLDS = {code + 0xFEE0: chr(code).upper() for code in range(0x21, 0x7F)} | str.maketrans(
    string.ascii_lowercase + "−–—―‐‑ーｰ×÷≥≤「」、", string.ascii_uppercase + "--------*/≧≦[],"
)

_PREFIX = re.compile(r"\s*(S)?(?:(?:REPEAT|REP|X)([0-9]+)\s+(?=\S)(S)?)?")
_CHOICE = re.compile(r"CHOICE([0-9]*)([\[(]|\s)")
_RANGE = re.compile(r"([A-Z])[-−–ー]([A-Z])|([a-z])[-−–ー]([a-z])|([0-9]+)[-−–ー]([0-9]+)")
_WORD = re.compile(r"\S+")
# A word that could carry on the command before it, because it holds nothing but operands and signs.
_CARRIES_ON = re.compile(
    r"(?:[-+*/<>=≧≦≠()\[\],.@?0-9]|!=|=!|(?<=[0-9)])(?:D?[KD][HL]|D?MAX|D?MIN|[DBRUCF])|D(?=[0-9(]))++"
)
_ENDS_IN_OPERAND = re.compile(r"[0-9][A-Z)\].]*+$|(?<=[<>=≧≦≠])\?$")
_TAKES_BRACKETS = re.compile(r"[A-Z]{2}|.*[RU][0-9(]")
_OPERATORS = "+-*/<>=!≧≦≠"


class DiceCommand(NamedTuple):
    command: Command
    layout: text.Layout
    repeats: int  # 0 when it is rolled once, without a number
    secret: bool
    comment: str


def fold(typed: str) -> str:
    """Half-width capitals, and one spelling for each sign."""
    return typed.upper() if typed.isascii() else typed.translate(_FOLDS)


def prefix(folded: str) -> tuple[bool, str | None, int]:
    """Whether the roll is secret, the digits of its repeat, and where the command itself begins."""
    found = _PREFIX.match(folded)
    assert found
    return bool(found[1] or found[3]), found[2], found.end()


def gather(folded: str, start: int) -> tuple[str, int]:
    """The command that begins at `start`, without its spaces, and where it ends."""
    line_break = folded.find("\n", start)
    words = _WORD.finditer(folded, start, len(folded) if line_break < 0 else line_break)
    first = next(words, None)
    if first is None or first.start() > start:
        return "", start
    command = joined = first[0]
    end = first.end()
    for word in words:
        limits.check_length(joined)
        openers = _OPERATORS + ("[,@" if _TAKES_BRACKETS.match(joined) else "")
        unclosed = joined.count("(") + joined.count("[") > joined.count(")") + joined.count("]")
        if not (_CARRIES_ON.fullmatch(word[0]) and (unclosed or joined[-1] in openers or word[0][0] in openers)):
            break
        joined += word[0]
        if unclosed or _ENDS_IN_OPERAND.search(joined, len(command)):
            command, end = joined, word.end()
    limits.check_length(command)
    return command, end


def read(line: str, game_ids: tuple[str, ...] | None = None, pack: object = None) -> DiceCommand:
    """`game_ids` are the games whose own commands are understood, and None means all of them."""
    if len(line) > limits.LENGTH + limits.COMMENT:
        raise limits.over(
            limits.LENGTH,
            f"A command can be at most {{limit}} characters long, and its comment {limits.COMMENT:,}.",
            f"コマンドは{{limit}}文字以内、コメントは{limits.COMMENT:,}文字以内にしてください。",
        )
    folded = fold(line)
    secret, digits, start = prefix(folded)
    repeats = limits.repeats(digits)
    if repeats and prefix(folded[start:])[1] is not None:
        raise Refused(Text("A repeat cannot be repeated.", "繰り返しの中で、さらに繰り返すことはできません。"))
    command: Command
    try:
        if choice := _CHOICE.match(folded, start):
            command, end = _choice(line, folded, choice)
        else:
            written, end = gather(folded, start)
            command = parse(written, game_ids, pack)
    except limits.Malformed:
        refusal = limits.malformed(line.strip())
        raise (_Unrepeatable(refusal.reason, text.unrepeatable(line[start:])) if repeats else refusal) from None
    return DiceCommand(command, text.layout(command), repeats, secret, line[end:].strip())


# Palettes and bots send the same lines again and again. A table's own pack never comes this way.
recall = lru_cache(maxsize=512)(read)


class _Unrepeatable(limits.Answered, limits.Malformed):
    pass


def _choice(line: str, folded: str, opening: re.Match[str]) -> tuple[Choice, int]:
    start = opening.end()
    brackets = {"[": "[]", "(": "()"}.get(opening[2], "")
    if brackets:
        end = _closing(folded, start, brackets) + 1
        inside = line[start : end - 1]
        # A Japanese comma is part of an item wherever half-width ones divide them.
        written = inside.split(",") if "," in inside else re.split("[，、]", inside)
    else:
        written, end = line[start:].split(), len(line)
    limits.check_length(line[opening.start() : end].rstrip())
    items = [item.strip() for item in written if item.strip()]
    if len(items) == 1:
        items = _spread(items[0])
    if len(items) > limits.ITEMS:
        raise limits.over(limits.ITEMS, "Choose among at most {limit} items.", "選択肢は{limit}個までです。")
    picks = int(opening[1] or 1)
    if not 1 <= picks <= len(items):
        few = Text(
            "List at least two items, and choose no more than there are, as in choice2[a,b,c].",
            "choice2[a,b,c] のように選択肢を2つ以上並べ、選ぶ数はそれ以下にしてください。",
        )
        raise Refused(few)
    return Choice(items, picks, brackets), end


def _closing(folded: str, start: int, brackets: str) -> int:
    """Where the bracket before `start` closes. An item may hold brackets of its own."""
    depth = 1
    for place in range(start, len(folded)):
        depth += (folded[place] == brackets[0]) - (folded[place] == brackets[1])
        if depth == 0:
            return place
    if brackets[1] not in folded[start:]:
        raise limits.malformed(folded)
    return folded.rindex(brackets[1])


def _spread(item: str) -> list[str]:
    """The items that A-D or 3-10 stands for, up to one past the limit. Any other lone item gives no choice."""
    found = _RANGE.fullmatch(unicodedata.normalize("NFKC", item))
    if not found:
        return []
    first, last = filter(None, found.groups())
    if first.isdigit():
        return [str(number) for number in range(int(first), int(last) + 1)[: limits.ITEMS + 1]]
    return [chr(code) for code in range(ord(first), ord(last) + 1)]
