"""Finding, and changing, the pack's ids in a sheet or an entry: whatever its model marks with `Ref`."""

from collections.abc import Callable, Iterator, Sequence
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

from zorome.core.files import Ref

M = TypeVar("M", bound=BaseModel)
# Given the sections that an id may be in, and the id.
Rename = Callable[[Sequence[str], str], str]


def _forms(annotation: Any) -> Iterator[Any]:
    """Each type that it allows, and each of its marks."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        for part in get_args(annotation):
            yield from _forms(part)
    else:
        yield annotation


def _inner(forms: list[Any], container: type, place: int) -> list[Any]:
    return [inner for form in forms if get_origin(form) is container for inner in _forms(get_args(form)[place])]


def _value(value: Any, forms: list[Any], rename: Rename) -> Any:
    if isinstance(value, BaseModel):
        return renamed(value, rename)
    if isinstance(value, list):
        return [_value(each, _inner(forms, list, 0), rename) for each in value]
    if isinstance(value, dict):
        keys, values = _inner(forms, dict, 0), _inner(forms, dict, 1)
        return {_value(key, keys, rename): _value(each, values, rename) for key, each in value.items()}
    ref = next((form for form in forms if isinstance(form, Ref)), None)
    return rename(ref.sections, value) if ref and isinstance(value, str) else value


def renamed(model: M, rename: Rename) -> M:
    changes = {}
    for key, field in type(model).model_fields.items():
        old = getattr(model, key)
        if (new := _value(old, [*_forms(field.annotation), *field.metadata], rename)) != old:
            changes[key] = new
    return model.model_copy(update=changes) if changes else model


def references(model: BaseModel) -> list[tuple[Sequence[str], str]]:
    """Each as `Rename` is given it."""
    found = []

    def note(sections: Sequence[str], key: str) -> str:
        found.append((sections, key))
        return key

    renamed(model, note)
    return found
