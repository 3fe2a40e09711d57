"""Changing one value of a stored adventure, such that what is stored can always be played."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from zorome.core.files import Overriding, Reading
from zorome.core.model import NameText
from zorome.core.packs import Entry
from zorome.core.problems import explain
from zorome.core.refusal import Refused
from zorome.features.adventure.own_pack import OwnPack
from zorome.features.adventure.proofreading import check_fight
from zorome.features.adventure.script import Fight
from zorome.features.editor.options import Known
from zorome.features.editor.shapes import GONE, UNNAMED, Path, Shape, parts_of
from zorome.features.editor.state import home_of, stored_item

T = TypeVar("T")
# Given a value's shape and the value, or None where it is left out; returns the same.
Change = Callable[[Shape, Any], Any]
_NAME: TypeAdapter[Any] = TypeAdapter(NameText)
_PICKED = ("choice", "switch")
_NO_PLACE = 99


def _read(validate: Callable[..., T], data: Any, reading: Reading | None = None) -> T:
    """A fault is told beside its box, and so without its place."""
    try:
        return validate(data, context=reading)
    except ValidationError as failure:
        raise explain(failure, skip=_NO_PLACE) from None


def as_name(typed: Any) -> Any:
    blank = not any(str(one).strip() for one in (typed.values() if isinstance(typed, dict) else [typed or ""]))
    return to_jsonable_python(UNNAMED if blank else _read(_NAME.validate_python, typed))


class Rewriter:
    def __init__(self, known: Known) -> None:
        self.known = known

    def _validated(self, model: type[BaseModel], data: Any) -> Any:
        return _read(model.model_validate, data, Reading(self.known.own.pack.lists))

    def checked(self, shape: Shape, data: Any) -> Any:
        """A game's table as the game reads it. Any other is checked with the item that it is in."""
        if data is None or shape.model is None:
            return data
        if shape.model is Fight:
            check_fight(self.known.game, self.known.own.pack, self._validated(Fight, data))
        if not (shape.of_game and isinstance(data, dict)):
            return data
        beside = {key: data[key] for key in shape.fields.keys() - shape.model.model_fields.keys() if key in data}
        read = self._validated(shape.model, {key: value for key, value in data.items() if key not in beside})
        whole = issubclass(shape.model, Entry | Overriding)
        return read.model_dump(mode="json", exclude={"unlisted"}, exclude_defaults=not whole) | beside

    def _settled(self, shape: Shape, data: dict[str, Any], changed: str) -> Any:
        """Of two keys that rule each other out, such as a check's skill and its ability, the one just picked stays."""
        try:
            return self.checked(shape, data)
        except Refused:
            rivals = [key for key in data if key != changed and shape.of_game and shape.inner(key).kind in _PICKED]
            for rival in rivals if shape.inner(changed).kind in _PICKED else ():
                with suppress(Refused):
                    return self.checked(shape, {key: value for key, value in data.items() if key != rival})
            raise

    def _first(self, shape: Shape) -> str:
        assert shape.options
        if not (options := self.known.every(shape.options)):
            raise Refused(GONE)
        return options[0].id

    def starter(self, shape: Shape) -> Any:
        """The plainest value that is allowed."""
        if shape.kind == "row":
            data = {key: self.starter(one) for key, one in shape.fields.items() if one.required}
            try:
                return self.checked(shape, data)
            except Refused:
                # It needs one of several keys.
                key = next(key for key, one in shape.fields.items() if one.kind == "choice" and key not in data)
                return self.checked(shape, data | {key: self._first(shape.fields[key])})
        if shape.kind == "choice":
            return self._first(shape)
        if shape.kind == "list" and shape.item:
            return [self.starter(shape.item) for _ in range(shape.fewest)]
        if shape.kind in ("whole", "decimal"):
            return max(shape.least or 0, 0)
        dice = "1D6" if (shape.least or 0) >= 0 else -1
        return {"name": as_name(""), "amount": dice, "prose": "", "string": "", "switch": False}.get(shape.kind, {})

    def present(self, shape: Shape, data: Any) -> Any:
        """A list or a table to write in, where it has been left out so far."""
        if data is None:
            data = self.starter(shape) if shape.default is None else shape.default
        return [data] if shape.kind == "list" and not isinstance(data, list) else data

    def _rewritten(self, shape: Shape, data: Any, path: Path, change: Change) -> Any:
        if not path:
            return self.checked(shape, change(shape, data))
        step, inner, data = path[0], shape.inner(path[0]), self.present(shape, data)
        parts = dict(parts_of(data))
        if step not in parts and shape.kind not in ("row", "map"):
            raise Refused(GONE)
        parts[step] = self._rewritten(inner, parts.get(step), path[1:], change)
        kept = {key: value for key, value in parts.items() if value is not None}
        return list(kept.values()) if isinstance(data, list) else self._settled(shape, kept, step)

    def rewrite(self, path: Path, change: Change) -> None:
        """It refuses, and changes nothing, if the result is not an adventure's."""
        known = self.known
        collection, key, head = home_of(known.adventure, path)
        before = stored_item(known.state, known.adventure, path)
        data = self._rewritten(known.format.at(head), before, path[len(head) :], change)
        item = _read(collection.item.model_validate, data)
        if path[:1] == ("pack",):
            OwnPack(known.game, known.state.pack, item.pack)
        known.state.writing.put(collection, key, item)
