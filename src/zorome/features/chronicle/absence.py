"""A player misses an evening. Their characters stay theirs, and nothing waits for them."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from zorome import games
from zorome.core.commands import Command, Sender, WritingCommand, require
from zorome.core.guide import if_must_wait
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import Absence
from zorome.core.text import COMMA, Text
from zorome.features.adventure.story import Story
from zorome.features.chronicle.state import MARKS, Missed, Sittings, State, next_place
from zorome.features.talk.state import Mark
from zorome.kit.commands import if_fighting
from zorome.kit.roster import letter_namesakes, require_room_for_characters
from zorome.kit.state import PartyState


def _take_back_characters(state: State, absence: Absence) -> None:
    state.automatic = [who for who in state.automatic if who not in absence.along]
    if isinstance(state, PartyState):
        for who in (who for who in absence.behind if who in state.removed):
            require_room_for_characters(state)
            state.actors[who] = state.removed.pop(who)
            state.join_fight(state.actors[who])
        letter_namesakes(state)


class _OnSeat(Command[Any]):
    """A player speaks for themselves, and whoever runs the table for anyone."""

    sender: ClassVar[Sender] = "player"
    while_paused: ClassVar[bool] = True
    seat: Id

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        if self.seat != viewer.seat:
            require(viewer, "host")
        state.member(self.seat)
        return iter(())


class MarkAbsent(_OnSeat):
    """Sent again, it changes the arrangement. What is left out stays as it was."""

    type: Literal["mark_absent"] = "mark_absent"
    comes_along: bool | None = None
    shares: bool | None = None  # for the GM or the host to say

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        yield from super().objections(state, viewer)
        if self.shares is not None:
            require(viewer, "host")
        if state.member(self.seat).role != "player":
            raise Refused(
                Text(
                    "Only a player can be absent. Whoever runs the table hands it over first.",
                    "欠席にできるのはプレイヤーだけです。GMやホストは、先に卓を譲ってください。",
                )
            )
        if self.comes_along is False and not viewer.leads and isinstance(state, PartyState):
            yield from if_fighting(state)

    def run(self, play: Play[State]) -> None:
        state, before = play.state, play.state.absent.get(self.seat, Absence())
        if self.seat not in state.absent:
            since = unread.since if (unread := to_read_up_on(state, self.seat)) else next_place(state)
            state.parts[Sittings].missed[self.seat] = Missed(id=play.id, since=since)
        absence = before.model_copy(update=self.model_dump(include={"comes_along", "shares"}, exclude_none=True))
        if self.seat not in state.absent or absence.comes_along != before.comes_along:
            _take_back_characters(state, before)
            self._arrange(state, absence)
        state.absent[self.seat] = absence
        if isinstance(state, PartyState) and (story := Story.running(state)):
            story.votes.pop(self.seat, None)
        self._tell(play, absence)

    def _arrange(self, state: State, absence: Absence) -> None:
        theirs = [one.id for one in state.characters_of(self.seat) if not one.dead]
        absence.behind, absence.along = [], []
        if not absence.comes_along and isinstance(state, PartyState):
            absence.behind = theirs
            for who in theirs:
                state.set_aside(state.actor(who))
        else:
            absence.along = [who for who in theirs if who not in state.automatic]
            state.automatic += absence.along

    def _tell(self, play: Play[State], absence: Absence) -> None:
        play.note(Text("{who} is absent.", "{who}さんは欠席です。"), who=play.state.member(self.seat).name)
        if names := characters_of(play.state, self.seat):
            how = Text("{who} stays behind", "{who}は留守番です")
            if absence.comes_along:
                how = Text("{who} comes along, played by the table", "{who}は同行し、自動で行動します")
            share = Text(", and has a share.", "。報酬は受け取ります。")
            if not absence.shares:
                share = Text(", and has no share.", "。報酬は受け取りません。")
            play.note(Text("", "").join([how, share]), who=COMMA.join(names))


def characters_of(state: State, seat: str) -> list[Text]:
    """The living, wherever they are."""
    names = [one.name for one in state.characters_of(seat) if not one.dead]
    if seat in state.absent and isinstance(state, PartyState):
        names += [state.removed[who].label for who in state.absent[seat].behind if who in state.removed]
    return names


class MarkPresent(_OnSeat):
    type: Literal["mark_present"] = "mark_present"

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        yield from super().objections(state, viewer)
        if self.seat not in state.absent:
            raise Refused(Text("They are not marked absent.", "その人は欠席になっていません。"))
        if state.absent[self.seat].behind:
            yield from if_must_wait(state)
            if isinstance(state, PartyState):
                require_room_for_characters(state)

    def run(self, play: Play[State]) -> None:
        state = play.state
        _take_back_characters(state, state.absent.pop(self.seat))
        state.parts[Sittings].missed[self.seat].until = next_place(state)
        play.note(Text("{who} is back at the table.", "{who}さんが卓に戻りました。"), who=state.member(self.seat).name)


def to_read_up_on(state: State, seat: str) -> Missed | None:
    missed = state.parts[Sittings].missed.get(seat)
    return missed if missed and missed.until is not None and missed.id not in state.writing[MARKS] else None


class CaughtUp(WritingCommand[Any]):
    """The sender has read what they missed."""

    type: Literal["caught_up"] = "caught_up"
    sender: ClassVar[Sender] = "player"

    def run(self, play: Play[State]) -> None:
        if missed := to_read_up_on(play.state, play.viewer.seat):
            play.state.writing.put(MARKS, missed.id, Mark())


def roll_for_the_absent(state: State) -> Command[Any] | None:
    """In a fight, their tactic does."""
    if not state.absent or state.moment() or not (guide := games.load(state.game_id).guide):
        return None
    for who in state.automatic:
        if state.owners.get(who) in state.absent and state.rolls_asked(who):
            answer: Command[Any] = guide.answer(who)
            return answer
    return None


COMMANDS = (MarkAbsent, MarkPresent, CaughtUp)
