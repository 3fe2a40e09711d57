"""Who is at the table, and the links that bring them."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.commands import require
from zorome.core.refusal import Refused
from zorome.core.seats import Person
from zorome.core.text import Text
from zorome.storage.record import INVITATION
from zorome.table.commands.seating import may_hold_link
from zorome.table.commands.standing_in import has_host
from zorome.web.addresses import invitation_link, is_loopback_address, personal_link
from zorome.web.view_context import SharedPanel, TableContext


@dataclass(slots=True)
class Invite:
    links: Sequence[str]  # none while the invitation is closed
    only_here: bool  # no other device can reach the server
    players: Sequence[Person]
    host_name: str  # a host plays too, and has had no other chance to give a name


def invite(context: TableContext) -> Invite:
    token = context.table.links.get(INVITATION)
    links = [invitation_link(base, context.table.id, token) for base in context.bases] if token else []
    players = [person for person in context.people.values() if person.role == "player"]
    host_name = "" if context.viewer.is_gm else context.people[context.viewer.seat].name
    return Invite(links, is_loopback_address(context.bases[0]), players, host_name)


@dataclass(slots=True)
class Company:
    me: str
    leads: bool
    people: Sequence[tuple[Person, Sequence[Text]]]  # each with their characters' names
    caretaker: bool
    chooses_host: bool


def people(context: TableContext) -> Company:
    everyone = [(p, [figure.name for figure in context.state.characters_of(p.seat)]) for p in context.people.values()]
    viewer = context.viewer
    chooses_host = viewer.role == "player" and has_host(context.table.record)
    return Company(viewer.seat, viewer.leads, everyone, viewer.caretaker, chooses_host)


@dataclass(slots=True)
class SeatView:
    person: Person
    link: str
    link_here: str  # for opening a spectator's view in this same browser
    mine: bool
    leads: bool


def seat(context: TableContext) -> SeatView:
    viewer = context.viewer
    seat_id = context.arg or viewer.seat
    if seat_id != viewer.seat:
        require(viewer, "host")
    if seat_id not in context.people:
        raise Refused(Text("That person is not at this table.", "その人はこの卓にいません。"))
    person, token = context.people[seat_id], context.table.links[seat_id]
    if not may_hold_link(context.table.record, viewer, seat_id):
        return SeatView(person, "", "", False, True)
    link = personal_link(context.bases[0], context.table.id, token)
    return SeatView(person, link, personal_link("", context.table.id, token), seat_id == viewer.seat, viewer.leads)


PANELS = {"invite": SharedPanel(invite, "host"), "people": SharedPanel(people), "seat": SharedPanel(seat, "player")}
