"""How a fight is likely to end, as a screen shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from zorome.core.offers import Chance
from zorome.core.text import BLANK, Text


class Board(NamedTuple):
    """A game's state and its pack, as they would be stored."""

    state: dict[str, Any]
    pack: bytes


@dataclass(slots=True)
class Forecast:
    """With no `difficulty`, it is still being worked out, or `words` say why there is none."""

    words: Text = BLANK
    difficulty: str = ""
    name: Text = BLANK
    bar: Sequence[Chance] = ()
    risk: float = 0
    rounds: float = 0
    rounds_word: Text = BLANK
    death_rate: float = 0
    death_margin: float = 0
    battles: int = 0
    assumes: Text = BLANK
    easier: str = ""
    harder: str = ""
