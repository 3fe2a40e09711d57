"""What a seat is asked between evenings, while it is absent, and on its return."""

from collections.abc import Sequence
from typing import Any

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, Text
from zorome.features.chronicle.absence import MarkPresent, to_read_up_on
from zorome.features.chronicle.evenings import BeginEvening, may_begin
from zorome.features.chronicle.state import Sittings


def _absent(context: ViewContext[Any]) -> Prompt:
    back = offer(context.state, context.viewer, MarkPresent(seat=context.viewer.seat), Text("I’m back", "卓に戻る"))
    text = Text("Nothing waits for you meanwhile.", "欠席のあいだ、卓はあなたを待たずに進みます。")
    return Prompt("absent", Text("You are marked absent", "欠席中です"), [Group(BLANK, [back])], text)


def _between(context: ViewContext[Any], urgent: bool) -> Prompt:
    number = context.state.evening
    label = Text("Begin evening {n}", "第{n}回をはじめる").format(n=number)
    begin: list[Offer | Link] = [offer(context.state, context.viewer, BeginEvening(), label)]
    title = Text("Evening {n} has ended", "第{n}回は終了しました").format(n=number - 1)
    return Prompt("evening", title, [Group(BLANK, begin)], urgent=urgent)


_MISSED = Prompt(
    "missed",
    Text("Welcome back", "おかえりなさい"),
    [Group(BLANK, [Link(Text("Read what you missed", "欠席中のできごとを読む"), "missed")])],
)


def prompts(context: ViewContext[Any], asked: Sequence[Prompt]) -> Sequence[Prompt]:
    state, viewer = context.state, context.viewer
    if viewer.seat in state.absent:
        return [_absent(context), *(asked if viewer.leads else ())]
    if state.moment():
        return asked
    first = [_MISSED] * bool(to_read_up_on(state, viewer.seat))
    if state.parts[Sittings].between and may_begin(state, viewer):
        # The stage shows the recap, so the scene that a vote is about cannot be read yet.
        of_story = [prompt for prompt in asked if prompt.key.startswith("story/")]
        first.append(_between(context, any(prompt.urgent for prompt in of_story)))
        asked = [prompt for prompt in asked if not prompt.key.startswith("story/")]
    return [*first, *asked] if first else asked
