"""Deleting an entry that was added to the pack, in such a way that no id is ever left without its entry.

One that is in use is not deleted. One that earlier play used is kept aside, for an Undo that goes back to it.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel

from zorome import games
from zorome.core.commands import WritingCommand
from zorome.core.files import parse
from zorome.core.model import Id
from zorome.core.packs import MAY_DANGLE, Pack, look_up
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.packs.commands import MOST_NAMED, entries_of, read_entries, section_of, with_entries
from zorome.features.packs.state import DELETED, Deleted


def _ids(value: object, holder: Text = BLANK) -> Iterator[tuple[str, Text]]:
    """Each string in `value` that could be an id, with the name of the character, foe or entry that holds it."""
    if isinstance(value, str):
        yield value, holder
    elif isinstance(value, BaseModel):
        name = getattr(value, "name", None)
        for key, field in type(value).model_fields.items():
            if not (field.exclude or MAY_DANGLE in field.metadata):
                yield from _ids(getattr(value, key), name if isinstance(name, Text) else holder)
    elif isinstance(value, Mapping | list | tuple):
        for each in value.items() if isinstance(value, Mapping) else value:
            yield from _ids(each, holder)


def _users(state: GameState[Any], key: str) -> list[Text]:
    entries = [list(entries_of(state.pack, section).values()) for section in state.pack.lists]
    return list(dict.fromkeys(holder for used, holder in _ids([state, entries]) if used == key))


class DropEntry(WritingCommand[Any]):
    type: Literal["drop_entry"] = "drop_entry"
    section: Id
    key: Id

    def run(self, play: Play[GameState[Any]]) -> None:
        state = play.state
        pack: Pack = state.pack
        section_of(pack, self.section)
        entry = look_up(entries_of(pack, self.section), self.key)
        if self.key in entries_of(games.load(state.game_id).default_pack, self.section):
            raise Refused(
                Text("Only an entry that was added can be deleted.", "削除できるのは、追加した項目だけです。")
            )
        if users := _users(state, self.key):
            in_use = Text(
                "“{name}” is in use: {who}. Take it from them first, even if they have left the table.",
                "「{name}」は使用中です（{who}）。退場したキャラクターの分も含めて、先に外してください。",
            )
            who = COMMA.join(filter(None, users[:MOST_NAMED])) or Text("this scene", "いまの場面")
            raise Refused(in_use.format(name=entry.name, who=who))
        sections = {section: dict(entries_of(pack, section)) for section in pack.lists}
        del sections[self.section][self.key]
        state.pack = parse(type(pack), sections)
        state.writing.put(DELETED, f"{self.section}/{self.key}", Deleted(entry=entry.model_dump(mode="json")))
        play.note(Text("Deleted from the pack: {name}", "パックから削除：{name}"), gm_only=True, name=entry.name)


def pack_for(state: GameState[Any]) -> Pack:
    """The pack, with whichever deleted entries this state of play uses, and those that they use in their turn."""
    pack: Pack = state.pack
    gone = {tuple(place.split("/")): kept.entry for place, kept in state.writing[DELETED].items()}
    gone = {(section, key): entry for (section, key), entry in gone.items() if key not in pack.lists[section]}
    back: dict[str, dict[str, Any]] = {}
    users: list[object] = [state] if gone else []
    while users:
        used = {key for key, _ in _ids(users.pop())}
        for section, key in [place for place in gone if place[1] in used]:
            users.append(back.setdefault(section, {}).setdefault(key, gone.pop((section, key))))
    return with_entries(pack, read_entries(pack, back)) if back else pack
