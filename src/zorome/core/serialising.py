"""Turning a game's commands, events and state to and from plain data."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Union

from pydantic import Field, TypeAdapter, ValidationError

from zorome.core.events import S
from zorome.core.game import Game
from zorome.core.model import Model
from zorome.core.packs import Pack
from zorome.core.parts import Parts
from zorome.core.problems import explain


def by_type(models: Sequence[type[Model]]) -> Any:
    """The union of these models, told apart by their `type`."""
    return Annotated[Union[tuple(models)], Field(discriminator="type")]  # noqa: UP007


@cache
def _adapter(models: tuple[type[Model], ...]) -> TypeAdapter[Any]:
    return TypeAdapter(by_type(models))


def read_one_of(models: Sequence[type[Model]], data: object) -> Any:
    try:
        return _adapter(tuple(models)).validate_python(data)
    except ValidationError as failure:
        raise explain(failure, skip=1) from None


def dump(state: S) -> dict[str, Any]:
    return state.model_dump(mode="json")


def restore(game: Game[S], data: Mapping[str, Any], pack: Pack) -> S:
    """A fresh copy of a dumped state. With no data, a new table's."""
    return game.state.model_validate({**(data or game.new_table), "game_id": game.id, "pack": pack})


def copy_of(state: S, dumped: Mapping[str, Any] | None = None, parts: Mapping[str, Any] | None = None) -> S:
    """One to run a command on. Pass `dump(state)` and `state.parts.dump()` if they are at hand."""
    around = {"game_id": state.game_id, "pack": state.pack, "seats": state.seats, "casts": state.casts}
    own = {"parts": Parts(state.parts.dump() if parts is None else parts), "writing": state.writing.copy()}
    return type(state).model_validate({**(dump(state) if dumped is None else dumped), **around, **own})
