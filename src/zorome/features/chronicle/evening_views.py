"""The drawers for evenings, the clock and absences."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from zorome import games
from zorome.core.clock import DAY
from zorome.core.offers import Offer
from zorome.core.text import COMMA, Text
from zorome.features.chronicle.absence import characters_of
from zorome.features.chronicle.recap import draft
from zorome.features.chronicle.state import Sittings, readable
from zorome.features.chronicle.views import AT_A_GLANCE, Card, Context, Shelf, card, cards, games_card

MOST_MISSED = 100  # of each kind


@dataclass(slots=True)
class Closing:
    evening: int
    recap: Text
    unpaid: Sequence[Offer]
    fighting: bool


def end_evening(context: Context) -> Closing:
    state = context.state
    unpaid = [one for one in games.load(state.game_id).unpaid(state, context.viewer) if not one.refusal]
    return Closing(state.evening, draft(state), unpaid, bool(state.moment()))


@dataclass(slots=True)
class Evenings:
    evenings: Sequence[tuple[int, Card | None]]  # the latest first, each with its recap
    leads: bool


def evenings(context: Context) -> Evenings:
    entries = readable(context.state, context.viewer).shared().of_kind("recap")
    recaps = {one.evening: card(context, key, one) for key, one in entries.items()}
    return Evenings([(n, recaps.get(n)) for n in range(context.state.evening, 0, -1)], context.viewer.leads)


@dataclass(slots=True)
class Clock:
    day: int
    hour: int


def clock(context: Context) -> Clock:
    days, hour = divmod(context.state.time, DAY)
    return Clock(days + 1, hour)


@dataclass(slots=True)
class Attendee:
    seat: str
    name: str
    characters: Text
    absent: bool
    comes_along: bool
    shares: bool


@dataclass(slots=True)
class Absences:
    players: Sequence[Attendee]  # those for whom this seat can speak
    leads: bool


def absences(context: Context) -> Absences:
    state, viewer, players = context.state, context.viewer, []
    for seat, one in context.people.items():
        absence = state.absent.get(seat)
        if (one.role == "player" or absence) and (viewer.leads or seat == viewer.seat):
            how = (True, absence.comes_along, absence.shares) if absence else (False, True, True)
            players.append(Attendee(seat, one.name, COMMA.join(characters_of(state, seat)), *how))
    return Absences(players, viewer.leads)


@dataclass(slots=True)
class CatchingUp:
    recaps: Sequence[Card]
    shelves: Sequence[Shelf]
    game: str
    own: object  # the game's card on the reader's own character


def missed(context: Context) -> CatchingUp:
    """What everyone was shown, in the order in which it happened, and how the reader's own character fared."""
    span = context.state.parts[Sittings].missed.get(context.viewer.seat)
    since, until = (span.since, span.until or inf) if span else (0, 0)
    new = readable(context.state, context.viewer).shared().where(lambda data: since <= data.get("place", 0) < until)
    found = {kind: new.of_kind(kind) for kind in ("recap", *AT_A_GLANCE)}
    shelves = [Shelf(kind, len(some), cards(context, some.newest(MOST_MISSED)[::-1])) for kind, some in found.items()]
    stocked = [shelf for shelf in shelves[1:] if shelf.cards]
    return CatchingUp(shelves[0].cards, stocked, context.state.game_id, games_card(context))
