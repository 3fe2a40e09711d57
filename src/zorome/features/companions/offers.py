"""The buttons about a companion: on its sheet, and for whoever has just joined."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from zorome.core.offers import Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.state import Figure
from zorome.core.text import Text
from zorome.features.companions.commands import Dismiss, TakeOver
from zorome.kit.prompts import NEWCOMER


def _take_over(context: ViewContext[Any], companion: Figure) -> list[Offer]:
    label = Text("Play {who}", "{who}を引き継ぐ").format(who=companion.name)
    hint = Text("A companion who is with the party already", "すでに同行している仲間です")
    made = offer(context.state, context.viewer, TakeOver(who=companion.id), label, hint)
    return [] if made.refusal or context.viewer.is_gm else [made]


def on_sheet(context: ViewContext[Any], figure: Figure) -> list[Offer]:
    if figure not in context.state.companions():
        return []
    hint = Text("They can be taken along again", "あとで、また連れていけます")
    dismiss = offer(context.state, context.viewer, Dismiss(who=figure.id), Text("Dismiss", "パーティーから外す"), hint)
    return _take_over(context, figure) + [dismiss] * context.viewer.leads


def prompts(context: ViewContext[Any], asked: Sequence[Prompt]) -> Sequence[Prompt]:
    def with_companions(prompt: Prompt) -> Prompt:
        offers = [each for one in context.state.companions() for each in _take_over(context, one)]
        return replace(prompt, groups=[replace(group, offers=[*offers, *group.offers]) for group in prompt.groups])

    return [with_companions(prompt) if prompt.key == NEWCOMER else prompt for prompt in asked]
