"""Making up the cast, and changing them."""

from typing import Any, Literal

from zorome.core.files import parse
from zorome.core.model import Id, Name, Remark
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.speakers import Colour, colour_of
from zorome.core.text import Text
from zorome.core.transfers import Brought, Intake
from zorome.features.adventure.cast import face_of
from zorome.features.adventure.held import CAST, Held
from zorome.features.adventure.script import MOST_CAST, MOST_PRESENT, CastMember
from zorome.features.adventure.story import State
from zorome.features.faces.maker import FaceChange, uploaded
from zorome.features.stage.scene_writing import EditScene, InAdventure, require_room, retyped


def member_of(adventure: Held, key: str) -> CastMember:
    if key not in adventure.cast:
        raise Refused(Text("That person is not in the cast.", "その人物は、登場人物にいません。"))
    return adventure.cast[key]


class AddCast(InAdventure):
    """They get a face and a colour at once. Their id, as a speaker too, is the command's."""

    type: Literal["add_cast"] = "add_cast"
    name: Name
    scene: Id = ""  # one in which they are to be present

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        require_room(len(adventure.cast), MOST_CAST, Text("people in the cast", "登場人物"))
        play.state.writing.put(CAST, adventure.place(play.id), CastMember(name=Text.same(self.name)))
        if self.scene:
            edit = EditScene(adventure=self.adventure, scene=self.scene)
            there = [key for key in edit.before(play.state).present if key in adventure.cast]
            edit.model_copy(update={"present": [*there, play.id][:MOST_PRESENT]}).run(play)


class EditCast(InAdventure):
    """Change the parts that are given, and leave the rest."""

    type: Literal["edit_cast"] = "edit_cast"
    who: Id
    name: Name | None = None
    role: Remark | None = None
    colour: Colour | None = None
    change: FaceChange = FaceChange()  # of their face

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        member = member_of(adventure, self.who)
        changes: dict[str, Any] = {
            "name": retyped(member.name, self.name),
            "role": retyped(member.role, self.role),
            # Written down, so that a new name does not bring a new look.
            "colour": self.colour or member.colour or colour_of(member.name),
            "face": self.change.applied_to(face_of(play.state, member)),
        }
        play.state.writing.put(CAST, adventure.place(self.who), member.model_copy(update=changes))


class DeleteCast(InAdventure):
    type: Literal["delete_cast"] = "delete_cast"
    who: Id

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        member_of(adventure, self.who)
        play.state.writing.drop(CAST, adventure.place(self.who))


def standing_picture(brought: Brought) -> Intake:
    return Intake(parse(EditCast, {"who": brought.params.get("who", ""), "change": uploaded(brought)}))


COMMANDS = (AddCast, EditCast, DeleteCast)
