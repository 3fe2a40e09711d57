"""Finding known names in running text."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from zorome.core.files import Names
from zorome.core.letters import searchable

T = TypeVar("T")


def spelled(names: Names) -> dict[str, str]:
    """The ids, by each way of writing them. A name such as 隠密/偵察 is two."""
    return {
        spelling: key
        for key, name in names.items()
        for spelling in (key.replace("_", " "), name.en, *name.ja.split("/"))
    }


@lru_cache(maxsize=64)
def _finder(spellings: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str, str]]:
    plain = {searchable(spelling): spelling for spelling in spellings if spelling}
    longest_first = "|".join(map(re.escape, sorted(plain, key=len, reverse=True))) or "(?!)"
    # A Latin name is a whole word, or its plural. Japanese has no spaces to go by.
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}({longest_first})(?:e?s)?{edge}"), plain


def mentioned(words: str, known: Mapping[str, T]) -> list[T]:
    """What the words name, in their order, whatever the case, width or kana."""
    pattern, spellings = _finder(tuple(known))
    return [known[spellings[found]] for found in pattern.findall(searchable(words))]
