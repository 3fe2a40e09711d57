"""The drawer of saved encounters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome import games
from zorome.core.forecast import Forecast
from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.features.encounters.state import BESTIARY, SAVED, find, name_of, roll_call, title_of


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


def _encounter(context: ViewContext[Any], key: str) -> EncounterView:
    saved = find(context.state, key)
    pack, foes, start, problem = context.state.pack, saved.foes, None, BLANK
    try:
        if foes:
            label = Text("Join the fight", "戦闘に加える") if context.state.moment() else Text("Start", "戦闘開始")
            start = offer(context.state, context.viewer, games.load(context.state.game_id).muster(pack, foes), label)
    except Refused as refusal:
        problem = refusal.reason
    bands = [Band(name_of(pack, one), one.get("count", 1), one.get("hidden", False)) for one in foes]
    forecast = context.forecast(f"encounter/{key}", foes) if start and context.arg else None
    return EncounterView(key, saved.name, title_of(pack, saved), roll_call(pack, foes), bands, start, problem, forecast)


def saved_encounters(context: ViewContext[Any]) -> Encounters:
    if not context.arg:
        saved = [_encounter(context, key) for key in reversed(list(context.state.writing[SAVED]))]
        return Encounters(saved, any(figure.is_foe for figure in context.state.figures()))
    bestiary = context.state.pack.lists.get(BESTIARY, {})
    return Encounters((), False, _encounter(context, context.arg), list(bestiary.items()))
