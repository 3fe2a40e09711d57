"""The drawers for the scene, handouts, encounters and files."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.offers import Offer, offer
from zorome.core.refusal import Refused
from zorome.core.seats import Role
from zorome.core.state import Scene
from zorome.core.text import BLANK, COMMA, Text
from zorome.table.preparing import encounters
from zorome.table.preparing.handouts import no_handout
from zorome.table.record import Handout
from zorome.web.sight import SharedPanel, TableContext
from zorome.web.views.forecast import Forecast, of_encounter


def edit_scene(context: TableContext) -> Scene:
    scene: Scene = context.state.scene
    return scene


@dataclass(slots=True)
class Recipient:
    seat: str
    name: str
    has_it: bool


@dataclass(slots=True)
class HandoutView:
    id: str  # "" for the form that makes a new one
    title: str = ""
    words: str = ""
    picture: str = ""
    given: bool = False
    for_all: bool = False
    standing: Text = BLANK
    recipients: Sequence[Recipient] | None = None  # for the GM alone


def _standing(context: TableContext, handout: Handout) -> Text:
    if not handout.given:
        return Text("Not given yet", "まだ渡していません")
    if not handout.seats:
        return Text("Everyone has it", "全員に公開中")
    if not context.viewer.is_gm:
        return Text("Given to you in private", "あなた宛て（非公開）")
    to = COMMA.join(context.table.record.seats[seat].name for seat in handout.seats)
    return Text("Only for {to}", "{to}だけに公開中").format(to=to)


def _handout(context: TableContext, key: str, handout: Handout) -> HandoutView:
    players = (person for person in context.people.values() if person.role == "player")
    recipients = [Recipient(p.seat, p.name, p.seat in handout.seats) for p in players] if context.viewer.is_gm else None
    for_all, standing = handout.given and not handout.seats, _standing(context, handout)
    return HandoutView(key, handout.title, handout.words, handout.picture, handout.given, for_all, standing, recipients)


@dataclass(slots=True)
class Handouts:
    is_gm: bool
    handouts: Sequence[HandoutView]  # the newest first


def handouts(context: TableContext) -> Handouts:
    every = reversed(context.table.record.handouts.items())
    return Handouts(
        context.viewer.is_gm, [_handout(context, key, one) for key, one in every if one.is_for(context.viewer)]
    )


def handout(context: TableContext) -> HandoutView:
    if context.viewer.is_gm and not context.arg:
        return HandoutView("")
    found = context.table.record.handouts.get(context.arg)
    if found is None or not found.is_for(context.viewer):
        raise no_handout()
    return _handout(context, context.arg, found)


@dataclass(slots=True)
class Band:
    name: Text
    count: int
    hidden: bool


@dataclass(slots=True)
class EncounterView:
    id: str
    name: str
    title: Text
    roll_call: Text
    bands: Sequence[Band]
    start: Offer | None
    problem: Text  # why it cannot be started at all, such as a foe whose making was undone
    forecast: Forecast | None


@dataclass(slots=True)
class Encounters:
    saved: Sequence[EncounterView]
    foes_in_play: bool
    opened: EncounterView | None = None
    bestiary: Sequence[tuple[str, Text]] = ()


def _encounter(context: TableContext, key: str) -> EncounterView:
    saved = encounters.find(context.table.record, key)
    pack, foes, start, problem = context.state.pack, saved.foes, None, BLANK
    try:
        if foes:
            label = Text("Join the fight", "戦闘に加える") if context.state.moment() else Text("Start", "戦闘開始")
            start = offer(context.state, context.viewer, context.table.game.muster(pack, foes), label)
    except Refused as refusal:
        problem = refusal.reason
    bands = [Band(encounters.name_of(pack, one), one.get("count", 1), one.get("hidden", False)) for one in foes]
    forecast = of_encounter(context, key, foes) if start and context.arg else None
    title, roll_call = encounters.title_of(pack, saved), encounters.roll_call(pack, foes)
    return EncounterView(key, saved.name, title, roll_call, bands, start, problem, forecast)


def saved_encounters(context: TableContext) -> Encounters:
    if not context.arg:
        saved = [_encounter(context, key) for key in reversed(context.table.record.encounters)]
        return Encounters(saved, any(figure.is_foe for figure in context.state.figures()))
    bestiary = context.state.pack.lists.get(encounters.BESTIARY, {})
    return Encounters((), False, _encounter(context, context.arg), list(bestiary.items()))


@dataclass(slots=True)
class Files:
    role: Role
    characters: Sequence[tuple[str, Text]]  # those whose sheets this seat may take


def files(context: TableContext) -> Files:
    state, viewer = context.state, context.viewer
    own = [one for one in state.figures() if not one.is_foe] if viewer.is_gm else state.characters_of(viewer.seat)
    return Files(viewer.role, [(figure.id, figure.name) for figure in own])


PANELS = {
    "edit_scene": SharedPanel(edit_scene, "gm"),
    "handouts": SharedPanel(handouts),
    "handout": SharedPanel(handout),
    "encounters": SharedPanel(saved_encounters, "gm"),
    "files": SharedPanel(files),
}
