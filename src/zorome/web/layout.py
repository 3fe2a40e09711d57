"""How a prompt is laid out: which tab opens, which button leads, and what is said once for all."""

from typing import NamedTuple

from zorome.core.offers import Group, Link, Offer, Prompt
from zorome.core.text import Text
from zorome.features.adventure.commands import Vote


class Tab(NamedTuple):
    group: Group
    idle: bool  # nothing in it is allowed
    refused: Offer | None  # one that speaks for all, if all are refused for one reason
    with_odds: bool
    leader: Offer | Link | None


class Layout(NamedTuple):
    tabs: list[Tab]
    labels: list[Text]
    idle: list[bool]
    open: int


def _tab(group: Group, leads: bool) -> Tab:
    offers = [one for one in group.offers if isinstance(one, Offer)]
    idle = len(offers) == len(group.offers) and all(offer.refusal for offer in offers)
    alike = len(offers) > 1 and all(offer.refusal and offer.refusal == offers[0].refusal for offer in offers)
    first = group.offers[0] if group.offers else None
    # A highlighted choice would sway the vote.
    is_vote = isinstance(first, Offer) and isinstance(first.command, Vote) and len(group.offers) > 1
    with_odds = any(len(offer.odds) > 2 for offer in offers)
    return Tab(group, idle, offers[0] if alike else None, with_odds, first if leads and not is_vote else None)


def layout(prompt: Prompt) -> Layout:
    leads = prompt.urgent
    if len(prompt.groups) == 1:
        count = len(prompt.groups[0].offers)
        leads = count == 1 or (prompt.urgent and (bool(prompt.figure) or count == 2))
    tabs = [_tab(group, leads) for group in prompt.groups]
    idle = [tab.idle for tab in tabs]
    opened = min(range(len(tabs)), key=lambda n: (idle[n], not tabs[n].group.suggested), default=0)
    return Layout(tabs, [group.label for group in prompt.groups], idle, opened)
