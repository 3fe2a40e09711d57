"""Everything at a table that cannot be foreseen. Tests hand in their own."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from zorome.core.dice import Dice, RandomDice


def _token() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Sources:
    dice: Dice = field(default_factory=RandomDice)
    clock: Callable[[], float] = time.time
    token: Callable[[], str] = _token
