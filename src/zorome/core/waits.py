"""What holds play up. With no GM to go on regardless, the table can take the step for whoever is awaited."""

from collections.abc import Callable
from typing import NamedTuple

from zorome.core.model import Model
from zorome.core.text import Text

THE_HOST = "host"  # in place of a seat


class Wait(NamedTuple):
    """All but `step` is shown to everyone, so it holds no secret."""

    key: str  # stays the same for as long as the same thing is awaited
    seat: str
    what: Text  # what the table would do, in a few words
    step: Callable[[], Model]  # the command that is sent in that seat's name
