"""What stands beside the talk field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.speakers import Speaker
from zorome.features.talk.speaking import speakers_of


@dataclass(slots=True)
class Speakers:
    speakers: Sequence[Speaker]  # those that this seat may use
    listeners: Sequence[tuple[str, str]] = ()  # each seat that it may whisper to, with its name
    blind: bool = False  # there is a GM to roll blind for
    adds_cast: bool = False


def speakers(context: ViewContext[Any]) -> Speakers:
    state, viewer = context.state, context.viewer
    if viewer.role == "spectator":
        return Speakers(list(speakers_of(state, viewer)) if state.member(viewer.seat).talks else [])
    others = {seat: one for seat, one in state.seats.items() if seat != viewer.seat and one.role != "spectator"}
    return Speakers(
        list(speakers_of(state, viewer)),
        [(seat, one.name) for seat, one in others.items()],
        blind=any(one.role == "gm" for one in others.values()),
        adds_cast=viewer.is_gm and bool(state.casts),
    )
