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


def _holds(card: log.Card, wanted: list[str]) -> bool:
    """In either language. A word with ruby is found by its reading too."""
    written = "\n".join({words for text in _texts(card) for words in (text.en, text.ja)})
    found_in = searchable(f"{written}\n{without_ruby(written)}" if "《" in written else written)
    return all(word in found_in for word in wanted)


def search(table: Table, viewer: Viewer, words: str, before: str = "") -> list[log.Card]:
    """A page of the cards that hold every word, newest first. It may read the whole log, so give it its own thread."""
    if not (wanted := searchable(words).split()):
        return []
    with frozen(table) as (held, _):
        return list(islice((card for card in log.cards(held, viewer, before) if _holds(card, wanted)), log.PAGE))
