"""One browser's screen: what it shows, and so what it must be sent after a change."""

import asyncio
import logging
from collections import deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec.json import encode

from zorome.core.refusal import Refused
from zorome.core.text import Lang, Text
from zorome.storage.entries import Entry
from zorome.table import log
from zorome.web.panels import FRAME, is_live, template_of, view_of
from zorome.web.render import render
from zorome.web.view_context import TableContext

# A screen that falls this far behind is cut off; it comes back by itself and starts afresh.
BACKLOG = 64
BROKEN = Text(
    "This part could not be drawn. The server’s terminal says why.",
    "この部分を表示できませんでした。原因はサーバーの端末に出ています。",
)
_UNDRAWN = object()

logger = logging.getLogger("zorome")


class Drawings:
    """What has been drawn for one change, so that seats with equal views share the work."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, Lang], list[tuple[object, str]]] = {}

    def draw(self, template: str, lang: Lang, view: object) -> str:
        alike = self._drawn.setdefault((template, lang), [])
        for other, html in alike:
            if other == view:
                return html
        html = render(lang, template, v=view) if view is not None else ""
        alike.append((view, html))
        return html


@dataclass(eq=False)
class Screen:
    seat: str
    token: str
    lang: Lang
    bases: tuple[str, ...]
    drawer: str = ""  # "panel" or "panel/argument"
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)  # a message, or a code to close with
    _views: dict[str, object] = field(default_factory=dict)
    _knowledge: Hashable = _UNDRAWN
    _cards: deque[int] = field(default_factory=lambda: deque(maxlen=log.PAGE))  # the hash of each card's HTML

    def post(self, message: dict[str, Any]) -> None:
        if message:
            self.outbox.put_nowait(encode(message).decode())

    @property
    def stalled(self) -> bool:
        return self.outbox.qsize() > BACKLOG

    def open(self, drawer: str) -> None:
        self.drawer = drawer
        self._views.pop("drawer", None)

    def update(
        self,
        context: TableContext,
        drawings: Drawings,
        fresh: Sequence[Entry] = (),
        retold: bool = False,
        frame: Sequence[str] = FRAME,
    ) -> None:
        """Send what differs, and nothing at all if nothing does: silence is how a secret step looks."""
        regions = {name: self._redraw(name, name, context, drawings) for name in frame}
        name, _, arg = self.drawer.partition("/")
        if name and (is_live(context, name) or "drawer" not in self._views):
            regions["drawer"] = self._redraw("drawer", name, replace(context, arg=arg), drawings)
        message = self._log(context, drawings, fresh, retold)
        if changed := {region: html for region, html in regions.items() if html is not None}:
            message["panels"] = changed
            if "drawer" in changed:
                message["drawer"] = self.drawer
        self.post(message)

    def _redraw(self, region: str, name: str, context: TableContext, drawings: Drawings) -> str | None:
        try:
            view = view_of(context, name)
            if self._views.get(region, _UNDRAWN) == view:
                return None
            html = drawings.draw(template_of(context, name), self.lang, view)
        except Exception as error:
            if not isinstance(error, Refused):
                logger.exception("The panel %r could not be drawn", name)
            view = error.reason if isinstance(error, Refused) else BROKEN
            if self._views.get(region) == view:
                return None
            html = drawings.draw("panels/refused.html", self.lang, view)
        self._views[region] = view
        return html

    def _log(self, context: TableContext, drawings: Drawings, fresh: Sequence[Entry], retold: bool) -> dict[str, Any]:
        table, viewer = context.table, context.viewer
        knowledge = (viewer.role, log.knowledge(table, viewer))
        if retold or knowledge != self._knowledge:
            first, self._knowledge = self._knowledge is _UNDRAWN, knowledge
            cards, shown = self.draw_cards(log.page(table, viewer), drawings), self._cards
            self._cards = deque(map(hash, cards), log.PAGE)
            if self._cards == shown and not first:
                return {}
            return {"log": "".join(cards), "more": len(cards) == log.PAGE}
        cards = self.draw_cards([card for entry in fresh if (card := log.card_of(table, viewer, entry))], drawings)
        self._cards.extend(map(hash, cards))
        return {"append": "".join(cards)} if cards else {}

    def draw_cards(self, cards: Sequence[log.Card], drawings: Drawings) -> list[str]:
        return [drawings.draw("card.html", self.lang, card) for card in cards]
