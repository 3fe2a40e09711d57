"""A pack as a file. Loading one adds to a table's pack and changes it, and never takes anything away."""

from typing import Any

from zorome.core.files import Reading, fold, resolve, spellings, twice
from zorome.core.game import Game
from zorome.core.model import one_line
from zorome.core.packs import Pack
from zorome.core.problems import MOST_PROBLEMS, at
from zorome.core.refusal import Problems, Refused
from zorome.core.text import SPACE, Text
from zorome.exchange import toml_files
from zorome.table.preparing import packs, shapes

_ENTRIES = Text(
    "Each entry needs a heading of its own, like [{section}.some_id].",
    "項目ごとに [{section}.some_id] のような見出しが必要です。",
)
_NAMELESS = Text("A new entry needs a “name”.", "新しい項目には「name」が必要です。")


class _Merging:
    """Lays a file's entries over a pack's, key by key, and collects what cannot be placed."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.data: dict[str, dict[str, Any]] = {}
        self.problems: list[Text] = []
        self._reading = Reading(pack.lists)
        self._sections = spellings({key: section.label for key, section in shapes.sections(type(pack)).items()})

    def add_section(self, heading: str, entries: Any) -> None:
        try:
            section = resolve(heading, self._sections, self._reading)
            if not (isinstance(entries, dict) and all(isinstance(entry, dict) for entry in entries.values())):
                raise Refused(_ENTRIES.format(section=section))
        except Refused as refusal:
            self.problems.append(at(one_line(heading[:40]), refusal.reason))
            return
        for spelling, entry in entries.items():
            try:
                self._add_entry(section, spelling, entry)
            except Refused as refusal:
                self.problems.append(at(f"{section}.{one_line(spelling[:40])}", refusal.reason))

    def _add_entry(self, section: str, spelling: str, entry: dict[str, Any]) -> None:
        given = {fold(key): value for key, value in entry.items()}
        index = self._reading.index((section,))
        if "name" in given and fold(spelling) not in index:
            key = packs.as_id(spelling)
        else:
            try:
                key = resolve(spelling, index, self._reading)
            except Refused as unknown:
                raise Refused(SPACE.join([unknown.reason, *[_NAMELESS] * ("name" not in given)])) from None
        if len(given) < len(entry) or key in self.data.setdefault(section, {}):
            raise twice()
        before = packs.entries_of(self.pack, section).get(key)
        self.data[section][key] = (before.model_dump(mode="json") if before else {}) | given


def read(game: Game[Any], pack: Pack, raw: bytes) -> packs.Changes:
    """The entries that the file would add or change."""
    data = toml_files.read_for(game, raw, "pack")
    packs.check_count(len(data) + sum(len(entries) - 1 for entries in data.values() if isinstance(entries, dict)))
    merging = _Merging(pack)
    for heading, entries in data.items():
        merging.add_section(heading, entries)
    problems = merging.problems[:MOST_PROBLEMS]
    try:
        changes = packs.read_entries(pack, merging.data)
    except Problems as unreadable:
        problems += unreadable.problems
    if problems:
        raise Problems(problems)
    return packs.differences(pack, packs.with_entries(pack, changes))


def write(game: Game[Any], entries: packs.Changes) -> str:
    """Every key is written, so that nothing of another table's entry shows through."""
    parts = [
        toml_files.write({section: {key: toml_files.compact(entry.model_dump(mode="json"))}})
        for section in entries
        for key, entry in entries[section].items()
    ]
    return "\n".join([toml_files.write({"game": game.id}), *parts])
