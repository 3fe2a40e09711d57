"""A character from a file, as one table's pack and rules find it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic_core import to_json

from zorome.core.faces import Face
from zorome.core.files import parse
from zorome.core.game import Game
from zorome.core.model import Id, Model, ProseText
from zorome.core.packs import Entry, Pack
from zorome.core.play import Play, short_id
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.sheets import Summary
from zorome.core.state import GameState
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.packs.commands import MOST_NAMED, entries_of
from zorome.features.packs.guests import FOES, Entries, GuestPack, Met, Written, are_alike
from zorome.features.sheets.profiles import PROFILES, with_profile
from zorome.kit.pages import Page

State = GameState[Any]
# More than this takes enough of a pack's room that whoever leads the table is asked.
MOST_UNASKED, UNASKED_SIZE = 20, 40_000


class Visitor(Model):
    """All that a sheet's file holds, with a table's ids for its pictures."""

    sheet: dict[str, Any]  # the game's own keys, as the file has them
    face: Face | None = None
    profile: ProseText = BLANK
    pack: dict[Id, dict[Id, dict[str, Any]]] = {}

    @property
    def digest(self) -> str:
        return short_id(self.model_dump_json())


class OwnEntries(GuestPack):
    """A sheet is read without the table's unlisted homemade entries, so that no refusal tells of anyone's secret."""

    def _known(self) -> Pack:
        pack, bundled = super()._known(), self.game.default_pack.lists
        sections = {section: entries_of(pack, section) for section in pack.lists}
        is_open = {
            (self.kind(section), key): key in bundled[section] or not entry.unlisted
            for section, entries in sections.items()
            for key, entry in entries.items()
            if section != FOES
        }
        if all(is_open.values()):
            return pack
        self.pack = pack
        kept = self.gather(filter(is_open.get, is_open), lambda *_: True)
        return parse(type(pack), {one: {key: sections[one][key] for key in kept.get(one, ())} for one in sections})


class Homemade(NamedTuple):
    section: str
    key: str
    entry: Entry
    rival: Entry | None  # the table's other entry of that id


def _listed(things: list[Homemade]) -> Text:
    return COMMA.join([*(one.entry.name for one in things[:MOST_NAMED]), *["…"] * (len(things) > MOST_NAMED)])


class Visit:
    """Raises `Problems` if the sheet cannot be read here. Unless it `keeps_own`, the table's entry settles a clash."""

    def __init__(self, game: Game[Any], table: Pack, visitor: Visitor, keeps_own: bool = True) -> None:
        self.game, self.visitor = game, visitor
        self._data = visitor.sheet | ({"face": visitor.face} if visitor.face else {})
        self._read(table, visitor.pack)
        if not keeps_own:
            written = {section: dict(entries) for section, entries in self.written.items()}
            for one in self.clashes:
                del written[one.section][one.key]
            self._read(table, written)

    def _read(self, table: Pack, written: Written) -> None:
        """Only what the character uses is kept, so that no sheet can bring the numbers by which it is judged."""
        guest = self._guest = OwnEntries.of(self.game, table, written)
        self._enlist = self.game.enlist(guest.pack, self._data)
        self.written: Entries = guest.gather(
            guest.named_by(self._enlist), lambda section, key, _: key in guest.entries.get(section, ())
        )
        if sum(map(len, self.written.values())) < sum(map(len, guest.entries.values())):
            self._read(table, self.written)

    @property
    def homemade(self) -> list[Homemade]:
        """What the table does not offer already. An unlisted entry is no rival, since it may be someone's secret."""
        found = []
        for section, entries in self._guest.entries.items():
            held = self._guest.at_table(self._guest.kind(section))
            for key, entry in entries.items():
                rival = held[key] if key in held and not held[key].unlisted else None
                if not (rival and are_alike(rival, entry)):
                    found.append(Homemade(section, key, entry, rival))
        return found

    @property
    def clashes(self) -> list[Homemade]:
        return [one for one in self.homemade if one.rival]

    @property
    def pack(self) -> Pack:
        """The table's, with the character's own entries."""
        return self._guest.pack

    def summary(self, strict: bool = False) -> Summary:
        return with_profile(self.game.read_sheet(self.pack, self._data, strict), self.visitor.profile)

    def objections(self, state: State, owner: Viewer) -> Iterator[Objection]:
        yield from self._enlist.objections(state.model_copy(update={"pack": self.pack}), owner)
        if clashes := self.clashes:
            differ = Text(
                "This table has its own version of {names}.", "「{names}」のデータが、この卓のものと違います。"
            )
            yield Objection("clashing_entries", differ.format(names=_listed(clashes)))
        new = [self.written[one.section][one.key] for one in self.homemade]
        if len(new) > MOST_UNASKED or len(to_json(new)) > UNASKED_SIZE:
            much = Text(
                "The sheet would add {n} entries ({size} kB) to this table’s lists.",
                "このシートは、卓のリストに{n}件（{size} kB）を追加します。",
            )
            yield Objection("many_entries", much.format(n=len(new), size=len(to_json(new)) // 1000 + 1))

    def join(self, play: Play[Any], owner: Viewer) -> str:
        """Returns the new character's id."""
        state, sender, brought = play.state, play.viewer, self.homemade
        before, met = set(state.owners), Met()
        self._guest.bring_in(state, self._guest.named_by(self._enlist), met)
        play.viewer = owner
        self._guest.in_table_ids(self._enlist, met).run(play)
        play.viewer = sender
        who: str = (state.owners.keys() - before).pop()
        if self.visitor.profile:
            state.writing.add(PROFILES, who, Page.of(self.visitor.profile))
        if brought:
            words = Text("{who} brought from another table: {names}", "{who}がほかの卓から持ち込んだもの：{names}")
            play.note(words, secret_of=who, who=state.figure(owner, who).name, names=_listed(brought))
        return who
