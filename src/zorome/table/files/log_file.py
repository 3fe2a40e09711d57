"""The log as something to keep: all that one seat may read, oldest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from zorome.core.lines import Die, Line, Note, Sum, Term
from zorome.core.model import one_line, printable
from zorome.core.seats import Viewer
from zorome.core.text import Lang, Text
from zorome.table import log
from zorome.table.files.frozen_read import frozen
from zorome.table.table import Table

SECRET = Text("secret", "非公開")
ENTERED = Text("real dice", "手元のダイス")
UNDONE = Text("undone", "取り消し済み")


@dataclass(slots=True)
class Passage:
    time: str
    lines: Sequence[Line]
    marks: Sequence[Text]
    speech: bool
    undone: bool

    def marks_on(self, place: int) -> list[Text]:
        """The first line carries the whole passage's marks."""
        return list(dict.fromkeys([*(self.marks if place == 0 else ()), *[SECRET] * self.lines[place].private]))


@dataclass(slots=True)
class Transcript:
    title: Text
    about: Text
    days: Sequence[tuple[str, Sequence[Passage]]]


def _passage(card: log.Card) -> Passage:
    marks = [mark for mark, holds in ((SECRET, card.secret), (ENTERED, card.entered), (UNDONE, card.undone)) if holds]
    return Passage(f"{datetime.fromtimestamp(card.time):%H:%M}", card.lines, marks, card.speech, card.undone)


def transcript(table: Table, viewer: Viewer) -> Transcript:
    """Times are the server's own, since it usually stands on the table."""
    with frozen(table) as (held, _):
        cards = list(log.cards(held, viewer))[::-1]
    days = groupby(cards, lambda card: f"{datetime.fromtimestamp(card.time):%Y-%m-%d}")
    about = Text("{game} · the log as {who} may read it", "{game}・{who}から見たログ")
    return Transcript(
        held.record.title,
        about.format(game=held.game.title, who=held.record.seats[viewer.seat].name),
        [(day, [_passage(card) for card in of_day]) for day, of_day in days],
    )


def _part(part: Die | Term | Text | str, lang: Lang) -> str:
    if isinstance(part, Die):
        return f"[{part.face}]"
    if isinstance(part, Term):
        return f"{part.value} ({part.label(lang)})" if part.label else str(part.value)
    return Text.same(part)(lang)


def _detail(detail: Sum | Note, lang: Lang) -> str:
    if isinstance(detail, Note):
        words = [detail.text(lang)]
    else:
        words = [f"{detail.caption(lang)}:"] if detail.caption else []
        words += [_part(part, lang) for part in detail.parts]
        words += [f"→ {detail.badge.text(lang)}"] if detail.badge else []
    return " ".join([*words, *[f"<{SECRET(lang)}>"] * detail.private])


def _lines(passage: Passage, lang: Lang) -> Iterator[str]:
    """Only a passage's first line starts at the margin, so that nothing typed can pass for another passage."""
    for place, line in enumerate(passage.lines):
        tail = "".join(f" <{mark(lang)}>" for mark in passage.marks_on(place))
        yield f"{passage.time if place == 0 else '':5}  {one_line(line.words(lang))}{tail}"
        for detail in line.details:
            yield from (f"{'':9}{row}".rstrip() for row in printable(_detail(detail, lang)).splitlines())


def as_text(record: Transcript, lang: Lang) -> str:
    rows = [f"# {one_line(record.title(lang))}", one_line(record.about(lang))]
    for day, passages in record.days:
        rows += ["", f"## {day}", *(row for passage in passages for row in _lines(passage, lang))]
    return "\n".join([*rows, ""])
