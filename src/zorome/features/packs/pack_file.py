"""A pack as a file. Loading one adds to a table's pack and changes it, and never takes anything away."""

from collections.abc import Mapping
from typing import Any

from zorome import games
from zorome.core.files import Reading, fold, resolve, spellings, twice
from zorome.core.game import Game
from zorome.core.model import one_line
from zorome.core.packs import Pack
from zorome.core.problems import MOST_PROBLEMS, at
from zorome.core.refusal import Problems, Refused
from zorome.core.state import GameState
from zorome.core.text import SPACE, Text
from zorome.core.transfers import Brought, Intake, TomlFile
from zorome.exchange import toml_files
from zorome.features.packs import commands, shapes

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
            key = commands.as_id(spelling)
        else:
            try:
                key = resolve(spelling, index, self._reading)
            except Refused as unknown:
                raise Refused(SPACE.join([unknown.reason, *[_NAMELESS] * ("name" not in given)])) from None
        if len(given) < len(entry) or key in self.data.setdefault(section, {}):
            raise twice()
        before = commands.entries_of(self.pack, section).get(key)
        self.data[section][key] = (before.model_dump(mode="json") if before else {}) | given


def read(game: Game[Any], pack: Pack, raw: bytes) -> commands.Changes:
    """The entries that the file would add or change."""
    return commands.differences(
        pack, commands.with_entries(pack, entries_in(pack, toml_files.read_for(game, raw, "pack")))
    )


def entries_in(pack: Pack, data: Mapping[str, Any], over: Pack | None = None) -> commands.Changes:
    """Each entry whole, with what it leaves out taken from the entry of that id in `over`, or else in the pack."""
    commands.check_count(len(data) + sum(len(entries) - 1 for entries in data.values() if isinstance(entries, dict)))
    merging = _Merging(over or pack)
    for heading, entries in data.items():
        merging.add_section(heading, entries)
    problems = merging.problems[:MOST_PROBLEMS]
    try:
        changes = commands.read_entries(pack, merging.data)
    except Problems as unreadable:
        problems += unreadable.problems
    if problems:
        raise Problems(problems)
    return changes


def write(game: Game[Any], entries: commands.Changes) -> str:
    """Every key is written, so that nothing of another table's entry shows through."""
    parts = [
        toml_files.write({section: {key: toml_files.compact(entry.model_dump(mode="json"))}})
        for section in entries
        for key, entry in entries[section].items()
    ]
    return "\n".join([toml_files.write({"game": game.id}), *parts])


def upload(brought: Brought) -> Intake:
    before = brought.state.pack
    changes = read(games.load(brought.state.game_id), before, brought.text)
    if not changes:
        return Intake(None, Text("This table has all of that already.", "すべて、この卓にすでにある内容でした。"))
    known = [key in before.lists[section] for section in changes for key in changes[section]]
    loaded = Text(
        "The pack was loaded: {added} added, {changed} changed.",
        "パックを読み込みました（追加{added}件・変更{changed}件）。",
    )
    return Intake(commands.PutEntries.of(changes), loaded.format(added=known.count(False), changed=known.count(True)))


def download(state: GameState[Any], params: Mapping[str, str]) -> TomlFile:
    """What this table has added or changed, or with `whole` all that it plays with."""
    game, now = games.load(state.game_id), state.pack
    everything = {section: commands.entries_of(now, section) for section in now.lists}
    entries = everything if params.get("whole") in ("true", "1") else commands.differences(game.default_pack, now)
    return TomlFile(write(game, entries), ending="-pack.toml")
