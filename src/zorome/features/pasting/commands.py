"""Pasting a text, correcting a guess, and taking the adventure."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome import games
from zorome.core.commands import Command, Sender, WritingCommand
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.adventure.commands import OpenAdventure
from zorome.features.adventure.held import hold
from zorome.features.adventure.proofreading import playable
from zorome.features.adventure.story import State
from zorome.features.pasting.pieces import Telling
from zorome.features.pasting.reading import read
from zorome.features.pasting.state import FLIPS, PASTED, Flips, Pasted, chosen_by, reading_of, text_of


def _carried_over(chosen: dict[int, Telling], old: str, new: str) -> dict[int, Telling]:
    """A correction stays with its line when the text around it is edited."""
    same = SequenceMatcher(a=old.splitlines(), b=new.splitlines()).get_matching_blocks() if chosen else []
    return {n - a + b: kind for n, kind in chosen.items() for a, b, size in same if a < n <= a + size}


class PasteText(WritingCommand[Any]):
    type: Literal["paste_text"] = "paste_text"
    sender: ClassVar[Sender] = "host"
    text: str

    def run(self, play: Play[State]) -> None:
        state, seat = play.state, play.viewer.seat
        read(games.load(state.game_id), state.pack, self.text)
        chosen = _carried_over(chosen_by(state, seat), text_of(state, seat), self.text)
        state.writing.put(FLIPS, seat, Flips(chosen=chosen))
        state.writing.put(PASTED, seat, Pasted(text=self.text))


class FlipGuess(WritingCommand[Any]):
    type: Literal["flip_guess"] = "flip_guess"
    sender: ClassVar[Sender] = "host"
    line: Annotated[int, Field(ge=1)]
    to: Telling

    def run(self, play: Play[State]) -> None:
        state, seat = play.state, play.viewer.seat
        if self.line > len(text_of(state, seat).splitlines()):
            raise Refused(Text("The text has no such line.", "その行はありません。"))
        state.writing.put(FLIPS, seat, Flips(chosen=chosen_by(state, seat) | {self.line: self.to}))
        reading_of(state, seat)


class TakePaste(Command[Any]):
    """Unless it `opens`, the table only keeps the adventure, and goes on with what it was playing."""

    type: Literal["take_paste"] = "take_paste"
    called: ClassVar[Text] = Text("Keeping a pasted adventure", "貼りつけたシナリオの保存")
    sender: ClassVar[Sender] = "host"
    opens: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        opening = OpenAdventure(script=reading_of(state, viewer.seat).data)
        return opening.objections(state, viewer) if self.opens else ()

    def run(self, play: Play[State]) -> None:
        state = play.state
        script = reading_of(state, play.viewer.seat).data
        if self.opens:
            OpenAdventure(script=script).run(play)
        else:
            hold(state.writing, playable(games.load(state.game_id), state.pack, script))


COMMANDS = (PasteText, FlipGuess, TakePaste)
