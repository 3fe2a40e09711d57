"""Saying a line, which is talk or a roll."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, StringConstraints

from zorome.core.commands import Command, Sender
from zorome.core.model import printable
from zorome.core.play import Play
from zorome.core.seats import THE_GM
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.talk.events import Said
from zorome.features.talk.meaning import CHAT_LIMIT, Manner, Meaning, meaning_of, words_of
from zorome.features.talk.speaking import shown
from zorome.notation.chat import ChatRoll

Words = Annotated[str, StringConstraints(max_length=CHAT_LIMIT), AfterValidator(printable)]


class Say(Command[Any], Manner):
    type: Literal["say"] = "say"
    sender: ClassVar[Sender] = "spectator"  # where the table allows it
    is_step: ClassVar[bool] = False
    words: Words

    def run(self, play: Play[GameState[Any]]) -> None:
        state, seat = play.state, play.viewer.seat
        meant, name = meaning_of(state, play.viewer, self.words, self), state.member(seat).name
        play.heard_by = [seat, *meant.to] if meant.to else None
        if meant.roll:
            _roll(play, meant, meant.roll, name)
            return
        said = Said(
            who=name,
            words=words_of(meant, name),
            to=[state.member(other).name for other in meant.to],
            speaker=meant.speaker and shown(play, meant.speaker, self.expression),
            expression=self.expression,
            channel=meant.channel,
        )
        play.tell(said)


def _roll(play: Play[GameState[Any]], meant: Meaning, roll: ChatRoll, name: str) -> None:
    seat = play.viewer.seat
    if meant.blind:
        play.secrecy = "blind"
    elif roll.secret or meant.to:
        play.secrecy, play.heard_by = "private", play.heard_by or [THE_GM, seat]
    speaker = shown(play, meant.speaker) if meant.speaker and meant.speaker.kind != "narration" else None
    # Dice that are a foe's stay out of what the players can count.
    by = speaker.id if speaker and speaker.kind == "foe" else seat
    rolled = roll.roll(play, by, speaker.name if speaker else Text.same(name))
    play.tell(rolled.model_copy(update={"speaker": speaker, "channel": meant.channel}))
