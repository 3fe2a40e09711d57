"""A character or a foe, apart from its numbers and wounds, which are each game's own."""

from collections.abc import Iterable

from zorome.core.model import Model
from zorome.core.text import COMMA, Text


class Actor(Model):
    """Its owner and its face are in the state's `owners` and `portraits`."""

    id: str
    name: Text
    letter: str = ""  # tells foes of one name apart
    is_foe: bool = False
    hidden: bool = False

    @property
    def label(self) -> Text:
        return Text(f"{self.name.en} {self.letter}", self.name.ja + self.letter) if self.letter else self.name


def listed(actors: Iterable[Actor]) -> Text:
    return COMMA.join(actor.label for actor in actors)
