"""Writing handouts, and giving them to everyone or to chosen players."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command, WritingCommand
from zorome.core.files import parse
from zorome.core.model import Id, Name, Prose
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import THE_GM
from zorome.core.state import GameState
from zorome.core.text import COMMA, Text
from zorome.core.transfers import Brought, Intake
from zorome.features.handouts.state import WRITTEN, Given, Handout, find

State = GameState[Any]


class AddHandout(WritingCommand[Any]):
    """Nobody else sees it until it is given. Its id is the one in the answer."""

    type: Literal["add_handout"] = "add_handout"
    title: Name
    words: Prose = ""
    picture: Id = ""

    def run(self, play: Play[State]) -> None:
        play.state.writing.put(WRITTEN, play.id, Handout(title=self.title, words=self.words, picture=self.picture))


class _OnHandout(Command[Any]):
    while_paused: ClassVar[bool] = True
    handout: Id

    def chosen(self, play: Play[State]) -> Handout:
        return find(play.state, play.viewer, self.handout)


class EditHandout(_OnHandout, WritingCommand[Any]):
    """Change the parts that are given, and leave the rest."""

    type: Literal["edit_handout"] = "edit_handout"
    title: Name | None = None
    words: Prose | None = None
    picture: Id | None = None

    def run(self, play: Play[State]) -> None:
        changes = self.model_dump(include={"title", "words", "picture"}, exclude_none=True)
        play.state.writing.put(WRITTEN, self.handout, self.chosen(play).model_copy(update=changes))


class DropHandout(_OnHandout, WritingCommand[Any]):
    type: Literal["drop_handout"] = "drop_handout"

    def run(self, play: Play[State]) -> None:
        self.chosen(play)
        play.state.writing.drop(WRITTEN, self.handout)


class GiveHandout(_OnHandout):
    """From now on it is these seats' and no other's, or else everyone's."""

    type: Literal["give_handout"] = "give_handout"
    seats: Annotated[list[Id], Field(max_length=50)] = Field(default_factory=list)
    everyone: bool = False

    def run(self, play: Play[State]) -> None:
        handout, given = self.chosen(play), play.state.parts[Given].to
        # A forgotten tick must never turn a secret into everyone's.
        if self.everyone == bool(self.seats):
            raise Refused(
                Text("Choose who gets it, or give it to everyone.", "渡す相手を選ぶか、全員に渡してください。")
            )
        seats = list(dict.fromkeys(self.seats))
        play.note(Text("Handout: {title}", "ハンドアウト：{title}"), title=handout.title)
        if seats:
            to = COMMA.join(play.state.member(seat).name for seat in seats)
            play.note(Text("Given to {to}.", "{to}に渡しました。"), gm_only=True, to=to)
            # Those who have it already hear nothing, so they cannot tell who else does.
            had_it = (given[self.handout] or seats) if self.handout in given else []
            play.heard_by = [THE_GM, *(seat for seat in seats if seat not in had_it)]
        given[self.handout] = seats


class TakeBackHandout(_OnHandout):
    type: Literal["take_back_handout"] = "take_back_handout"

    def run(self, play: Play[State]) -> None:
        taken = Text(
            "{title} was taken back. Whoever had it may have read it.",
            "{title}を回収しました。渡していた相手は、すでに読んでいるかもしれません。",
        )
        play.note(taken, title=self.chosen(play).title)
        play.heard_by = [THE_GM]
        play.state.parts[Given].to.pop(self.handout, None)


def from_picture(brought: Brought) -> Intake:
    """With no handout named, the picture starts a new one."""
    if handout := brought.params.get("handout"):
        return Intake(parse(EditHandout, {"handout": handout, "picture": brought.picture}))
    return Intake(
        AddHandout(title=Text("A picture", "画像")(brought.lang), picture=brought.picture), opens="handout/{id}"
    )


COMMANDS = (AddHandout, EditHandout, GiveHandout, TakeBackHandout, DropHandout)
