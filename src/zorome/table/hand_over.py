"""Giving a character to another seat."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused, not_yours
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text


def may_hand_over(state: GameState[Any], viewer: Viewer, figure_id: str) -> bool:
    """A character's secrets go with it, so a host cannot take a companion, or one whose player is at the table."""
    unclaimed = figure_id in state.owners and state.owners[figure_id] not in state.seats
    return viewer.is_gm or (viewer.leads and ((unclaimed and not viewer.caretaker) or state.owns(viewer, figure_id)))


class HandOverCharacter(Command[Any]):
    """Who plays a character is part of the game, so this can be undone."""

    type: Literal["hand_over_character"] = "hand_over_character"
    sender: ClassVar[Sender] = "host"
    while_paused: ClassVar[bool] = True
    who: Id
    seat: Id

    def objections(self, state: GameState[Any], viewer: Viewer) -> Iterable[Objection]:
        if state.member(self.seat).role == "spectator" or state.figure(viewer, self.who).is_foe:
            raise Refused(
                Text(
                    "Only a character can be handed over, and only to someone who plays.",
                    "渡せるのはキャラクターだけで、観戦席には渡せません。",
                )
            )
        if not may_hand_over(state, viewer, self.who):
            raise not_yours()
        return ()

    def run(self, play: Play[GameState[Any]]) -> None:
        state = play.state
        state.hand_over(self.who, self.seat)
        who, seat = state.figure(play.viewer, self.who).name, state.member(self.seat).name
        play.note(Text("{seat} now plays {who}.", "{who}は{seat}さんが担当します。"), who=who, seat=seat)
