"""What people have typed and kept: notes, handouts, adventures. Play's Undo never reaches it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from zorome.core.model import Model
from zorome.core.refusal import Refused
from zorome.core.text import Text

Item = TypeVar("Item", bound=Model)
Stored = Mapping[str, Mapping[str, Any]]  # by collection, then by id
_Read = dict[tuple[str, str], tuple[object, Any]]  # each item that has been read, beside the data that it was read from
_WRITING = Text("Writing", "書いたもの")


@dataclass(frozen=True)
class Collection(Generic[Item]):
    """Items of one kind, each under an id. An item is replaced whole, and never changed in place.

    Whatever a command drops or overwrites is kept for its sender to put back (see table/earlier_writing.py).
    Each function below is given a game's state and an item's id.
    """

    name: str
    item: type[Item]
    keys: str = r"[\w/]+"  # a pattern that every id fits
    label: Text = _WRITING  # what one item is
    most: int | None = None  # items at one table
    keeps_versions: bool = True  # False for settings, which nobody would look for among earlier writing
    # Without it, an item goes by its own `title` or `name`.
    title: Callable[[Any, str], Text] | None = None
    # The seat, or THE_GM, whose own an item is. "" once play has left the item where no screen shows it.
    owner: Callable[[Any, str], str] | None = None
    # Where an item goes when this seat puts it back, if not under its old id. "" for nowhere.
    home: Callable[[Any, str, str], str] | None = None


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
        if collection.most is not None and key not in self[collection] and len(self[collection]) >= collection.most:
            full = Text(
                "{label}: a table keeps at most {n}. Delete one first.",
                "{label}は1つの卓に{n}件までです。先に不要なものを削除してください。",
            )
            raise Refused(full.format(label=collection.label, n=collection.most))
        self._set(collection, key, item)

    def drop(self, collection: Collection[Item], key: str) -> None:
        assert self.editable, "only a WritingCommand changes writing"
        kept = {other: data for other, data in self.stored.get(collection.name, {}).items() if other != key}
        self.stored = {**self.stored, collection.name: kept}
        self._read.pop((collection.name, key), None)

    def _set(self, collection: Collection[Item], key: str, item: Item) -> None:
        data = item.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        self.stored = {**self.stored, collection.name: {**self.stored.get(collection.name, {}), key: data}}
