"""Which random table a line of chat calls for."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.notation import limits
from zorome.notation.reading import fold, prefix
from zorome.notation.tables import NAME_LIMIT, name_key

_LONGEST = 3 * NAME_LIMIT  # a name as it may be typed: decomposed, or with more spaces
_ANY_TABLE = re.compile(r"(?![A-Z])\s*\S{1,40}(?<![発代公])表(?!\w)")  # SNSで発表 and Sランクの代表 are talk
_REPEAT_BEGUN = re.compile(r"(?:X|R|RE|REP|REPE|REPEA|REPEAT)[0-9]*")
_ALIKE = 0.7


class Call(NamedTuple):
    name: str
    secret: bool = False
    repeats: int = 0
    comment: str = ""


def find_call(line: str, tables: Mapping[str, str]) -> Call | None:
    """An open roll is a table's name and no more, so that a sentence about it stays talk. A secret one may go on."""
    keys = {name_key(name): name for name in tables}

    def named(typed: str) -> str | None:
        if len(typed) > _LONGEST:
            return None
        return typed.strip() if typed.strip() in tables else keys.get(name_key(typed))

    if name := named(line):
        return Call(name)
    folded = fold(line)
    secret, digits, start = prefix(folded)
    # The S of a name such as Storms is no secret mark.
    if digits is not None and folded[start - 1] == "S" and named(line[start - 1 :]):
        secret, start = folded.startswith("S"), start - 1
    if name := named(line[start:]):
        return Call(name, secret, limits.repeats(digits))
    for end in range(min(len(line) - 1, start + _LONGEST), start, -1) if secret else ():
        if (line[end].isspace() or _stands_apart(line, start)) and (name := named(line[start:end])):
            return Call(name, True, limits.repeats(digits), line[end:].strip().lstrip("。、.,:：").strip())
    return None


def _stands_apart(line: str, start: int) -> bool:
    """Whether the S before `start` is a mark, rather than the first letter of an English word."""
    return not "a" <= line[start : start + 1] <= "z"


def refuse_a_missed_secret(line: str, tables: Mapping[str, str]) -> None:
    """For a line that calls no table: after an S, a misspelt name must not make it talk."""
    secret, _, start = prefix(fold(line))
    if not (secret and _stands_apart(line, start)):
        return
    typed = name_key(line[start : start + _LONGEST])
    keys = [key for key in map(name_key, tables) if len(key) > 2]
    if _ANY_TABLE.match(line, start) or any(_begins_like(typed, key) for key in keys):
        raise Refused(
            Text(
                "That looks like a secret roll, but you have no random table of that name. Nothing was sent.",
                "シークレットで表を振ろうとしたようですが、その名前のランダム表は使えません。送信していません。",
            )
        )


def _begins_like(typed: str, key: str) -> bool:
    return len(typed) >= len(key) / 2 and SequenceMatcher(None, typed[: len(key)], key).ratio() >= _ALIKE


def may_become_secret(line: str, tables: Mapping[str, str]) -> bool:
    """Whether a half-typed line, which so far is talk, could still end as a secret roll."""
    secret, digits, start = prefix(fold(line))
    typed = name_key(line[start : start + _LONGEST])
    is_first_word = len(line[start:].split()) < 2 and len(typed) < 10
    if digits is not None or _REPEAT_BEGUN.fullmatch(fold(line)):
        return True
    return secret and (is_first_word or any(name_key(one).startswith(typed) for one in tables))
