"""The game's panels by name, and the menu that opens them."""

from zorome.core.offers import Link
from zorome.core.panels import THE_GAME, Panel
from zorome.core.seats import Viewer
from zorome.games.kult.model.state import State
from zorome.games.kult.screens import (
    balance,
    builder,
    charts,
    checks,
    downtime,
    foes,
    growth,
    links,
    rulings,
    sheet,
    side,
    stage,
)
from zorome.kit.roster import can_bring_back

PANELS: dict[str, Panel[State]] = {
    "stage": Panel(stage.stage, shows=THE_GAME),
    "side": Panel(side.side, shows=THE_GAME, not_inside=("state.fight",)),
    "sheet": Panel(sheet.sheet),
    "chronicle_card": Panel(balance.chronicle_card),
    "numbers": Panel(charts.numbers),
    "builder": Panel(builder.builder, "player"),
    "check": Panel(checks.check, "player"),
    "deed": Panel(checks.deed, "player"),
    "balance": Panel(balance.balance, "player"),
    "grow": Panel(growth.grow, "player"),
    "experience": Panel(growth.experience, "gm"),
    "options": Panel(downtime.options, "host"),
    "ask": Panel(checks.ask, "gm"),
    "terror": Panel(checks.terror, "gm"),
    "opponents": Panel(foes.opponents, "gm"),
    "improvise": Panel(foes.improvise, "gm"),
    "order": Panel(stage.order, "gm"),
    "ending": Panel(stage.ending, "gm"),
    "harm": Panel(rulings.harm, "gm"),
    "adjust": Panel(rulings.adjust, "gm"),
    "past": Panel(rulings.past, "gm"),
    "time": Panel(downtime.time, "gm"),
    "removed": Panel(rulings.removed, "host"),
}


def tools(state: State, viewer: Viewer) -> list[Link]:
    removed = [links.REMOVED] if can_bring_back(state, viewer) else []
    if viewer.is_gm:
        play = [links.ASK, links.TERROR, links.OPPONENTS, links.TIME, links.EXPERIENCE, links.CHARACTER]
        return [*play, *removed, links.OPTIONS, links.TABLES]
    return [links.CHARACTER, *removed, links.OPTIONS, links.TABLES] if viewer.leads else [links.TABLES]
