"""Finding words anywhere in the log that one seat may read."""

from collections.abc import Iterator
from itertools import islice

from zorome.core.letters import searchable
from zorome.core.lines import Note
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.talk.markup import without_ruby
from zorome.table import log
from zorome.table.files.frozen_read import frozen
from zorome.table.table import Table


def _texts(card: log.Card) -> Iterator[Text]:
    for line, voice in zip(card.lines, card.voices, strict=True):
        yield line.words
        yield Text.same(voice.player if voice else "")
        for detail in line.details:
            if isinstance(detail, Note):
                yield detail.text
            else:
                yield from (detail.caption, *([detail.badge.text] if detail.badge else []))


def _searchable(card: log.Card) -> str:
    """In either language. A word with ruby is found by its reading too."""
    written = "\n".join({words for text in _texts(card) for words in (text.en, text.ja)})
    return searchable(f"{written}\n{without_ruby(written)}" if "《" in written else written)


def _already_read(table: Table, held: Table, viewer: Viewer) -> dict[str, str]:
    """Each card's words by its id, as the last search read them, if nothing has changed what old cards say."""
    record = held.record
    reader = viewer.seat, viewer.role, log.knowledge(held, viewer), record.shown, record.reworded
    last = table.searched
    if last is None or last[0] != reader:
        last = table.searched = reader, {}
    return last[1]


def _found(held: Table, viewer: Viewer, wanted: list[str], before: str, read: dict[str, str]) -> Iterator[log.Card]:
    def lacks(entry_id: str) -> bool:
        return entry_id in read and not all(map(read[entry_id].__contains__, wanted))

    for entry in held.journal.log(held.journal.place_of(before) if before else None, skips=lacks):
        card = log.card_of(held, viewer, entry)
        read[entry.id] = _searchable(card) if card else ""
        if card and not lacks(entry.id):
            yield card


def search(table: Table, viewer: Viewer, words: str, before: str = "") -> list[log.Card]:
    """A page of the cards that hold every word, newest first. It may read the whole log, so give it its own thread."""
    if not (wanted := searchable(words).split()):
        return []
    with frozen(table) as (held, _):
        return list(islice(_found(held, viewer, wanted, before, _already_read(table, held, viewer)), log.PAGE))
