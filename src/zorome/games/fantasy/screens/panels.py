"""The game's panels by name, and the menu that opens them."""

from zorome.core.offers import Link
from zorome.core.panels import THE_GAME, Panel
from zorome.core.seats import Viewer
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens import (
    belongings,
    builder,
    checks,
    downtime,
    foes,
    growth,
    links,
    order,
    pool,
    ready,
    rulings,
    sheet,
    side,
    stage,
)

PANELS: dict[str, Panel[State]] = {
    "stage": Panel(stage.stage, shows=THE_GAME),
    "side": Panel(side.side, shows=THE_GAME, not_inside=("state.fight",)),
    "order": Panel(order.order, shows=THE_GAME),
    "sheet": Panel(sheet.sheet),
    "builder": Panel(builder.builder, "player"),
    "ready": Panel(ready.gallery, "player"),
    "shop": Panel(belongings.shop, "player"),
    "give": Panel(belongings.give, "player"),
    "pool": Panel(pool.pool),
    "level": Panel(growth.level, "player"),
    "check": Panel(checks.check, "player"),
    "options": Panel(downtime.options, "host"),
    "ask": Panel(checks.ask, "gm"),
    "bestiary": Panel(foes.bestiary, "gm"),
    "improvise": Panel(foes.improvise, "gm"),
    "end_fight": Panel(foes.end_fight, "gm"),
    "edit": Panel(rulings.edit, "gm"),
    "rest": Panel(downtime.rest, "gm"),
    "award": Panel(downtime.award, "gm"),
}


def tools(state: State, viewer: Viewer) -> list[Link]:
    if viewer.is_gm:
        return [links.ASK, links.BESTIARY, links.REST, links.AWARD, links.POOL, links.ADVENTURER, links.OPTIONS]
    return [links.ADVENTURER, links.OPTIONS] if viewer.leads else []
