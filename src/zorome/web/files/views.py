"""The drawers for the scene, handouts, encounters and files."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.seats import Role
from zorome.core.state import Scene
from zorome.core.text import BLANK, Text
from zorome.table.preparing import encounters, packs
from zorome.table.preparing.handouts import no_handout
from zorome.table.record import Handout, Record
from zorome.web.sight import SharedPanel, Sight


def edit_scene(sight: Sight) -> Scene:
    return sight.state.scene


@dataclass(slots=True)
class Recipient:
    seat: str
    name: str
    has_it: bool


@dataclass(slots=True)
class HandoutView:
    id: str
    title: str
    words: str
    picture: str
    given: bool
    for_all: bool
    recipients: Sequence[Recipient] | None  # for the GM alone


def _handout(sight: Sight, key: str, handout: Handout) -> HandoutView:
    players = (person for person in sight.people.values() if person.role == "player")
    recipients = [Recipient(p.seat, p.name, p.seat in handout.seats) for p in players] if sight.viewer.is_gm else None
    for_all = handout.given and not handout.seats
    return HandoutView(key, handout.title, handout.words, handout.picture, handout.given, for_all, recipients)


@dataclass(slots=True)
class Handouts:
    is_gm: bool
    handouts: Sequence[HandoutView]  # the newest first


def handouts(sight: Sight) -> Handouts:
    every = reversed(sight.table.record.handouts.items())
    return Handouts(sight.viewer.is_gm, [_handout(sight, key, one) for key, one in every if one.is_for(sight.viewer)])


def handout(sight: Sight) -> HandoutView:
    found = sight.table.record.handouts.get(sight.arg)
    if found is None or not found.is_for(sight.viewer):
        raise no_handout()
    return _handout(sight, sight.arg, found)


@dataclass(slots=True)
class Band:
    name: Text
    count: int
    hidden: bool


@dataclass(slots=True)
class Encounter:
    key: str
    name: str
    roll_call: Text
    bands: Sequence[Band]
    start: Offer | None
    problem: Text  # why it cannot be started at all, such as a foe whose making was undone


@dataclass(slots=True)
class Encounters:
    saved: Sequence[Encounter]
    foes_in_play: bool
    opened: Encounter | None = None
    bestiary: Sequence[tuple[str, Text, Text]] = ()


def encounter_named(record: Record, key: str) -> tuple[str, encounters.Foes]:
    """In an address, an encounter goes by a digest of its name."""
    for name, foes in record.encounters.items():
        if short_id(name) == key:
            return name, foes
    raise encounters.no_encounter()


def _encounter(sight: Sight, name: str, foes: encounters.Foes) -> Encounter:
    pack, start, problem = sight.state.pack, None, BLANK
    try:
        if foes:
            label = Text("Join the fight", "戦闘に加える") if sight.state.moment() else Text("Start", "開始")
            start = offer(sight.state, sight.viewer, sight.table.game.muster(pack, foes), label)
    except Refused as refusal:
        problem = refusal.reason
    bands = [Band(encounters.name_of(pack, one), one.get("count", 1), one.get("hidden", False)) for one in foes]
    return Encounter(short_id(name), name, encounters.roll_call(pack, foes), bands, start, problem)


def saved_encounters(sight: Sight) -> Encounters:
    record, pack = sight.table.record, sight.state.pack
    if not sight.arg:
        saved = [_encounter(sight, name, foes) for name, foes in reversed(record.encounters.items())]
        return Encounters(saved, any(figure.is_foe for figure in sight.state.figures()))
    foes = packs.entries_of(pack, encounters.BESTIARY) if encounters.BESTIARY in pack.lists else {}
    bestiary = [(key, foe.name, foe.about) for key, foe in foes.items()]
    return Encounters((), False, _encounter(sight, *encounter_named(record, sight.arg)), bestiary)


@dataclass(slots=True)
class Files:
    role: Role
    characters: Sequence[tuple[str, Text]]  # those whose sheets this seat may take


def files(sight: Sight) -> Files:
    state, viewer = sight.state, sight.viewer
    own = [one for one in state.figures() if not one.is_foe] if viewer.is_gm else state.characters_of(viewer.seat)
    return Files(viewer.role, [(figure.id, figure.name) for figure in own])


PANELS = {
    "edit_scene": SharedPanel(edit_scene, "gm"),
    "handouts": SharedPanel(handouts),
    "handout": SharedPanel(handout),
    "encounters": SharedPanel(saved_encounters, "gm"),
    "files": SharedPanel(files),
}
