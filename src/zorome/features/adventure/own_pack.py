"""An adventure's own foes and things.

An entry joins the table's pack when the party meets it, unlisted. Where the table has another of that id, it joins
under a numbered id, so nothing that the table had is changed. A built-in thing that is newer than the table joins too.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from itertools import count
from typing import Any

from zorome.core.faces import Face
from zorome.core.files import Data, Names, fold, parse, twice
from zorome.core.game import Game
from zorome.core.model import Model
from zorome.core.packs import Entry, Pack
from zorome.core.problems import at
from zorome.core.refusal import Problems, Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.adventure.script import Adventure, Choice, Goods
from zorome.features.encounters.state import checked
from zorome.features.packs import pack_file
from zorome.features.packs.commands import as_id, entries_of, lacking, read_entries, with_entries

FOES, SPELLS, THING = "foes", "spells", "thing"
# The keys of an entry, or of a fight's foe, that name other entries; and the kind that each names.
_REFERRING = {"foe": FOES, "spells": SPELLS, "equipped": THING, "items": THING, "carried": THING}
Written = Mapping[str, Mapping[str, Mapping[str, Any]]]  # by section, then by id
Met = dict[str, str]  # the table's id for each of an adventure's "kind/id"


class _Faced(Model):
    face: Face | None = None


def _kind(section: str) -> str:
    """Things share their ids, whatever their section."""
    return section if section in (FOES, SPELLS) else THING


def _referred(data: Data) -> Iterator[tuple[str, str]]:
    for field, kind in _REFERRING.items():
        value = data.get(field) or ()
        yield from ((kind, key) for key in ([value] if isinstance(value, str) else value))


def _all_goods(value: object) -> Iterator[Goods]:
    if isinstance(value, Goods):
        yield value
    elif isinstance(value, Model | dict | list):
        for part in value if isinstance(value, list) else dict(value).values():
            yield from _all_goods(part)


def _renamed(data: Data, ids: Met) -> dict[str, Any]:
    def rename(kind: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {rename(kind, key): each for key, each in value.items()}
        return [rename(kind, key) for key in value] if isinstance(value, list) else ids.get(f"{kind}/{value}", value)

    return {field: rename(_REFERRING[field], value) if field in _REFERRING else value for field, value in data.items()}


class OwnPack:
    """`pack` is the table's as the adventure sees it, with its own entries in place of any that share an id."""

    def __init__(self, game: Game[Any], table: Pack, written: Written) -> None:
        assert game.guide is not None
        self.game, self.table, self.things = game, table, game.guide.things
        bare = {
            section: {key: {k: v for k, v in entry.items() if fold(k) != "face"} for key, entry in entries.items()}
            for section, entries in written.items()
        }
        self.newer = lacking(game.default_pack, table, self.things)
        known = with_entries(table, self.newer) if self.newer else table
        self.entries = pack_file.entries_in(known, bare, over=game.default_pack) if bare else {}
        other = Text("An adventure can bring only foes and things.", "シナリオに入れられるのは、敵と品物だけです。")
        if problems := [at(one, other) for one in self.entries if one not in (FOES, SPELLS, *self.things)]:
            raise Problems(problems)
        self.pack = with_entries(self._cleared(known), self.entries) if self.entries else known
        if len(self.entries) < len(list(filter(None, written.values()))):
            raise twice()
        self.faces: dict[str, Face] = {}
        for (section, entries), read in zip(
            (one for one in written.items() if one[1]), self.entries.items(), strict=True
        ):
            for (spelling, entry), key in zip(entries.items(), read[1], strict=True):
                self._read_face(f"{section}.{spelling}", read[0], key, entry)

    def _cleared(self, table: Pack) -> Pack:
        """The table's pack without the things whose ids the adventure uses for another sort, or whoever has them."""
        own = {key: section for section in self.things for key in self.entries.get(section, ())}
        gone = {(THING, key) for one in self.things for key in table.lists[one] if own.get(key, one) != one}
        kept = {
            section: {
                key: entry
                for key, entry in entries_of(table, section).items()
                if gone.isdisjoint([(_kind(section), key), *_referred(dict(entry))])
            }
            for section in (FOES, *self.things)
        }
        return table.model_copy(update=kept) if gone else table

    def _read_face(self, place: str, section: str, key: str, entry: Data) -> None:
        try:
            face = parse(_Faced, {fold(name): value for name, value in entry.items() if fold(name) == "face"}).face
            if face and section != FOES:
                raise Refused(Text("Only a foe has a face.", "顔を指定できるのは敵だけです。"))
        except Refused as refusal:
            raise Problems([at(place, refusal.reason)]) from None
        if face:
            self.faces[key] = face

    def written(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Spelled the one way, and whole, so that it means the same at any table."""
        whole = {
            section: {key: self._as_written(section, key, entry) for key, entry in entries.items()}
            for section, entries in self.entries.items()
        }
        for key, face in self.faces.items():
            whole[FOES][key]["face"] = face.model_dump(mode="json")
        return whole

    def _as_written(self, section: str, key: str, entry: Entry) -> dict[str, Any]:
        return entry.model_dump(
            mode="json", exclude={"unlisted"}, exclude_defaults=key not in self.game.default_pack.lists[section]
        )

    def thing_names(self) -> Names:
        return {key: name for section in self.things for key, name in self.pack.lists[section].items()}

    def _sections(self, kind: str) -> Iterable[str]:
        return self.things if kind == THING else [kind] * (kind in self.table.lists)

    def _place(self, kind: str, key: str, met: Met, new: dict[str, dict[str, Any]]) -> None:
        """Find or make the table's entry for one of the adventure's, and first for those that it names."""
        section = next((one for one in self._sections(kind) if key in self.entries.get(one, {})), None)
        held = {name: entry for one in self._sections(kind) for name, entry in entries_of(self.table, one).items()}
        for one, newer in self.newer.items():
            if section is None and kind == THING and key in newer and key not in held:
                new.setdefault(one, {})[key] = newer[key].model_dump(mode="json")
        if section is None or met.get(f"{kind}/{key}") in (*held, *new.get(section, ())):
            return
        data = self.entries[section][key].model_dump(mode="json", exclude={"unlisted"})
        for named in _referred(data):
            self._place(*named, met, new)
        data = _renamed(data, met)
        taken = {name for one in self._sections(kind) for name in (*self.entries.get(one, ()), *new.get(one, ()))}
        for name in (key if n == 1 else as_id(f"{key[:50]}_{n}") for n in count(1)):
            if name in held and held[name].model_dump(mode="json", exclude={"unlisted"}) == data:
                break
            if name not in held and (name == key or name not in taken):
                new.setdefault(section, {})[name] = data | {"unlisted": True}
                break
        met[f"{kind}/{key}"] = name

    def ids_of(self, things: Iterable[str], met: Met) -> list[str]:
        """The ids that things have at the table, or would have. It changes nothing."""
        ids = dict(met)
        for key in things:
            self._place(THING, key, ids, {})
        return [ids.get(f"{THING}/{key}", key) for key in things]

    def meet(self, state: GameState[Any], data: Data, met: Met) -> dict[str, Any]:
        """A reward or a fight's foe in the table's ids, once the table's pack has all that it names."""
        new: dict[str, dict[str, Any]] = {}
        for named in _referred(data):
            self._place(*named, met, new)
        if new:
            self.table = state.pack = with_entries(state.pack, read_entries(state.pack, new))
        return _renamed(data, met)

    def borrowed_by(self, adventure: Adventure) -> dict[str, dict[str, dict[str, Any]]]:
        """The entries that it names which are neither its own nor the game's, but this table's."""
        uses: list[Data] = [dict(entry) for entries in self.entries.values() for entry in entries.values()]
        for _, _, happening in adventure.happenings():
            uses.append(happening.reward)
            for band in happening.fight.foes if isinstance(happening, Choice) and happening.fight else ():
                with suppress(Refused):
                    uses += self.tidy([band.entry])
        uses += [dict(goods) for goods in _all_goods(adventure)]
        found: dict[str, dict[str, dict[str, Any]]] = {}
        while uses:
            for kind, key in _referred(uses.pop()):
                for section in self._sections(kind):
                    known = self.game.default_pack.lists[section], self.entries.get(section, {}), found.get(section, {})
                    if (entry := entries_of(self.pack, section).get(key)) and not any(key in one for one in known):
                        found.setdefault(section, {})[key] = self._as_written(section, key, entry)
                        uses.append(dict(entry))
        return found

    def tidy(self, foes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return checked(self.game, self.pack, foes) if foes else []

    def muster(self, state: GameState[Any], foes: list[dict[str, Any]], met: Met) -> list[dict[str, Any]]:
        if not (self.entries or self.newer):
            return foes
        read = self.tidy(foes)
        faces = ({"face": self.faces[foe["foe"]]} if foe.get("foe") in self.faces else {} for foe in read)
        return [face | self.meet(state, foe, met) for foe, face in zip(read, faces, strict=True)]


_LAST: list[tuple[Pack, Written, OwnPack]] = []
_MOST_KEPT = 8


def own_pack(game: Game[Any], table: Pack, written: Written) -> OwnPack:
    """Reading one checks a whole pack, so the last few are kept."""
    found = next((own for pack, data, own in _LAST if pack is table and data == written), None)
    if found is None:
        found = OwnPack(game, table, written)
        _LAST[:] = [(table, written, found), *_LAST[: _MOST_KEPT - 1]]
    return copy(found)
