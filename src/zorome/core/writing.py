"""What people have typed and kept: notes, handouts, adventures. Play's Undo never reaches it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from zorome.core.model import Model

Item = TypeVar("Item", bound=Model)
Stored = Mapping[str, Mapping[str, Any]]  # by collection, then by id
_Read = dict[tuple[str, str], tuple[object, Any]]  # each item that has been read, beside the data that it was read from


@dataclass(frozen=True)
class Collection(Generic[Item]):
    """Items of one kind, each under an id. An item is replaced whole, and never changed in place."""

    name: str
    item: type[Item]
    keys: str = r"[\w/]+"  # a pattern that every id fits


class _Items(Mapping[str, Item]):
    """Reads an item when it is first wanted, so that a step costs the same however much has been written."""

    def __init__(self, collection: Collection[Item], stored: Mapping[str, Any], read: _Read) -> None:
        self._collection, self._stored, self._read = collection, stored, read

    def __getitem__(self, key: str) -> Item:
        data, place = self._stored[key], (self._collection.name, key)
        if place not in self._read or self._read[place][0] is not data:
            self._read[place] = data, self._collection.item.model_validate(data)
        item: Item = self._read[place][1]
        return item

    def __contains__(self, key: object) -> bool:
        return key in self._stored

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored)

    def __len__(self) -> int:
        return len(self._stored)


class Writing:
    """Every collection of one table. A step of play can only `add`; `put` and `drop` are for a `WritingCommand`."""

    def __init__(self, stored: Stored | None = None, read: _Read | None = None) -> None:
        self.stored: Stored = stored or {}
        self.editable = False
        self._read = {} if read is None else read

    def copy(self) -> "Writing":
        return Writing(self.stored, self._read)

    def __getitem__(self, collection: Collection[Item]) -> Mapping[str, Item]:
        return _Items(collection, self.stored.get(collection.name, {}), self._read)

    def add(self, collection: Collection[Item], key: str, item: Item) -> None:
        """What is there already stays, so that a step that is made again cannot overwrite later writing."""
        if key not in self[collection]:
            self._set(collection, key, item)

    def put(self, collection: Collection[Item], key: str, item: Item) -> None:
        assert self.editable, "only a WritingCommand changes writing"
        self._set(collection, key, item)

    def drop(self, collection: Collection[Item], key: str) -> None:
        assert self.editable, "only a WritingCommand changes writing"
        kept = {other: data for other, data in self.stored.get(collection.name, {}).items() if other != key}
        self.stored = {**self.stored, collection.name: kept}
        self._read.pop((collection.name, key), None)

    def _set(self, collection: Collection[Item], key: str, item: Item) -> None:
        data = item.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        self.stored = {**self.stored, collection.name: {**self.stored.get(collection.name, {}), key: data}}
