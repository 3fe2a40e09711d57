"""A seat's private notes."""

from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender, WritingCommand
from zorome.core.model import Model, Prose
from zorome.core.panels import ViewContext
from zorome.core.play import Play
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.writing import Collection


class Notes(Model):
    notes: str = ""


SEAT_NOTES = Collection("notes", Notes, label=Text("Private notes", "自分用メモ"), owner=lambda _, seat: seat)


class SaveNotes(WritingCommand[Any]):
    type: Literal["save_notes"] = "save_notes"
    sender: ClassVar[Sender] = "player"
    notes: Prose

    def run(self, play: Play[GameState[Any]]) -> None:
        play.state.writing.put(SEAT_NOTES, play.viewer.seat, Notes(notes=self.notes))


def own_notes(context: ViewContext[Any]) -> Notes:
    notes: Notes = context.state.writing[SEAT_NOTES].get(context.viewer.seat, Notes())
    return notes
