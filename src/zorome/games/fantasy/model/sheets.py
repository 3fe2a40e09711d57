"""The sheet file: reading one and writing one."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from zorome.core.faces import Face
from zorome.core.files import OneOf, fold, parse
from zorome.core.model import NameText
from zorome.core.refusal import Problems
from zorome.core.text import Text
from zorome.games.fantasy.model import legality
from zorome.games.fantasy.model.encounters import Particulars, particulars
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Build, Pack


class Sheet(Particulars):
    game: Annotated[Literal["fantasy"], OneOf({"fantasy": Text("Fantasy", "ファンタジー")})] = "fantasy"
    name: NameText
    face: Face | None = None


def _rule_problems_despite(pack: Pack, data: Mapping[str, Any]) -> list[Text]:
    """What can still be said about a file that could not be read whole."""
    given = {fold(str(key)): value for key, value in data.items()}
    readable: dict[str, Any] = {}
    for key in Build.model_fields.keys() & given.keys():
        try:
            readable[key] = getattr(parse(Build, {key: given[key]}, pack.lists), key)
        except Problems:
            continue
    unreadable = Build.model_fields.keys() - readable.keys()
    if given.keys() <= Sheet.model_fields.keys():
        # With no misspelled key about, a key that is absent was left out on purpose.
        unreadable &= given.keys()
    return [problem.reason for problem in legality.problems(pack, Build(**readable), frozenset(unreadable))]


def read(pack: Pack, data: Mapping[str, Any]) -> Sheet:
    """The sheet as written, legal or not. If it cannot be read, its broken rules are named as well."""
    try:
        return parse(Sheet, dict(data), pack.lists)
    except Problems as unreadable:
        raise Problems(unreadable.problems + _rule_problems_despite(pack, data)) from None


def read_legal(pack: Pack, data: Mapping[str, Any]) -> Sheet:
    sheet = read(pack, data)
    if problems := legality.problems(pack, sheet):
        raise Problems([problem.reason for problem in problems])
    return sheet


def write(fighter: Fighter, notes: str) -> dict[str, Any]:
    return {"game": "fantasy", **particulars(fighter, notes)}
