"""The difference between two JSON documents, and applying it."""

from collections.abc import Iterable
from typing import Any

Document = dict[str, Any]
# Each step is [path, value], which sets, or [path], which deletes.
Patch = list[list[Any]]


def diff(old: Any, new: Any, path: tuple[str, ...] = ()) -> Patch:
    if old == new:
        return []
    if not (isinstance(old, dict) and isinstance(new, dict)) or (path and _reordered(old, new)):
        return [[list(path), new]]
    patch: Patch = [[[*path, key]] for key in old if key not in new]
    for key, value in new.items():
        if key not in old:
            patch.append([[*path, key], value])
        elif old[key] != value:
            patch += diff(old[key], value, (*path, key))
    return patch


def _reordered(old: Document, new: Document) -> bool:
    """Setting a key can only put it last, and the order of a dict is the order on the screen."""
    kept = [key for key in old if key in new]
    return kept != list(new)[: len(kept)]


def apply(document: Document, patch: Iterable[list[Any]]) -> Document:
    """A new document, which shares with the old one whatever did not change."""
    for path, *value in patch:
        document = parent = dict(document)
        for key in path[:-1]:
            child = parent[key] = dict(parent[key])
            parent = child
        if value:
            parent[path[-1]] = value[0]
        else:
            del parent[path[-1]]
    return document
