"""How the fight is likely to end, for the GM alone; and the change that would make it easier or harder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from zorome.core.forecast import Board, Forecast
from zorome.core.offers import Chance
from zorome.core.panels import THE_GAME
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, SPACE, Text
from zorome.simulation.outlook import DIFFICULTIES, RISKS, Difficulty, Outlook
from zorome.simulation.questions import Answer
from zorome.web.forecaster import Asking, Forecaster
from zorome.web.view_context import SharedPanel, TableContext

_LURKING = Text(
    "It assumes that the hidden foes come in once the rest are down. Sooner is harder, and never is easier.",
    "潜伏中の敵は、ほかの敵が倒れてから登場する想定です。早く出せば厳しく、出さなければ楽になります。",
)


def _told(answer: Answer | None) -> Forecast:
    if answer is None or answer.outlook is None:
        return Forecast(answer.words if answer else BLANK)
    outlook: Outlook = answer.outlook
    bar = [
        Chance(Text("Won, all standing", "誰も倒れずに勝利"), "good", outlook.unscathed_rate),
        Chance(Text("Won, at a cost", "倒れる者が出て勝利"), "serious", outlook.win_rate - outlook.unscathed_rate),
        Chance(Text("Lost", "敗北"), "fatal", outlook.loss_rate),
        Chance(Text("No end", "決着せず"), "plain", outlook.undecided_rate),
    ]
    scale = ["", *RISKS, ""]
    place = scale.index(outlook.difficulty)
    return Forecast(
        difficulty=outlook.difficulty,
        name=DIFFICULTIES[outlook.difficulty],
        bar=bar,
        risk=outlook.risk,
        rounds=outlook.mean_rounds,
        rounds_word=outlook.rounds_word,
        death_rate=outlook.death_rate,
        death_margin=outlook.margin(outlook.death_rate),
        battles=outlook.battles,
        assumes=outlook.assumes,
        easier=scale[place - 1],
        harder=scale[place + 1],
    )


def _can_ask(context: TableContext) -> bool:
    if not (context.viewer.is_gm and context.server.forecasts):
        return False
    party = any(not (figure.is_foe or figure.dead) for figure in context.state.figures())
    return party and context.table.game.simulator is not None


def _ask(
    context: TableContext, topic: str, foes: list[dict[str, Any]], wanted: Difficulty | None = None
) -> Answer | None:
    forecaster: Forecaster = context.server.forecasts
    asking = Asking(context.table.position, foes, wanted, partial(context.refresh, "forecast"))
    return forecaster.ask((context.table.id, topic), asking)


def forecast(context: TableContext) -> Forecast | None:
    if not (_can_ask(context) and any(figure.is_foe for figure in context.state.figures())):
        return None
    told = _told(_ask(context, "board", []))
    if any(figure.is_foe and figure.hidden for figure in context.state.figures()):
        told.assumes = SPACE.join([told.assumes, _LURKING])
    return told


def of_foes(context: TableContext, topic: str, foes: list[dict[str, Any]]) -> Forecast | None:
    return _told(_ask(context, topic, foes)) if foes and _can_ask(context) else None


def on_board(context: TableContext, topic: str, board: Board) -> Forecast | None:
    if not (context.viewer.is_gm and context.server.forecasts and context.table.game.simulator):
        return None
    position = replace(context.table.position, stored_state=board.state, stored_pack=board.pack)
    asking = Asking(position, [], None, partial(context.refresh, "forecast"))
    return _told(context.server.forecasts.ask((context.table.id, topic), asking))


@dataclass(slots=True)
class Tuning:
    wanted: str
    choices: Sequence[tuple[str, Text]]
    searching: bool
    change: dict[str, Any] | None
    words: Text
    forecast: Forecast


def tuning(context: TableContext) -> Tuning:
    wanted = next((word for word in RISKS if word == context.arg), None)
    if wanted is None or forecast(context) is None:
        raise Refused(Text("There is no fight to tune.", "調整できる戦闘がありません。"))
    answer = _ask(context, f"tuning/{wanted}", [], wanted)
    found = answer or Answer()
    return Tuning(wanted, list(DIFFICULTIES.items()), answer is None, found.change, found.words, _told(answer))


PANELS = {"forecast": SharedPanel(forecast, shows=THE_GAME), "tuning": SharedPanel(tuning, "gm", THE_GAME)}
