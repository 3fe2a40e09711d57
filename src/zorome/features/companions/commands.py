"""Dismissing a companion, taking one over, and what one does for itself between fights."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from zorome import games
from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.kit.commands import if_fighting
from zorome.kit.roster import if_second_character, remove
from zorome.kit.state import State


class _OnACompanion(Command[Any]):
    who: Id

    def require_companion(self, state: State) -> None:
        if all(one.id != self.who for one in state.companions()):
            raise Refused(Text("That is not a companion now.", "その相手は、いまは自動の仲間ではありません。"))


class TakeOver(_OnACompanion):
    """The sender plays them from now on, just as they are. A host too may have only one, since secrets go with it."""

    type: Literal["take_over"] = "take_over"
    sender: ClassVar[Sender] = "player"

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        if self.who in state.owners:
            raise Forbidden(Text("Somebody plays them already.", "そのキャラクターには、もう担当する人がいます。"))
        self.require_companion(state)
        return if_second_character(state, viewer)

    def run(self, play: Play[State]) -> None:
        play.state.hand_over(self.who, play.viewer.seat)
        who, seat = play.state.actor(self.who).label, play.state.member(play.viewer.seat).name
        play.note(Text("{seat} takes over {who}.", "{who}は、ここから{seat}さんが担当します。"), who=who, seat=seat)


class Dismiss(_OnACompanion):
    """They can be taken along again, with all that they have learned."""

    type: Literal["dismiss"] = "dismiss"
    sender: ClassVar[Sender] = "host"

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        self.require_companion(state)
        return if_fighting(state)

    def run(self, play: Play[State]) -> None:
        if guide := games.load(play.state.game_id).guide:
            guide.leave_finds(play, self.who)
        remove(
            play,
            play.state.actor(self.who),
            Text("{who} and the party go their separate ways.", "{who}は、パーティーと別れました。"),
        )


def grow(state: GameState[Any]) -> Command[Any] | None:
    if not state.automatic or state.moment() or not (guide := games.load(state.game_id).guide):
        return None
    steps = (guide.grow(state, one.id) for one in state.companions() if one.id in state.automatic)
    return next(filter(None, steps), None)
