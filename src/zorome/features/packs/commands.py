"""Adding to a table's pack and changing it."""

import re
from collections.abc import Collection, Mapping
from itertools import count
from typing import Any, Literal

from pydantic_core import to_json

from zorome.core.commands import WritingCommand
from zorome.core.files import Names, fold, parse
from zorome.core.model import Id, one_line
from zorome.core.packs import Entry, Pack, look_up
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text
from zorome.features.packs import shapes
from zorome.features.packs.state import DELETED

MOST_ENTRIES = 2_000
# As JSON. It leaves room for the same pack as TOML to stay under the limit of a file.
PACK_LIMIT = 800_000
ID_LIMIT = 60
MOST_NAMED = 5

Changes = Mapping[str, Mapping[str, Entry]]  # by section, then by id


def section_of(pack: Pack, name: str) -> shapes.Section:
    if name not in (sections := shapes.sections(type(pack))):
        raise Refused(
            Text("There is no list called “{name}”.", "「{name}」というリストはありません。").format(
                name=one_line(name)
            )
        )
    return sections[name]


def entries_of(pack: Pack, section: str) -> dict[str, Entry]:
    entries: dict[str, Entry] = getattr(pack, section)
    return entries


def as_id(words: str) -> str:
    """Only letters, digits and underscores, and a letter first, so that an id is safe wherever it is put."""
    slug = re.sub(r"[\W_]+", "_", fold(words))[:ID_LIMIT].strip("_")
    return slug if slug[:1].isalpha() else f"x{slug}"[:ID_LIMIT]


def check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refused(Text("A pack holds at most {n} entries.", "パックの項目は{n}件までです。").format(n=MOST_ENTRIES))


def with_entries(pack: Pack, changes: Changes) -> Pack:
    """A new pack, once it is found to make sense as a whole."""
    merged = {section: {**entries_of(pack, section), **changes.get(section, {})} for section in pack.lists}
    check_count(sum(map(len, merged.values())))
    changed = parse(type(pack), merged)
    if len(to_json(changed)) > PACK_LIMIT:
        large = Text("The pack would be over the limit of {n} kB.", "パックが上限の {n} kB を超えてしまいます。")
        raise Refused(large.format(n=PACK_LIMIT // 1000))
    return changed


def differences(base: Pack, pack: Pack) -> dict[str, dict[str, Entry]]:
    """The entries of `pack` that `base` lacks, or has otherwise."""
    found = {
        section: {key: e for key, e in entries_of(pack, section).items() if entries_of(base, section).get(key) != e}
        for section in pack.lists
    }
    return {section: entries for section, entries in found.items() if entries}


def lacking(built_in: Pack, pack: Pack, sections: Collection[str]) -> dict[str, dict[str, Entry]]:
    """The built-in entries that are newer than a table. The `sections` share their ids."""
    held = {key for section in sections for key in pack.lists[section]}
    found = {one: {key: e for key, e in entries_of(built_in, one).items() if key not in held} for one in sections}
    return {section: entries for section, entries in found.items() if entries}


def _change(play: Play[GameState[Any]], changes: Changes) -> None:
    play.state.pack = with_entries(play.state.pack, changes)
    names = [entry.name for entries in changes.values() for entry in entries.values()]
    named = COMMA.join([*names[:MOST_NAMED], *["…"] * (len(names) > MOST_NAMED)])
    play.note(Text("Saved in the pack: {names}", "パックに保存：{names}"), gm_only=True, names=named)


def _new_id(name: Text, taken: Collection[str]) -> str:
    stem = as_id(name.en)
    numbered = (as_id(f"{stem[: ID_LIMIT - 6]}_{number}") for number in count(2))
    return stem if stem not in taken else next(key for key in numbered if key not in taken)


class SaveEntry(WritingCommand[Any]):
    """One entry from the editor's form. With no `key`, it is a new one."""

    type: Literal["save_entry"] = "save_entry"
    section: Id
    key: Id = ""
    form: dict[str, Any]

    def run(self, play: Play[GameState[Any]]) -> None:
        pack: Pack = play.state.pack
        section = section_of(pack, self.section)
        if self.key:
            look_up(entries_of(pack, self.section), self.key)
        data = shapes.read_form(section.fields, self.form)
        entry = parse(section.model, data, pack.lists, shapes.labels(section.fields, pack))
        # A file may name an entry by its display name, so a new id must be none of those either.
        taken = {fold(words) for names in pack.lists.values() for k, n in names.items() for words in (k, n.en, n.ja)}
        taken |= {place.partition("/")[2] for place in play.state.writing[DELETED]}
        _change(play, {self.section: {self.key or _new_id(entry.name, taken): entry}})


class PutEntries(WritingCommand[Any]):
    """Whole entries, by section and id, each in the place of any that has its id."""

    type: Literal["put_entries"] = "put_entries"
    entries: dict[Id, dict[Id, dict[str, Any]]]

    @classmethod
    def of(cls, changes: Changes) -> "PutEntries":
        return cls(entries={s: {key: e.model_dump(mode="json") for key, e in changes[s].items()} for s in changes})

    def run(self, play: Play[GameState[Any]]) -> None:
        _change(play, read_entries(play.state.pack, self.entries))


def read_entries(pack: Pack, data: Mapping[str, Mapping[str, Any]]) -> Changes:
    """Entries may name each other, as well as what the pack has."""
    check_count(sum(map(len, data.values())))
    lists: dict[str, Names] = dict(pack.lists)
    for section, entries in data.items():
        section_of(pack, section)
        for key in entries:
            if key != as_id(key) and key not in lists[section]:
                unfit = Text("“{key}” cannot be an id.", "「{key}」は ID には使えません。")
                raise Refused(unfit.format(key=one_line(key)))
        lists[section] = {**lists[section], **{key: _name_in(entry, key) for key, entry in entries.items()}}
    read = parse(shapes.partial(type(pack)), data, lists)
    return {section: getattr(read, section) for section in data}


def _name_in(entry: Any, key: str) -> Text:
    try:
        return parse(Entry, {"name": entry["name"]}).name
    except (Refused, KeyError, TypeError):
        # The fault is named when the entry itself is read.
        return Text.same(key)
