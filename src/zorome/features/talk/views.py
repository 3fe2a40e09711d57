"""What stands beside the talk field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.speakers import Speaker
from zorome.features.talk.speaking import speakers_of


@dataclass(slots=True)
class ChatTools:
    listeners: Sequence[tuple[str, str]]
    blind: bool


def chat_tools(context: ViewContext[Any]) -> ChatTools:
    others = [p for p in context.people.values() if p.seat != context.viewer.seat and p.role != "spectator"]
    return ChatTools([(p.seat, p.name) for p in others], blind=any(person.role == "gm" for person in others))


@dataclass(slots=True)
class Speakers:
    speakers: Sequence[Speaker]


def speakers(context: ViewContext[Any]) -> Speakers:
    return Speakers(list(speakers_of(context.state, context.viewer)) if context.viewer.role != "spectator" else [])
