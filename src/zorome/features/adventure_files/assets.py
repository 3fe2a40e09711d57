"""Finding, and renaming, every picture and piece of music that an adventure names."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from zorome.core.faces import Face
from zorome.core.files import parse
from zorome.features.adventure.script import Asset
from zorome.features.adventure.script.maps import Map
from zorome.storage.packages import Kind

Rename = Callable[[Kind, str], str]
T = TypeVar("T")


def _face(face: Face, rename: Rename) -> Face:
    return face.with_pictures_renamed(lambda name: rename("portrait", name))


def _model(model: BaseModel, rename: Rename) -> BaseModel:
    changes = {}
    for key, field in type(model).model_fields.items():
        value, asset = getattr(model, key), next((mark for mark in field.metadata if isinstance(mark, Asset)), None)
        if (
            value
            and (
                new := rename("map" if isinstance(model, Map) else asset.kind, value)
                if asset
                else renamed(value, rename)
            )
            != value
        ):
            changes[key] = new
    return model.model_copy(update=changes) if changes else model


def _table(table: dict[Any, Any], rename: Rename) -> dict[Any, Any]:
    """A foe is kept as plain data, and so is its face."""
    face = table.get("face")
    if isinstance(face, dict) and isinstance(face.get("pictures"), dict):
        return table | {"face": _face(parse(Face, face), rename).model_dump()}
    return {key: renamed(each, rename) for key, each in table.items()}


def renamed(value: T, rename: Rename) -> T:
    """A copy, in which each asset has the name that `rename` gives it. With "", it is left out."""
    new: Any = value
    if isinstance(value, Face):
        new = _face(value, rename)
    elif isinstance(value, BaseModel):
        new = _model(value, rename)
    elif isinstance(value, dict):
        new = _table(value, rename)
    elif isinstance(value, list):
        new = [renamed(each, rename) for each in value]
    result: T = new
    return result


def assets_of(value: object) -> dict[str, Kind]:
    """In order. One with two uses has that which keeps more of it."""
    found: dict[str, Kind] = {}

    def note(kind: Kind, name: str) -> str:
        if found.get(name, "portrait") == "portrait" or kind == "map":
            found[name] = kind
        return name

    renamed(value, note)
    return found
