"""Going back and forth along the stored changes. It runs no rule, and takes nobody's writing away."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any

from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.features.packs.deleting import pack_for
from zorome.storage.entries import Entry
from zorome.storage.journal import STANDS, UNDONE, Journal
from zorome.storage.patches import Document, Patch, apply
from zorome.table.position import Position

ALREADY_SEEN = Text(
    "That had been revealed, and the players have already seen it.",
    "公開済みの情報が含まれています。プレイヤーはすでにそれを見ています。",
)


def since(journal: Journal, entry_id: str, most: int | None = None) -> Sequence[Entry]:
    """The standing game entries back to this one, newest first."""
    count = journal.steps_since(entry_id)
    if not count:
        raise Refused(Text("That step has already been taken back.", "その操作は、すでに取り消されています。"))
    if most is not None and count > most:
        raise Refused(
            Text(
                "Too much has happened since. Undo back to it instead.",
                "その後の進行が多すぎます。そこまで取り消してください。",
            )
        )
    return list(islice(journal.walk(STANDS), count))


def last_step(journal: Journal) -> Sequence[Entry]:
    """What one undo takes back, newest first: a seat's step and what followed it, or a whole amendment."""
    entries = []
    for entry in journal.walk(STANDS):
        entries.append(entry)
        if entry.kind == "play":
            amendment = entry.body.part_of
            return since(journal, amendment) if amendment and journal.steps_since(amendment) else entries
    return entries


def newest_step(journal: Journal) -> str:
    """The id of the last step that a seat sent."""
    return next((entry.id for entry in journal.walk(STANDS) if entry.kind == "play"), "")


def steps_among(entries: Sequence[Entry]) -> list[Entry]:
    """Those that a seat sent, oldest first. An amendment stands for the steps that it made again."""
    first = entries[0].id
    return [entry for entry in entries if entry.kind == "play" and entry.body.part_of != first]


def next_undone(journal: Journal) -> Sequence[Entry]:
    """What one redo brings back, oldest first."""
    entries: list[Entry] = []
    for entry in journal.walk(UNDONE):
        if entries and entry.kind == "play" and entry.body.part_of != entries[0].id:
            break
        entries.append(entry)
    return entries


def passed_amendments(entries: Sequence[Entry]) -> list[Entry]:
    """Going back beyond an amendment leaves it made: the steps that it made again take the place of the first ones."""
    return [entry for entry in entries[:-1] if entry.body.replaces]


def before(position: Position, journal: Journal, entries: Sequence[Entry]) -> Position:
    """`entries` are the standing ones back to some point, newest first."""
    passed = {entry.id for entry in passed_amendments(entries)}
    for version, group in groupby((one for one in entries if one.id not in passed), lambda one: one.body.version):
        run = list(group)
        patch = [step for entry in run for step in entry.back]
        if version == FORMAT_VERSION:
            position = position.patched(patch)
        else:
            position = _across_versions(position, journal, _place(journal, run[0]), patch, redo=False)
    return _with_its_entries(position)


def after(position: Position, journal: Journal, entries: Sequence[Entry]) -> Position:
    """`entries` are the first undone ones, oldest first."""
    for version, group in groupby(entries, lambda one: one.body.version):
        run = list(group)
        # An entry's change can also hold the record's, which was never taken back.
        patch = [step for entry in run for step in entry.forward if step[0][0] != "record"]
        if version == FORMAT_VERSION:
            position = position.patched(patch)
        else:
            position = _across_versions(position, journal, _place(journal, run[0]) - 1, patch, redo=True)
    return _with_its_entries(position)


def _with_its_entries(position: Position) -> Position:
    """Play as it was may use an entry that has since been deleted from the pack."""
    return position.after_writing(position.state.model_copy(update={"pack": pack_for(position.state)}))


def _place(journal: Journal, entry: Entry) -> int:
    place = journal.place_of(entry.id)
    assert place is not None  # it was read from this journal
    return place


def _across_versions(position: Position, journal: Journal, place: int, patch: Patch, redo: bool) -> Position:
    """An old patch fits only the document of its time. That is upgraded without it and with it, and compared."""
    old = journal.document_at(place)
    start, end = journal.upgrader.document(old), journal.upgrader.document(apply(old, patch))
    document = position.document()
    changed = {
        key for key in start["play"].keys() | end["play"].keys() if start["play"].get(key) != end["play"].get(key)
    }
    parts = {key: part for key, part in document["play"].items() if key not in changed}
    document |= {
        "state": end["state"],
        "play": parts | {key: end["play"][key] for key in end["play"] if key in changed},
    }
    for area in ("pack", "writing"):
        document[area] = _with_writing(document[area], start[area], end[area], redo)
    return Position.of(document)


def _with_writing(now: Document, start: Document, end: Document, redo: bool) -> Document:
    """Writing was once part of play. What the steps need is brought back, over nothing that was written since."""
    merged = dict(now)
    for name, items in end.items():
        for key, item in items.items():
            held, was = merged.get(name, {}), start.get(name, {}).get(key)
            if item != was and (key not in held or (redo and held[key] == was)):
                merged[name] = {**held, key: item}
    return merged


def _foes_in_sight(state: GameState[Any]) -> set[str]:
    return {figure.id for figure in state.figures() if figure.is_foe and not figure.hidden}


def unsees(now: GameState[Any], then: GameState[Any]) -> bool:
    """Whether going back would hide something that the players have seen."""
    return bool(set(now.revealed) - set(then.revealed) or _foes_in_sight(now) - _foes_in_sight(then))
