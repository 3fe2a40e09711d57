"""An entry's words are writing. That play brought it about is play, so Undo takes away one that nobody has edited."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from operator import methodcaller
from typing import Any, ClassVar, Literal

from pydantic import Field

from zorome.core.faces import Face
from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.play import Memorable, Play
from zorome.core.refusal import Refused
from zorome.core.seats import THE_GM, Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection
from zorome.features.handouts.state import WRITTEN, Given
from zorome.features.talk.state import Mark

State = GameState[Any]
Data = Mapping[str, Any]  # an entry as it is stored
Kind = Literal["happening", "clue", "person", "task"]
MOST_ENTRIES = 10_000


class Entry(Model):
    kind: Kind | Literal["recap"]
    title: Text
    words: Text = BLANK
    source: Literal["", "scene", "deed", "ending"] | Memorable = ""
    backdrop: str = ""  # a bundled one
    face: Face | None = None
    handout: str = ""  # it is a copy of this one
    done: bool = False
    holder: str = ""  # the seat, or THE_GM, that has not shared it yet
    kept: bool = False  # it stands whatever becomes of play
    by: str = ""  # the seat that typed it
    menders: list[str] = Field(default_factory=list)  # the other seats that have changed its words
    evening: int = 1
    time: int = 0
    place: int = 0  # in the order of all entries. It counts the private ones, so no view may hold it.

    @property
    def writers(self) -> list[str]:
        return [seat for seat in (self.by, *self.menders) if seat]


class GmSide(Model):
    title: Text
    words: str


ENTRIES = Collection("chronicle", Entry, label=Text("Chronicle entry", "卓の記録"), most=MOST_ENTRIES)
GM_SIDES = Collection(
    "chronicle_gm", GmSide, label=Text("The GM’s side of an entry", "記録のGMメモ"), owner=lambda _, key: THE_GM
)
# By subject: people who were met in typed talk, which is no step of play. By id: absences that have been read up on.
MARKS = Collection("chronicle_marks", Mark)


class Remembered(Part):
    """It grows with the campaign, so only a step that adds to it reads it."""

    key: ClassVar[str] = "chronicle"
    entries: dict[str, str] = Field(default_factory=dict)  # by what each is about, so that nothing is entered twice


class Missed(Model):
    """The places of the entries that were made during an absence."""

    id: str
    since: int
    until: int | None = None


class Sittings(Part):
    key: ClassVar[str] = "evenings"
    between: bool = False  # an evening has ended, and the next has not begun
    recap: str = ""  # the last evening's entry
    choice: Text = BLANK  # what the party is attempting, until it is told how that went
    missed: dict[str, Missed] = Field(default_factory=dict)  # by seat


def evening_name(number: int) -> Text:
    return Text("Evening {n}", "第{n}回").format(n=number)


def _stored(state: State) -> Mapping[str, Data]:
    return state.writing.stored.get(ENTRIES.name, {})


def next_place(state: State) -> int:
    last: int = max(map(methodcaller("get", "place", 0), _stored(state).values()), default=0)
    return last + 1


def dated(state: State, entry: Entry) -> Entry:
    return entry.model_copy(update={"evening": state.evening, "time": state.time, "place": next_place(state)})


def enter(play: Play[State], subject: str, key: str, entry: Entry) -> None:
    """From a step of play."""
    play.state.writing.add(ENTRIES, key, dated(play.state, entry))
    play.state.parts[Remembered].entries[subject] = key


def holder_of(viewer: Viewer) -> str:
    return THE_GM if viewer.is_gm else viewer.seat


def is_everyones(state: State, handout: str) -> bool:
    return state.parts[Given].to.get(handout) == [] and handout in state.writing[WRITTEN]


class Listing(Mapping[str, Entry]):
    """Entries, oldest first. They are sifted as they are stored, so that a long campaign reads only those it shows."""

    def __init__(self, stored: dict[str, Data]) -> None:
        self.stored = stored

    def __getitem__(self, key: str) -> Entry:
        return Entry.model_validate(self.stored[key])

    def __iter__(self) -> Iterator[str]:
        return iter(self.stored)

    def __len__(self) -> int:
        return len(self.stored)

    def where(self, test: Callable[[Data], object]) -> "Listing":
        """What is stored lacks the fields that have their defaults."""
        return Listing({key: data for key, data in self.stored.items() if test(data)})

    def of_kind(self, *kinds: str) -> "Listing":
        return Listing({key: data for key, data in self.stored.items() if data["kind"] in kinds})

    def shared(self) -> "Listing":
        return Listing({key: data for key, data in self.stored.items() if "holder" not in data})

    def newest(self, count: int, skip: int = 0) -> list[tuple[str, Entry]]:
        return [(key, self[key]) for key in islice(reversed(self.stored), skip, skip + count)]


def every_entry(state: State) -> Listing:
    """Those that Undo has taken away too."""
    return Listing(dict(_stored(state)))


def standing(state: State) -> Listing:
    """The private ones included."""
    played, stored = set(state.parts[Remembered].entries.values()), _stored(state)
    keys = [
        key
        for key, data in stored.items()
        if "kept" in data or (key in played and ("handout" not in data or is_everyones(state, data["handout"])))
    ]
    return Listing({key: stored[key] for key in sorted(keys, key=lambda key: stored[key].get("place", 0))})


def readable(state: State, viewer: Viewer) -> Listing:
    entries = standing(state)
    if not viewer.is_gm:
        return entries.where(lambda data: "holder" not in data or data["holder"] == viewer.seat)
    # An entry that Undo has taken from the players stays with the GM who wrote on its private side.
    stored = _stored(state)
    undone = (key for key in state.writing[GM_SIDES] if key in stored and key not in entries.stored)
    return Listing(entries.stored | {key: {**stored[key], "holder": THE_GM} for key in undone})


def find(state: State, viewer: Viewer, key: str) -> Entry:
    """There is one answer for an entry that is gone, made up or someone else's."""
    if (entry := readable(state, viewer).get(key)) is None:
        raise Refused(Text("That is not in the chronicle.", "その記録はありません。"))
    return entry


def last_recap(state: State) -> Entry | None:
    return state.writing[ENTRIES].get(state.parts[Sittings].recap)
