"""The log on one screen: its latest cards in each channel, and what it must be sent of them after a change."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from zorome.core.seats import Viewer
from zorome.core.speakers import Channel
from zorome.features.talk.events import Reworded
from zorome.storage.entries import Entry
from zorome.table import hearing, log
from zorome.table.table import Table

Draw = Callable[[log.Card], str]
Message = dict[str, Any]


def _in(channel: Channel, change: Message) -> Message:
    return {"asides": change} if change and channel == "aside" else change


def earlier(table: Table, viewer: Viewer, draw: Draw, before: str, channel: Channel) -> Message:
    cards = log.page(table, viewer, before, channel)
    return _in(channel, {"earlier": "".join(map(draw, cards)), "more": len(cards) == log.PAGE})


class LogFeed:
    def __init__(self) -> None:
        self._knowledge: Hashable = None
        # The hash of each card's HTML, by its id, for the latest page of each channel.
        self._pages: dict[Channel, dict[str, int]] = {}

    def update(self, table: Table, viewer: Viewer, draw: Draw, fresh: Sequence[Entry], retold: bool) -> Message:
        knowledge = (viewer.role, log.knowledge(table, viewer))
        if retold or knowledge != self._knowledge:
            self._knowledge = knowledge
            return self._again(table, viewer, draw, "story") | self._again(table, viewer, draw, "aside")
        message: Message = {}
        cards = [card for entry in fresh if (card := log.card_of(table, viewer, entry))]
        for channel in dict.fromkeys(card.channel for card in cards):
            drawn = {card.id: draw(card) for card in cards if card.channel == channel}
            self._keep(channel, self._pages[channel] | {key: hash(html) for key, html in drawn.items()})
            message |= _in(channel, {"append": "".join(drawn.values())})
        for entry in fresh:
            for event in entry.events or ():
                if isinstance(event, Reworded) and hearing.may_hear(table.position, viewer, entry):
                    message["reworded"] = self._reworded(table, viewer, draw, event.entry)
        return message

    def _keep(self, channel: Channel, hashes: dict[str, int]) -> None:
        self._pages[channel] = dict(list(hashes.items())[-log.PAGE :])

    def _again(self, table: Table, viewer: Viewer, draw: Draw, channel: Channel) -> Message:
        shown = self._pages.get(channel)
        # Asides may be few and far back, and finding them again would read the whole log.
        if channel == "aside" and shown is not None:
            cards = [card for key in shown if (card := log.find(table, viewer, key))]
        else:
            cards = log.page(table, viewer, channel=channel)
        drawn = {card.id: draw(card) for card in cards}
        self._keep(channel, {key: hash(html) for key, html in drawn.items()})
        if self._pages[channel] == shown:
            return {}
        return _in(channel, {"log": "".join(drawn.values()), "more": len(cards) == log.PAGE})

    def _reworded(self, table: Table, viewer: Viewer, draw: Draw, entry_id: str) -> dict[str, str]:
        # The pages are measured anew, so that a later secret step finds nothing different to send.
        for channel, page in list(self._pages.items()):
            if entry_id in page:
                self._again(table, viewer, draw, channel)
        card = log.find(table, viewer, entry_id)
        return {entry_id: draw(card) if card else ""}
