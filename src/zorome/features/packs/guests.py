"""Entries that come to a table with an adventure or a character.

One joins the table's pack unlisted. Where the table has another of that id, it joins under a numbered id, so nothing
that the table had is changed. A built-in thing that is newer than the table joins too.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from itertools import count
from typing import Any, Self

from pydantic import BaseModel

from zorome.core.game import Game
from zorome.core.packs import Entry, Pack
from zorome.core.state import GameState
from zorome.features.packs import pack_file
from zorome.features.packs.commands import as_id, entries_of, lacking, read_entries, with_entries
from zorome.features.packs.references import M, references, renamed

FOES, SPELLS, THING = "foes", "spells", "thing"
Written = Mapping[str, Mapping[str, Mapping[str, Any]]]  # by section, then by id
Entries = dict[str, dict[str, dict[str, Any]]]  # the same, to be changed
Named = tuple[str, str]  # a kind and an id
Met = dict[str, str]  # the table's id for each of the guest's "kind/id"

_MOST_KEPT = 16
_LAST: list[tuple[Pack, Written, "GuestPack"]] = []


def _data(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude={"unlisted"})


def are_alike(one: Entry, other: Entry) -> bool:
    return one.name == other.name and _data(one) == _data(other)


class GuestPack:
    """`pack` is the table's as the guest sees it, with its own entries in place of any that share an id."""

    def __init__(self, game: Game[Any], table: Pack, written: Written) -> None:
        self.game, self.table, self.things = game, table, game.guide.things if game.guide else ()
        self.newer = lacking(game.default_pack, table, self.things)
        known = self._known()
        self.entries = pack_file.entries_in(known, written, over=game.default_pack) if written else {}
        self.pack = with_entries(self._cleared(known), self.entries) if self.entries else known

    @classmethod
    def of(cls, game: Game[Any], table: Pack, written: Written) -> Self:
        """Reading one checks a whole pack, so the last few are kept."""
        same = (own for pack, data, own in _LAST if pack is table and type(own) is cls and data == written)
        if (found := next(same, None)) is None:
            found = cls(game, table, written)
            _LAST[:] = [(table, written, found), *_LAST[: _MOST_KEPT - 1]]
        return copy(found)

    def kind(self, section: str) -> str:
        """Things share their ids, whatever their section."""
        return THING if section in self.things else section

    def _sections(self, kind: str) -> Sequence[str]:
        return self.things if kind == THING else [kind] * (kind in self.table.lists)

    def named_by(self, model: BaseModel) -> list[Named]:
        return list(dict.fromkeys((self.kind(one), key) for sections, key in references(model) for one in sections))

    def at_table(self, kind: str) -> dict[str, Entry]:
        return {key: entry for one in self._sections(kind) for key, entry in entries_of(self.table, one).items()}

    def _known(self) -> Pack:
        """What the guest may name, beside its own entries."""
        return with_entries(self.table, self.newer) if self.newer else self.table

    def _cleared(self, table: Pack) -> Pack:
        """The table's pack without the things whose ids the guest uses for another sort, or whoever has them."""
        own = {key: section for section in self.things for key in self.entries.get(section, ())}
        gone = {(THING, key) for one in self.things for key in table.lists[one] if own.get(key, one) != one}
        if not gone:
            return table
        kept = {
            section: {
                key: entry
                for key, entry in entries_of(table, section).items()
                if gone.isdisjoint([(self.kind(section), key), *self.named_by(entry)])
            }
            for section in (FOES, *self.things)
        }
        return table.model_copy(update=kept)

    def as_written(self, section: str, key: str, entry: Entry) -> dict[str, Any]:
        """Spelled the one way, and whole, so that it means the same at any table."""
        return entry.model_dump(
            mode="json", exclude={"unlisted"}, exclude_defaults=key not in self.game.default_pack.lists[section]
        )

    def gather(self, named: Iterable[Named], wanted: Callable[[str, str, Entry], bool]) -> Entries:
        """Those of the named entries that are wanted, and of those that they name in their turn."""
        found: Entries = {}
        for kind, key in (todo := list(named)):
            for section in self._sections(kind):
                entry = entries_of(self.pack, section).get(key)
                if entry and key not in found.get(section, ()) and wanted(section, key, entry):
                    found.setdefault(section, {})[key] = self.as_written(section, key, entry)
                    todo += self.named_by(entry)
        return found

    def in_table_ids(self, model: M, met: Met) -> M:
        def table_id(sections: Sequence[str], key: str) -> str:
            return next(filter(None, (met.get(f"{self.kind(one)}/{key}") for one in sections)), key)

        return renamed(model, table_id)

    def place(self, kind: str, key: str, met: Met, new: Entries) -> None:
        """Find or make the table's entry for one of the guest's, and first for those that it names."""
        section = next((one for one in self._sections(kind) if key in self.entries.get(one, {})), None)
        if section is None:
            for one, newer in self.newer.items():
                if kind == THING and key in newer and key not in self.at_table(kind):
                    new.setdefault(one, {})[key] = newer[key].model_dump(mode="json")
            return
        held = self.at_table(kind)
        if (known := met.get(f"{kind}/{key}")) in held or known in new.get(section, ()):
            return
        for named in self.named_by(self.entries[section][key]):
            self.place(*named, met, new)
        entry = self.in_table_ids(self.entries[section][key], met)
        # A thing that has been away under a numbered id is known again when it comes home.
        name = next((one for one in (key, *held) if one in held and are_alike(held[one], entry)), None)
        if name is None:
            taken = {name for one in self._sections(kind) for name in (*self.entries.get(one, ()), *new.get(one, ()))}
            names = (key if n == 1 else as_id(f"{key[:50]}_{n}") for n in count(1))
            name = next(one for one in names if one not in held and (one == key or one not in taken))
            new.setdefault(section, {})[name] = _data(entry) | {"unlisted": True}
        met[f"{kind}/{key}"] = name

    def bring_in(self, state: GameState[Any], named: Iterable[Named], met: Met) -> None:
        """Give the table's pack all that is named, and note in `met` the ids that it has there."""
        new: Entries = {}
        for one in named:
            self.place(*one, met, new)
        if new:
            self.table = state.pack = with_entries(state.pack, read_entries(state.pack, new))
