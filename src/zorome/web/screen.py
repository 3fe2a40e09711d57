"""One browser's screen: what it shows, and so what it must be sent after a change."""

import asyncio
import logging
from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec.json import encode

from zorome.core.refusal import Refused
from zorome.core.text import Lang, Text
from zorome.storage.entries import Entry
from zorome.table import log
from zorome.web.drawings import NOTHING, Drawing, Drawings, changed_parts
from zorome.web.panels import FRAME, Due, on_screen, panel_of, template_of, view_of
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


def _draw(drawings: Drawings, template: str, lang: Lang, view: object, shown: Drawing = NOTHING) -> Drawing:
    if shown.views == (template, view):
        return shown

    def whole(template: str, view: object) -> str:
        return "" if view is None else render(lang, template, v=view)

    return drawings.draw((template, lang), (template, view), whole, shown.parts)


@dataclass(eq=False)
class Screen:
    seat: str
    token: str
    lang: Lang
    bases: tuple[str, ...]
    drawer: str = ""  # "panel" or "panel/argument"
    tabs: Mapping[str, int] = field(default_factory=dict)  # those that were tapped, by the prompt's key
    outbox: asyncio.Queue[str | int] = field(default_factory=asyncio.Queue)  # a message, or a code to close with
    _shown: dict[str, Drawing] = field(default_factory=dict)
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
        self._shown.pop("drawer", None)

    def update(
        self,
        context: TableContext,
        drawings: Drawings,
        due: Due,
        fresh: Sequence[Entry] = (),
        retold: bool = False,
    ) -> None:
        """Send what differs, and nothing at all if nothing does: silence is how a secret step looks."""
        message = self._log(context, drawings, fresh, retold)
        for name in FRAME:
            if self._is_due(name, name, context, due):
                self._redraw(message, name, name, context, drawings)
        name, _, arg = self.drawer.partition("/")
        is_due = name and self._is_due("drawer", name, context, due)
        if is_due and self._redraw(message, "drawer", name, replace(context, arg=arg), drawings):
            message["drawer"] = self.drawer
        self.post(message)

    def _is_due(self, region: str, name: str, context: TableContext, due: Due) -> bool:
        panel = panel_of(context, name)
        return region not in self._shown or bool(panel and panel.shows and due(name, panel))

    def _redraw(
        self, message: dict[str, Any], region: str, name: str, context: TableContext, drawings: Drawings
    ) -> bool:
        """Add to the message whatever has changed in a region, and say whether anything has."""
        old = self._shown.get(region, NOTHING)
        try:
            view = on_screen(view_of(context, name), self.tabs)
            new = _draw(drawings, template_of(context, name), self.lang, view, old)
        except Exception as error:
            if not isinstance(error, Refused):
                logger.exception("The panel %r could not be drawn", name)
            reason = error.reason if isinstance(error, Refused) else BROKEN
            new = _draw(drawings, "panels/refused.html", self.lang, reason)
        if new is old:
            return False
        self._shown[region] = new
        if outline := old is NOTHING or new.html != old.html:
            message.setdefault("panels", {})[region] = new.html
        if parts := changed_parts(old, new):
            message.setdefault("parts", {})[region] = parts
        return outline or bool(parts)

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
        return [_draw(drawings, "card.html", self.lang, card).html for card in cards]
