"""What a seat is asked between evenings, while it is absent, and on its return."""

from collections.abc import Sequence
from typing import Any

from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, COMMA, SPACE, Text
from zorome.features.chronicle.absence import MarkPresent, to_read_up_on
from zorome.features.chronicle.evenings import BeginEvening, may_begin, previously
from zorome.features.chronicle.state import Sittings


def _absent(context: ViewContext[Any]) -> Prompt:
    back = offer(context.state, context.viewer, MarkPresent(seat=context.viewer.seat), Text("I’m back", "卓に戻る"))
    text = Text("Nothing waits for you meanwhile.", "欠席のあいだ、卓はあなたを待たずに進みます。")
    return Prompt("absent", Text("You are marked absent", "欠席中です"), [Group(BLANK, [back])], text)


def _between(context: ViewContext[Any], urgent: bool) -> Prompt:
    state, number = context.state, context.state.evening
    title = Text("Evening {n} has ended", "第{n}回は終了しました").format(n=number - 1)
    if not may_begin(state, context.viewer):
        return Prompt("evening", title, text=Text("The GM will begin the next.", "次の回は、GMがはじめます。"))
    label = Text("Begin evening {n}", "第{n}回をはじめる").format(n=number)
    begin: list[Offer | Link] = [offer(state, context.viewer, BeginEvening(), label)]
    read = Text("Read “Previously” together before you begin.", "はじめる前に、みんなで「前回まで」を読みましょう。")
    notes = [read] * bool(previously(state))
    if away := [one.name for seat, one in state.seats.items() if seat in state.absent]:
        notes.append(Text("Marked absent: {who}.", "欠席中：{who}").format(who=COMMA.join(away)))
    return Prompt("evening", title, [Group(BLANK, begin)], SPACE.join(notes), urgent=urgent)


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
    if state.parts[Sittings].between and viewer.role != "spectator":
        # The stage shows the recap, so the scene that a vote is about cannot be read yet.
        of_story = [prompt for prompt in asked if prompt.key.startswith("story/")]
        between = _between(context, any(prompt.urgent for prompt in of_story))
        asked = [prompt for prompt in asked if not prompt.key.startswith("story/")]
        if between.groups or not asked:
            first.append(between)
    return [*first, *asked] if first else asked
