"""The difference between two JSON documents, and applying it."""

from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse, repeat
from operator import is_not
from typing import Any

Document = dict[str, Any]
# Each step is [path, value], which sets, or [path], which deletes.
Patch = list[list[Any]]
_ABSENT = object()


def diff(old: Any, new: Any, path: tuple[str, ...] = ()) -> Patch:
    if old == new:
        return []
    if not (isinstance(old, dict) and isinstance(new, dict)) or (path and _reordered(old, new)):
        return [[list(path), new]]
    patch: Patch = [[[*path, key]] for key in filterfalse(new.__contains__, old)]
    for key in differing(new, old):
        patch += diff(old[key], new[key], (*path, key)) if key in old else [[[*path, key], new[key]]]
    return patch


def differing(these: Mapping[str, Any], others: Mapping[str, Any]) -> list[str]:
    """The keys whose values are not the very same in `others`. A collection can be long, so no Python loop runs."""
    return list(compress(these, map(is_not, these.values(), map(others.get, these, repeat(_ABSENT)))))


def _reordered(old: Document, new: Document) -> bool:
    """Setting a key can only put it last, and the order of a dict is the order on the screen."""
    kept = list(filter(new.__contains__, old))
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
