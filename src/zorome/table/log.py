"""The log as one seat may read it now."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from zorome.core.lines import Line
from zorome.core.refusal import Refused
from zorome.core.seats import ONLOOKER, Viewer
from zorome.core.speakers import Channel, Spoken, Voice
from zorome.core.text import Text
from zorome.storage.entries import Entry
from zorome.table import hearing
from zorome.table.table import Table

PAGE = 30


@dataclass(slots=True)
class Card:
    """What one entry tells one reader."""

    id: str
    time: int
    lines: Sequence[Line]
    voices: Sequence[Voice | None]  # one for each line
    channel: Channel
    speech: bool  # chat, rather than something that happened
    secret: bool
    entered: bool  # with real dice
    undone: bool
    edited: bool
    can_edit: bool
    can_show: bool
    can_amend: bool
    can_undo: bool

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for line in self.lines for rule in line.rules))

    @property
    def tells_the_story(self) -> bool:
        """Whether a scene begins in it, or someone speaks."""
        return any(line.heading for line in self.lines) or any(voice and voice.words for voice in self.voices)

    @property
    def has_details(self) -> bool:
        return any(line.details for line in self.lines)


def lines_of(table: Table, viewer: Viewer, entry: Entry) -> list[Line]:
    return hearing.lines_of(table.position, viewer, entry)


def card_of(table: Table, viewer: Viewer, entry: Entry) -> Card | None:
    if not (heard := hearing.heard(table.position, viewer, entry)):
        return None
    lines, voices = [line for _, line in heard], [event.voice(table.state, viewer) for event, _ in heard]
    actor = entry.body.actor
    if actor and not voices[0] and next(iter(lines[0].names.values()), None) == actor.name:
        voices[0] = Voice(actor)
    body = entry.body
    secret = body.audience is not None and entry.id not in table.record.shown
    mends = viewer.is_gm and not entry.undone
    return Card(
        id=entry.id,
        time=body.time,
        lines=lines,
        voices=voices,
        channel="aside" if any(event.get("channel") == "aside" for event in body.events) else "story",
        speech=body.events[0]["type"] == "said",
        secret=secret,
        entered=any(draw.entered for draw in body.draws),
        undone=entry.undone,
        edited=entry.id in table.record.reworded,
        can_edit=hearing.is_own_line(viewer, entry),
        can_show=mends and secret and body.showable,
        can_amend=mends and entry.kind != "table" and bool(body.draws),
        can_undo=viewer.leads and entry.kind == "play" and not entry.undone,
    )


def cards(table: Table, viewer: Viewer, before: str = "", channel: Channel | None = None) -> Iterator[Card]:
    """Newest first. What the viewer may not read leaves no trace, not even in the length of a page."""
    place = table.journal.place_of(before) if before else None
    for entry in table.journal.log(place, None if channel is None else channel == "aside"):
        if card := card_of(table, viewer, entry):
            yield card


def find(table: Table, viewer: Viewer, entry_id: str) -> Card | None:
    entry = table.journal.entry(entry_id)
    return card_of(table, viewer, entry) if entry else None


def of_evening(table: Table, viewer: Viewer, evening: int, channel: Channel | None = None) -> Iterator[Card]:
    """Newest first, from its end back to the end of the one before."""
    ends = ["", *table.journal.telling("evening_ended"), ""]
    if not 0 < evening < len(ends):
        raise Refused(Text("There has been no evening {n}.", "第{n}回は、まだありません。").format(n=evening))
    if last := find(table, viewer, ends[evening]):
        yield last
    yield from takewhile(lambda card: card.id != ends[evening - 1], cards(table, viewer, ends[evening], channel))


def page(table: Table, viewer: Viewer, before: str = "", channel: Channel | None = None) -> list[Card]:
    """Oldest first."""
    return list(islice(cards(table, viewer, before, channel), PAGE))[::-1]


def last_line(table: Table) -> Spoken | None:
    """As an onlooker hears it, even for the GM, since every screen shares one drawing of the stage."""
    found = table.last_line.get(table.position)
    voice = found and found[1].voice(table.state, ONLOOKER)
    return Spoken(found[0], voice) if found and voice else None


def knowledge(table: Table, viewer: Viewer) -> Hashable:
    """While this stays the same, so does what the viewer reads in old lines."""
    if viewer.is_gm:
        return tuple(table.state.revealed)
    return (*table.state.revealed, None, *(key for key, seat in table.state.owners.items() if seat == viewer.seat))
