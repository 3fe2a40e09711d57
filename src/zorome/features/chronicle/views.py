"""The chronicle as one seat reads it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, get_args

from zorome import games
from zorome.core.art import BACKDROPS
from zorome.core.clock import START, day_and_hour
from zorome.core.faces import Face
from zorome.core.letters import searchable
from zorome.core.panels import ViewContext
from zorome.core.seats import THE_GM
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.chronicle.entries import may_drop
from zorome.features.chronicle.noticing import backdrop_in_sight
from zorome.features.chronicle.state import (
    GM_SIDES,
    MOST_ENTRIES,
    Entry,
    Kind,
    Listing,
    Sittings,
    find,
    is_everyones,
    readable,
)
from zorome.features.handouts.state import WRITTEN
from zorome.features.talk.markup import without_ruby

KINDS: tuple[Kind, ...] = get_args(Kind)
PAGE = 40
AT_A_GLANCE = {"clue": 4, "person": 6, "task": 6, "happening": 5}
Context = ViewContext[Any]


@dataclass(slots=True)
class Card:
    id: str
    kind: str
    title: Text
    words: Text
    source: str
    backdrop: str
    picture: str
    handout: str
    face: Face | None
    done: bool
    private: Text  # who alone knows it
    gm_side: str
    evening: int
    when: Text


def _private(context: Context, holder: str) -> Text:
    if not holder:
        return BLANK
    if holder in (THE_GM, context.viewer.seat):
        return Text("Only you know this", "あなただけが知っている")
    name = context.people[holder].name if holder in context.people else Text("someone who has left", "退席した人")
    return Text("Only {who} knows this", "{who}だけが知っている").format(who=name)


def _when(time: int) -> Text:
    """Until someone moves the clock, it would call a night scene nine in the morning."""
    return BLANK if time == START else day_and_hour(time)


def card(context: Context, key: str, entry: Entry) -> Card:
    state = context.state
    handout = entry.handout if is_everyones(state, entry.handout) else ""
    side = state.writing[GM_SIDES].get(key) if context.viewer.is_gm else None
    return Card(
        key,
        entry.kind,
        entry.title,
        entry.words,
        entry.source,
        entry.backdrop if entry.backdrop in BACKDROPS else "",
        state.writing[WRITTEN][handout].picture if handout else "",
        handout,
        entry.face,
        entry.done,
        _private(context, entry.holder),
        side.words if side else "",
        min(entry.evening, state.evening),
        _when(entry.time),
    )


def cards(context: Context, entries: Iterable[tuple[str, Entry]]) -> list[Card]:
    return [card(context, key, entry) for key, entry in entries]


@dataclass(slots=True)
class Shelf:
    kind: str
    count: int
    cards: Sequence[Card]


@dataclass(slots=True)
class Chronicle:
    evening: int
    when: Text
    role: str
    shown: str  # a kind, "search", or "" for a little of each
    sought: str
    shelves: Sequence[Shelf]
    further: str = ""  # the argument of the next page
    recap: Card | None = None
    backdrop: str = ""
    private: Sequence[Card] = ()
    game: str = ""
    own: object = None  # the game's `chronicle_card`, such as a history of mental balance


@lru_cache(maxsize=MOST_ENTRIES)
def _searchable(*texts: str) -> str:
    written = "\n".join(dict.fromkeys(texts))
    return searchable(f"{written}\n{without_ruby(written)}" if "《" in written else written)


def _search(context: Context, entries: Listing, words: str) -> Listing:
    """In either language. Only the GM's search reads the private sides."""
    sides = {key: side.words for key, side in context.state.writing[GM_SIDES].items() if context.viewer.is_gm}
    texts = {
        key: _searchable(*data["title"].values(), *data.get("words", {}).values(), sides.get(key, ""))
        for key, data in entries.stored.items()
    }
    for word in searchable(words).split():
        texts = {key: text for key, text in texts.items() if word in text}
    return Listing({key: entries.stored[key] for key in texts})


def _shelved(entries: Listing, kind: str) -> Listing:
    """Tasks that are done count as older than those that are not."""
    found = entries.of_kind(kind)
    return Listing(found.where(lambda data: "done" in data).stored | found.stored) if kind == "task" else found


def _glance(context: Context, view: Chronicle, entries: Listing) -> Chronicle:
    shared = entries.shared()
    found = {kind: _shelved(shared, kind) for kind in AT_A_GLANCE}
    view.shelves = [
        Shelf(kind, len(found[kind]), cards(context, found[kind].newest(most))) for kind, most in AT_A_GLANCE.items()
    ]
    view.private = cards(context, entries.where(lambda data: "holder" in data).newest(PAGE))
    if (key := context.state.parts[Sittings].recap) in entries:
        view.recap = card(context, key, entries[key])
    view.backdrop = (view.recap.backdrop if view.recap else "") or backdrop_in_sight(context.state)
    view.game, view.own = context.state.game_id, games_card(context)
    return view


def games_card(context: Context) -> object:
    panel = games.load(context.state.game_id).panels.get("chronicle_card")
    return panel.view(replace(context, arg="")) if panel else None


def chronicle(context: Context) -> Chronicle:
    """The argument is "", "KIND/PAGE" or "search/PAGE/WORDS"."""
    state, entries = context.state, readable(context.state, context.viewer)
    asked = re.fullmatch(rf"({'|'.join(KINDS)}|search)(?:/([0-9]{{1,4}}))?(?:/(.*))?", context.arg, re.DOTALL)
    view = Chronicle(state.evening, _when(state.time), context.viewer.role, "", "", ())
    if not asked:
        return _glance(context, view, entries)
    view.shown, page, view.sought = asked[1], int(asked[2] or 0), asked[3] or ""
    if view.shown == "search":
        found = _search(context, entries, view.sought)
    else:
        found = entries.of_kind("happening", "recap") if view.shown == "happening" else _shelved(entries, view.shown)
    view.shelves = [Shelf(view.shown, len(found), cards(context, found.newest(PAGE, page * PAGE)))]
    view.further = f"{view.shown}/{page + 1}/{view.sought}" if len(found) > (page + 1) * PAGE else ""
    return view


@dataclass(slots=True)
class Reading:
    card: Card
    by: Text
    role: str
    can_drop: bool


def entry(context: Context) -> Reading:
    found = find(context.state, context.viewer, context.arg)
    by = COMMA.join(context.people[seat].name for seat in found.writers if seat in context.people)
    return Reading(card(context, context.arg, found), by, context.viewer.role, may_drop(context.viewer, found))


@dataclass(slots=True)
class EntryForm:
    id: str
    kind: str
    card: Card | None  # none for a new one, or one that has gone
    is_gm: bool
    holders: Sequence[tuple[str, Text]]


def write_entry(context: Context) -> EntryForm:
    """The argument is an entry's id, or the kind of a new one."""
    viewer, key = context.viewer, "" if context.arg in KINDS else context.arg
    holders = [("", Text("Everyone", "全員")), (viewer.seat, Text("Only me, until I share it", "共有するまで自分だけ"))]
    players = [one for one in context.people.values() if viewer.is_gm and one.role == "player"]
    holders += [(one.seat, Text("Only {who}", "{who}だけ").format(who=one.name)) for one in players]
    if found := readable(context.state, viewer).get(key):
        return EntryForm(key, found.kind, card(context, key, found), viewer.is_gm, ())
    return EntryForm(key, context.arg if context.arg in KINDS else "happening", None, viewer.is_gm, holders)
