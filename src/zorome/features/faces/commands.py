"""Changing the face of a character or a foe. A face is writing, so Undo passes it by."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender, WritingCommand
from zorome.core.faces import EXPRESSIONS, Crop
from zorome.core.figure_faces import FACES, named
from zorome.core.files import parse
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.core.transfers import Brought, Intake
from zorome.features.faces.maker import FaceChange, uploaded
from zorome.features.faces.wearers import State, wearer


class _OnFace(WritingCommand[Any]):
    sender: ClassVar[Sender] = "player"
    who: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        wearer(state, viewer, self.who)
        return ()


class ChangeFace(_OnFace):
    type: Literal["change_face"] = "change_face"
    change: FaceChange

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self.change.applied_to(wearer(state, viewer, self.who).face)
        return ()

    def run(self, play: Play[State]) -> None:
        one = wearer(play.state, play.viewer, self.who)
        play.state.writing.put(FACES, one.key, self.change.applied_to(one.face))


class SetPortrait(_OnFace):
    """Set the usual picture. With none, every picture is taken away."""

    type: Literal["set_portrait"] = "set_portrait"
    picture: Id = ""
    head: Crop = Crop()

    def run(self, play: Play[State]) -> None:
        one = wearer(play.state, play.viewer, self.who)
        pictures = {"calm": self.picture} if self.picture else dict.fromkeys(EXPRESSIONS, "")
        change = parse(FaceChange, {"pictures": pictures, "head": self.head})
        play.state.writing.put(FACES, one.key, change.applied_to(one.face))
        changed = Text("{who}’s portrait was changed.", "{who}の顔画像を変更しました。")
        play.note(changed, gm_only=one.figure is None or one.figure.is_foe, who=one.name)


class ShareFace(_OnFace):
    """Give a foe's face to every foe of its name, those to come included."""

    type: Literal["share_face"] = "share_face"
    sender: ClassVar[Sender] = "gm"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not state.figure(viewer, self.who).is_foe:
            raise Refused(Text("Only a foe’s face can be shared.", "まとめて設定できるのは、敵の顔だけです。"))
        return ()

    def run(self, play: Play[State]) -> None:
        state = play.state
        figure = state.figure(play.viewer, self.who)
        name = state.plain_name(figure)
        state.writing.put(FACES, named(name), state.face_of(figure))
        for other in state.figures():
            if other.is_foe and state.plain_name(other) == name:
                state.writing.drop(FACES, other.id)


class ResetFace(_OnFace):
    """Go back to the face that comes with the name."""

    type: Literal["reset_face"] = "reset_face"

    def run(self, play: Play[State]) -> None:
        play.state.writing.drop(FACES, wearer(play.state, play.viewer, self.who).key)


def portrait(brought: Brought) -> Intake:
    given = {"who": brought.params.get("who", ""), "picture": brought.picture, "head": brought.head or Crop()}
    return Intake(parse(SetPortrait, given))


def standing_picture(brought: Brought) -> Intake:
    return Intake(parse(ChangeFace, {"who": brought.params.get("who", ""), "change": uploaded(brought)}))
