"""How a check or a fight would go for the ready characters, grown to the adventure's level."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from zorome.core.forecast import Board, Forecast
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.core.panels import ViewContext
from zorome.core.seats import REFEREE
from zorome.core.serialising import dump, restore
from zorome.core.text import Text
from zorome.features.adventure.forecasting import about_to_begin
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import Cover, Fight
from zorome.features.adventure.story import State
from zorome.features.editor.options import Known
from zorome.features.editor.shapes import UNNAMED
from zorome.simulation.encounters import simulator_of

USUAL_PARTY = 4
PARTIES = (3, 4, 5)


@dataclass(frozen=True, eq=False)
class _Setting:
    """Known by its pack's identity, since a pack is never changed in place."""

    game: Game[Any]
    pack: Pack
    level: int

    def __hash__(self) -> int:
        return id(self.pack)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Setting) and other.pack is self.pack and other.level == self.level


def _setting(known: Known) -> _Setting:
    return _Setting(known.game, known.own.pack, known.cover.level)


def _ready(setting: _Setting, size: int) -> list[dict[str, Any]]:
    ready = simulator_of(setting.game).ready_party(restore(setting.game, {}, setting.pack))
    return (ready * size)[:size]


@lru_cache(maxsize=8)
def _party(setting: _Setting) -> State:
    guide = guide_of(setting.game)
    state: State = restore(setting.game, {}, setting.pack)
    simulator_of(setting.game).seat_party(state, _ready(setting, USUAL_PARTY), {})
    for who in guide.able(state):
        guide.bring_to_level(state, who, setting.level)
    return state


@dataclass(slots=True)
class Odds:
    best: float
    who: Text
    worst: float


def odds_of(known: Known, check: Any) -> Odds | None:
    state, guide = _party(_setting(known)), known.guide
    read = guide.check.model_validate(check)
    chances = {
        who: sum(share for _, tone, share in guide.odds(state, read, who) if tone in ("good", "great"))
        for who in guide.able(state)
    }
    if not chances:
        return None
    best = max(chances, key=chances.__getitem__)
    return Odds(chances[best], state.figure(REFEREE, best).name, min(chances.values()))


@lru_cache(maxsize=8)
def _stored_pack(setting: _Setting) -> bytes:
    return to_json(setting.pack, by_alias=True)


@lru_cache(maxsize=128)
def _board(setting: _Setting, heroes: int, written: bytes) -> Board:
    cover, fight = Cover(title=UNNAMED, level=setting.level), Fight.model_validate_json(written)
    state = about_to_begin(setting.game, setting.pack, cover, fight, _ready(setting, heroes))
    return Board(dump(state), _stored_pack(setting))


def forecasts_of(context: ViewContext[Any], known: Known, topic: str, fight: Any) -> list[tuple[int, Forecast]]:
    written, setting = to_json({key: fight[key] for key in ("foes", "edge") if key in fight}), _setting(known)
    boards = {heroes: _board(setting, heroes, written) for heroes in PARTIES}
    told = {heroes: context.forecast_on(f"{topic}/{heroes}", board) for heroes, board in boards.items()}
    return [(heroes, forecast) for heroes, forecast in told.items() if forecast]
