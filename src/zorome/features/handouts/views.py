"""The drawers that list handouts, and show one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, COMMA, Text
from zorome.features.adventure.story import Story
from zorome.features.handouts.state import Given, Handout, find, readable


@dataclass(slots=True)
class Recipient:
    seat: str
    name: str
    has_it: bool


@dataclass(slots=True)
class HandoutView:
    id: str  # "" for the form that makes a new one
    title: Text | str = ""
    words: Text | str = ""
    picture: str = ""
    given: bool = False
    for_all: bool = False
    standing: Text = BLANK
    recipients: Sequence[Recipient] | None = None  # for the GM alone


def _standing(context: ViewContext[Any], seats: list[str] | None) -> Text:
    if seats is None:
        return Text("Not given yet", "まだ渡していません")
    if not seats:
        return Text("Everyone has it", "全員に公開中")
    if not context.viewer.is_gm:
        return Text("Given to you in private", "あなた宛て（非公開）")
    to = COMMA.join(context.people[seat].name for seat in seats if seat in context.people)
    return Text("Only for {to}", "{to}だけに公開中").format(to=to or Text("someone who has left", "退席した人"))


def _handout(context: ViewContext[Any], key: str, handout: Handout) -> HandoutView:
    seats = context.state.parts[Given].to.get(key)
    view = HandoutView(key, handout.title, handout.words, handout.picture, seats is not None, seats == [])
    view.standing = _standing(context, seats)
    if context.viewer.is_gm:
        players = (person for person in context.people.values() if person.role == "player")
        view.recipients = [Recipient(one.seat, one.name, one.seat in (seats or ())) for one in players]
    return view


@dataclass(slots=True)
class Handouts:
    is_gm: bool
    handouts: Sequence[HandoutView]  # the newest first


def _of_the_adventure(context: ViewContext[Any]) -> dict[str, HandoutView]:
    """Those that the adventure has given, which are everyone's and are edited there."""
    story, standing = Story.running(context.state), _standing(context, [])
    pages = {f"story-{key}": page for key, page in story.pages(story.handouts).items()} if story else {}
    return {key: HandoutView(key, page.title, page.words, "", True, True, standing) for key, page in pages.items()}


def handouts(context: ViewContext[Any]) -> Handouts:
    written = [_handout(context, key, one) for key, one in readable(context.state, context.viewer).items()]
    return Handouts(context.viewer.is_gm, [*written, *_of_the_adventure(context).values()][::-1])


def handout(context: ViewContext[Any]) -> HandoutView:
    if context.viewer.is_gm and not context.arg:
        return HandoutView("")
    if given := _of_the_adventure(context).get(context.arg):
        return given
    return _handout(context, context.arg, find(context.state, context.viewer, context.arg))
