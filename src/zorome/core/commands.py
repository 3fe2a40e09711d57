"""What a seat can ask of a game."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from typing import ClassVar, Generic, Literal

from zorome.core.events import S
from zorome.core.model import Model
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, not_yours
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text

# The least that a sender must be. A GM can do what a host can, and a host what a player can.
Sender = Literal["gm", "host", "player", "spectator"]
_RANKS = {"spectator": 0, "player": 1, "host": 2, "gm": 3}


def require(viewer: Viewer, sender: Sender) -> None:
    if _RANKS[viewer.role] >= _RANKS[sender]:
        return
    if viewer.role == "spectator":
        raise Forbidden(Text("A spectator can only watch.", "観戦席からは操作できません。"))
    raise Forbidden(Text("Only the GM can do that.", "それができるのはGMだけです。"))


class Command(Model, Generic[S]):
    type: str

    sender: ClassVar[Sender] = "gm"
    # A turn action quotes the moment that it was offered in, and is refused once that has passed.
    on_turn: ClassVar[bool] = False
    # A step of play, which can be undone. Anything else leaves play as it is.
    is_step: ClassVar[bool] = True
    while_paused: ClassVar[bool] = False  # a step that a pause does not hold up
    # It turns the sender's draft into a character, after which the builder starts afresh.
    uses_draft: ClassVar[bool] = False
    called: ClassVar[Text] = BLANK  # how Undo names a step that leaves no line in the log

    def acts_for(self) -> str | None:
        """The figure that the sender must control."""
        return None

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        """Yield each rule that stands in the way; raise `Refused` for what not even the GM could make sense of.

        Changes nothing. Whatever passes here, or is overruled, `run` must be able to do.
        """
        return ()

    @abstractmethod
    def run(self, play: Play[S]) -> None:
        """Roll, change `play.state`, and tell what happened."""

    def retargets(self, state: S) -> Iterable[tuple["Command[S]", Text]]:
        """The same deed against each other target, with its name. `state` is as it was before the deed."""
        return ()

    def examine(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        require(viewer, self.sender)
        figure_id = self.acts_for()
        if figure_id is not None and not state.controls(viewer, figure_id):
            raise not_yours()
        return self.objections(state, viewer)

    def perform(self, play: Play[S], overrule: bool = False, waived: Collection[str] = ()) -> None:
        """The one way in: permission, then the rules' objections, then the deed.

        `waived` are the ids of objections that were overruled when this step was first made.
        """
        for objection in self.examine(play.state, play.viewer):
            if not ((overrule and play.viewer.is_gm) or objection.id in waived):
                raise objection
            play.overruled.append(objection.id)
            overruled = Text("The GM overruled this: {reason}", "GMの裁定で続行：{reason}")
            play.note(overruled, *objection.rules, gm_only=True, reason=objection.reason)
        play.state.writing.editable = not self.is_step
        self.run(play)
        if self.is_step:
            play.state.drop_lapsed_modifiers()


class WritingCommand(Command[S]):
    """It changes `state.writing` or replaces `state.pack`, and nothing else. Undo passes it by."""

    is_step: ClassVar[bool] = False
