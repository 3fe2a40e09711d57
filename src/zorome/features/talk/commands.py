"""Saying a line, which is talk or a roll."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, Field, StringConstraints

from zorome import games
from zorome.core.commands import Command, Sender
from zorome.core.faces import Expression
from zorome.core.model import Id, printable
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import THE_GM, Viewer
from zorome.core.speakers import Channel, Speaker
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.random_tables.state import sources
from zorome.features.talk.events import Said
from zorome.features.talk.speaking import show_face, speaker_for
from zorome.notation.chat import ChatRoll, interpret, may_name_a_value

CHAT_LIMIT = 2_000


def _sheet_values(state: GameState[Any], seat: str, speaker: Speaker | None) -> Mapping[str, int]:
    """The speaker's. Whoever speaks as themself or as the narration reads their own character's."""
    if speaker is None or speaker.kind == "narration":
        sheets = [figure.id for figure in state.characters_of(seat) if not figure.dead]
    else:
        sheets = [speaker.id] if speaker.kind in ("character", "foe") else []
    palette = games.load(state.game_id).palette
    return palette.values(state, sheets[0]) if sheets and palette else {}


def read_roll(state: GameState[Any], viewer: Viewer, line: str, speaker: Speaker | None = None) -> ChatRoll | None:
    """The roll that a line asks for, or None if it is talk."""
    values = _sheet_values(state, viewer.seat, speaker) if may_name_a_value(line) else {}
    # A table's very name can spoil the story.
    return interpret(line, state.game_id, state.pack, values, sources(state) if viewer.leads else {})


class Say(Command[Any]):
    type: Literal["say"] = "say"
    sender: ClassVar[Sender] = "player"
    is_step: ClassVar[bool] = False
    words: Annotated[str, StringConstraints(max_length=CHAT_LIMIT), AfterValidator(printable)]
    speaker: Id = ""
    expression: Expression = "calm"
    channel: Channel = "story"
    to: Annotated[list[Id], Field(max_length=50)] = Field(default_factory=list)
    blind: bool = False

    def run(self, play: Play[GameState[Any]]) -> None:
        state, seat, words = play.state, play.viewer.seat, self.words.strip()
        if not words:
            raise Refused(Text("There is nothing to send.", "送る内容がありません。"))
        name, listeners = state.member(seat).name, [state.member(other).name for other in self.to]
        play.heard_by = [seat, *self.to] if self.to else None
        speaker = speaker_for(state, play.viewer, self.speaker)
        roll = read_roll(state, play.viewer, words, speaker if speaker and speaker.kind != "foe" else None)
        if roll is None:
            if self.blind:
                raise Refused(
                    Text("Only a dice command can be rolled blind.", "ブラインドにできるのはダイスコマンドだけです。")
                )
            show_face(play, speaker, self.expression)
            how = {"speaker": speaker, "expression": self.expression, "channel": self.channel}
            play.tell(Said.model_validate({"who": name, "words": words, "to": listeners, **how}))
            return
        if self.blind:
            play.secrecy, play.heard_by = "blind", None
        elif roll.secret or self.to:
            play.secrecy, play.heard_by = "private", [*[THE_GM] * roll.secret, seat, *self.to]
        play.tell(roll.roll(play, seat, Text.same(name)))
