"""The log as something to keep: all that one seat may read, oldest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from itertools import groupby

from zorome.core.lines import Die, Line, Note, Sum, Term
from zorome.core.model import one_line, printable
from zorome.core.seats import Viewer
from zorome.core.speakers import Channel, Voice
from zorome.core.text import DOT, Lang, Text
from zorome.features.chronicle.state import evening_name
from zorome.table import log
from zorome.table.table import Table

SECRET = Text("secret", "非公開")
ENTERED = Text("real dice", "手元のダイス")
UNDONE = Text("undone", "取り消し済み")
EDITED = Text("edited", "編集済み")
ASIDE = Text("aside", "雑談")


@dataclass(slots=True)
class Passage:
    time: str
    lines: Sequence[Line]
    voices: Sequence[Voice | None]
    marks: Sequence[Text]
    aside: bool
    undone: bool

    def marks_on(self, place: int) -> list[Text]:
        """The first line carries the whole passage's marks."""
        return list(dict.fromkeys([*(self.marks if place == 0 else ()), *[SECRET] * self.lines[place].private]))


@dataclass(slots=True)
class Transcript:
    title: Text
    about: Text
    days: Sequence[tuple[str, Sequence[Passage]]]  # each named with its time zone

    @property
    def passages(self) -> Iterator[Passage]:
        return (passage for _, of_day in self.days for passage in of_day)


def _outcome(row: Sum) -> Sum | None:
    """A row without its working: its verdict, or else what it came to."""
    totals = [part for sign, part in row.steps if sign == "=" and part]
    kept = [] if row.badge else totals[-1:]
    return replace(row, parts=kept) if row.badge or kept else None


def _without_sums(line: Line) -> Line:
    outcomes = (_outcome(detail) if isinstance(detail, Sum) else detail for detail in line.details)
    return replace(line, details=[detail for detail in outcomes if detail])


def _local(card: log.Card) -> datetime:
    return datetime.fromtimestamp(card.time).astimezone()


def _day(card: log.Card) -> str:
    when = _local(card)
    return f"{when:%Y-%m-%d} ({timezone(when.utcoffset() or timedelta())})"


def _passage(card: log.Card, sums: bool) -> Passage:
    aside = card.channel == "aside"
    holding = {ASIDE: aside, SECRET: card.secret, ENTERED: card.entered, UNDONE: card.undone, EDITED: card.edited}
    lines = card.lines if sums else [_without_sums(line) for line in card.lines]
    marks = [mark for mark, holds in holding.items() if holds]
    return Passage(f"{_local(card):%H:%M}", lines, card.voices, marks, aside, card.undone)


def transcript(table: Table, viewer: Viewer, asides: bool = True, sums: bool = True, evening: int = 0) -> Transcript:
    """Of a table that is `frozen`. Times are the server's own, since it usually stands on the table."""
    channel: Channel | None = None if asides else "story"
    cards = list(log.of_evening(table, viewer, evening, channel) if evening else log.cards(table, viewer, "", channel))[
        ::-1
    ]
    about = Text("{game} · the log as {who} may read it", "{game}・{who}から見たログ")
    return Transcript(
        DOT.join([table.title, evening_name(evening)]) if evening else table.title,
        about.format(game=table.game.title, who=table.record.seats[viewer.seat].name),
        [(day, [_passage(card, sums) for card in of_day]) for day, of_day in groupby(cards, _day)],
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
