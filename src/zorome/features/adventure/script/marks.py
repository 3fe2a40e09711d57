"""Ids as a file writes them, and the marks that say what a key of the format holds."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from zorome.core.files import fold
from zorome.core.model import one_line


@dataclass(frozen=True)
class Refers:
    """Marks an id, each id of a list, or each key of a table, with what it names."""

    to: Literal["scene", "speaker", "handout", "clue", "counter", "flag", "thing", "backdrop", "harm", "rest", "hearer"]


@dataclass(frozen=True)
class ByGame:
    """Marks a table whose keys are the game's. Its model is the attribute of that name on the game's guide."""

    model: Literal["check", "reward", "trap"]


@dataclass(frozen=True)
class Asset:
    """Marks the id of a picture or a piece of music. In an adventure's ZIP, it is the name of a file there."""

    kind: Literal["picture", "music"]


def _numbered(value: Any) -> Any:
    return dict(enumerate(value)) if isinstance(value, list) else value


# A file has a list. Each item is given an id, so that play can go on pointing at it while the list is edited.
NUMBERED = BeforeValidator(_numbered)
ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)

Key = Annotated[str, Field(max_length=80), AfterValidator(lambda key: fold(one_line(key)))]
Keys = Annotated[list[Key], ONE_OR_MORE, Field(max_length=30)]
