"""A seat's own deleted and overwritten writing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from zorome.core.text import BLANK, COMMA, NEWLINE, Text
from zorome.features.packs.commands import section_of
from zorome.table.catalogue import collections
from zorome.table.commands.putting_back import NOWHERE, homes, readable
from zorome.table.earlier_writing import PACK, Fate, Piece, Version, with_pack
from zorome.web.view_context import SharedPanel, TableContext

MOST_NAMED = 3
PREVIEW = 120
_AN_ID = re.compile(r"[\w/-]*", re.ASCII)


@dataclass(slots=True)
class Earlier:
    id: str
    label: Text
    title: Text
    words: Text  # in full only when it is opened
    fate: Fate
    by: str  # the name of whoever else it was
    minutes_ago: int
    refusal: Text
    in_place: bool  # it is just what is there now


@dataclass(slots=True)
class PutBackView:
    versions: Sequence[Earlier]  # newest first
    opened: Earlier | None


def _texts(data: object) -> Iterator[Text]:
    if text := Text.of(data):
        yield text
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _texts(value)


def _typed(piece: Piece) -> list[Text]:
    """What a person wrote in it, as against the ids of what they chose."""
    texts = list(_texts(piece.data))
    return [text for text in texts if text != piece.title and (len(texts) == 1 or not _AN_ID.fullmatch(text.en))]


def _label(context: TableContext, piece: Piece) -> Text:
    if collection := collections(context.table.game).get(piece.collection):
        return collection.label
    return section_of(context.state.pack, piece.collection.removeprefix(PACK)).label


def put_back(context: TableContext) -> PutBackView:
    table, viewer = context.table, context.viewer
    written = with_pack(table.position)

    def view(key: str, version: Version) -> Earlier:
        places = list(homes(table.position, viewer, version))
        titles = list(dict.fromkeys(piece.title for piece in version.pieces if piece.title))
        words = NEWLINE.join(text for piece in version.pieces for text in _typed(piece))
        return Earlier(
            key,
            _label(context, version.pieces[0]),
            COMMA.join([*titles[:MOST_NAMED], *["…"] * (len(titles) > MOST_NAMED)]),
            words if key == context.arg else Text(words.en[:PREVIEW], words.ja[:PREVIEW]),
            version.fate,
            table.record.seats[version.by].name if version.by not in ("", viewer.seat) else "",
            max(0, int(table.sources.clock()) - version.time) // 60,
            BLANK if all(home for _, home in places) else NOWHERE,
            all(written.get(piece.collection, {}).get(home) == piece.data for piece, home in places),
        )

    versions = [view(key, version) for key, version in reversed(readable(table.position, viewer).items())]
    opened = next((one for one in versions if one.id == context.arg), None)
    return PutBackView([] if opened else [one for one in versions if not one.in_place], opened)


PANELS = {"put_back": SharedPanel(put_back, "player", ("writing", "pack", "state", "record.seats"))}
