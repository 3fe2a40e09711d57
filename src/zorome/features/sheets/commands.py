"""A character from a file joining the table: at once, or after whoever leads it has been asked."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from zorome import games
from zorome.core.commands import Command, Sender, WritingCommand
from zorome.core.guide import if_must_wait
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import THE_GM, Viewer
from zorome.core.state import Figure, nobody
from zorome.core.text import SPACE, Text
from zorome.features.sheets.state import ARRIVALS, Answers, Arrival, is_declined, may_read, open_arrivals
from zorome.features.sheets.visits import Visit, Visitor
from zorome.kit.roster import SECOND_CHARACTER, Remove
from zorome.kit.state import MOST_CHARACTERS, State


def visit_of(state: State, visitor: Visitor, keeps_own: bool = True) -> Visit:
    return Visit(games.load(state.game_id), state.pack, visitor, keeps_own)


def owner_of(state: State, arrival: Arrival) -> Viewer:
    return Viewer(arrival.seat, state.member(arrival.seat).role)


def living_of(state: State, seat: str) -> list[Figure]:
    return [one for one in state.characters_of(seat) if not one.dead]


def find(state: State, viewer: Viewer, key: str) -> Arrival:
    """There is one answer for a sheet that is gone, made up or someone else's."""
    arrival = open_arrivals(state).get(key)
    if arrival is None or not (viewer.leads or viewer.seat == arrival.seat):
        raise Refused(Text("That sheet is no longer waiting.", "そのシートは、もう確認待ちではありません。"))
    return arrival


def _unanswered(state: State, viewer: Viewer, key: str) -> Arrival:
    return find(state, viewer, "" if is_declined(state, key) else key)


def _join(play: Play[State], visit: Visit, owner: Viewer) -> str:
    who = visit.join(play, owner)
    play.state.parts[Answers].digests[who] = visit.visitor.digest
    return who


class BringSheet(Command[Any]):
    """Its pictures are stored in the same step, by web/files/sheets.py."""

    type: Literal["bring_sheet"] = "bring_sheet"
    sender: ClassVar[Sender] = "player"
    uses_draft: ClassVar[bool] = True
    visitor: Visitor

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return visit_of(state, self.visitor).objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        _join(play, visit_of(play.state, self.visitor), play.viewer)
        # Whatever the sender had left waiting was a first try at this.
        for key, arrival in open_arrivals(play.state).items():
            if arrival.seat == play.viewer.seat:
                play.state.parts[Answers].admitted[key] = True


class OfferSheet(WritingCommand[Any]):
    """Leave a sheet waiting, in place of any other of the sender's."""

    type: Literal["offer_sheet"] = "offer_sheet"
    sender: ClassVar[Sender] = "player"
    visitor: Visitor

    def run(self, play: Play[State]) -> None:
        state, seat = play.state, play.viewer.seat
        visit, waiting = visit_of(state, self.visitor), open_arrivals(state)
        # The latest of those that were let in stay, for Undo.
        settled = [key for key in state.writing[ARRIVALS] if key not in waiting]
        for key in (*settled[:-MOST_CHARACTERS], *(key for key, one in waiting.items() if one.seat == seat)):
            state.writing.drop(ARRIVALS, key)
        visitor = self.visitor.model_copy(update={"pack": visit.written})
        state.writing.put(ARRIVALS, play.id, Arrival(seat=seat, name=visit.summary().name, visitor=visitor))


class WithdrawSheet(WritingCommand[Any]):
    type: Literal["withdraw_sheet"] = "withdraw_sheet"
    sender: ClassVar[Sender] = "player"
    arrival: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        find(state, Viewer(viewer.seat, "player"), self.arrival)
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.writing.drop(ARRIVALS, self.arrival)


class AdmitSheet(Command[Any]):
    """From whoever leads, it goes past the rules. From the sheet's own player, only if they no longer object."""

    type: Literal["admit_sheet"] = "admit_sheet"
    sender: ClassVar[Sender] = "player"
    arrival: Id
    keeps_own: bool = True  # its version of whatever clashes, beside the table's
    replacing: Id = ""  # a character of that player's, which retires

    def against(self, state: State, arrival: Arrival) -> list[Objection]:
        """What only the leader can set aside."""
        owner, others = owner_of(state, arrival), {one.id for one in living_of(state, arrival.seat)} - {self.replacing}
        passed = {*(one.id for one in if_must_wait(state)), *[SECOND_CHARACTER] * (not others)}
        found = visit_of(state, arrival.visitor, self.keeps_own).objections(state, owner)
        # The usual words are addressed to the player, and these are for the leader too.
        second = Text("{player} has a character already.", "{player}さんには、すでにキャラクターがいます。")
        reworded = {SECOND_CHARACTER: second.format(player=state.member(arrival.seat).name)}
        kept = (one for one in found if one.id not in passed)
        return [Objection(one.id, reworded.get(one.id, one.reason), *one.rules) for one in kept]

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        arrival = _unanswered(state, viewer, self.arrival)
        if self.replacing:
            if state.owners.get(self.replacing) != arrival.seat:
                raise nobody()
            yield from Remove(who=self.replacing).objections(state, viewer)
        try:
            against = self.against(state, arrival)
        except Refused:
            if may_read(state, viewer, arrival):
                raise
            raise Refused(Text("That sheet cannot join now.", "そのシートは、いまは参加できません。")) from None
        yield from () if viewer.leads else against
        yield from if_must_wait(state)

    def run(self, play: Play[State]) -> None:
        state = play.state
        arrival = _unanswered(state, play.viewer, self.arrival)
        against, owner = self.against(state, arrival), owner_of(state, arrival)
        if self.replacing:
            swap = Text("{who} takes the place of the earlier {old}.", "これまでの{old}に代わって、{who}が入ります。")
            play.note(swap, who=arrival.name, old=state.actor(self.replacing).label)
            Remove(who=self.replacing).run(play)
        who = _join(play, visit_of(state, arrival.visitor, self.keeps_own), owner)
        state.parts[Answers].admitted[self.arrival] = True
        state.parts[Answers].characters[self.arrival] = who
        if against:
            words = Text(
                "{who} was let in despite this: {reasons}", "次の点を認めたうえで、{who}を迎えました：{reasons}"
            )
            rules = dict.fromkeys(rule for one in against for rule in one.rules)
            reasons = SPACE.join(one.reason for one in against)
            play.note(words, *rules, secret_of=who, who=state.figure(owner, who).name, reasons=reasons)


class DeclineSheet(Command[Any]):
    type: Literal["decline_sheet"] = "decline_sheet"
    sender: ClassVar[Sender] = "host"
    while_paused: ClassVar[bool] = True
    arrival: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        _unanswered(state, viewer, self.arrival)
        return ()

    def run(self, play: Play[State]) -> None:
        arrival = _unanswered(play.state, play.viewer, self.arrival)
        play.state.parts[Answers].admitted[self.arrival] = False
        play.note(Text("{who}’s sheet was declined.", "{who}のシートは見送られました。"), who=arrival.name)
        play.heard_by = [THE_GM, play.viewer.seat, arrival.seat]


COMMANDS = (BringSheet, OfferSheet, WithdrawSheet, AdmitSheet, DeclineSheet)
