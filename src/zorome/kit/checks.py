"""The queue of asked checks. Each has an id and its own answers, and one that is called off did not happen."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id, ProseText
from zorome.core.play import Play, Secrecy
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, SPACE, Text
from zorome.kit.actors import Actor, listed
from zorome.kit.commands import ByActor, Ids, party_or
from zorome.kit.questions import PASSES, AskedCheck, Question, Verdict
from zorome.kit.state import MOST_ASKED, S, State


def _not_asked() -> Refused:
    return Refused(Text("That check is no longer being asked for.", "その判定は、もう求められていません。"))


def _is_secret(state: State, check: AskedCheck[Any]) -> bool:
    return check.question.secrecy != "open" or any(state.unseen(state.actor(who)) for who in check.to_roll)


def ask(play: Play[S], question: Question, actors: Sequence[Actor], keeps_answers: bool = False) -> str:
    """Put a check at the end of the queue, and return its id."""
    state, to_roll = play.state, [actor.id for actor in actors]
    check: AskedCheck[Any] = AskedCheck(
        id=play.new_id(), question=question, to_roll=to_roll, keeps_answers=keeps_answers
    )
    state.asked[check.id] = check
    request = question.request(state.pack)
    headline = SPACE.join([request.headline, Text("{why}", "（{why}）")]) if question.reason else request.headline
    names = {**request.names, "who": listed(actors), "why": question.reason}
    play.note(headline, *request.rules, secret_of="", gm_only=_is_secret(state, check), **names)
    return check.id


def call_off(play: Play[S], checks: Sequence[AskedCheck[Any]]) -> None:
    unheard = all(_is_secret(play.state, check) for check in checks)
    for check in checks:
        del play.state.asked[check.id]
    play.note(Text("The check is called off.", "判定は取りやめになりました。"), gm_only=unheard)


class Asking(Command[S]):
    """Ask those named, or with nobody named every character who is able."""

    who: Ids = Field(default_factory=list)
    reason: ProseText = BLANK
    secrecy: Secrecy = "open"

    @abstractmethod
    def question(self, state: S) -> Question:
        """Refuse one that the game cannot make sense of."""

    @abstractmethod
    def if_unable(self, actor: Any) -> Iterable[Objection]: ...

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        self.question(state)
        if len(state.asked) >= MOST_ASKED:
            full = Text(
                "{n} checks are waiting already. Roll one or call it off first.",
                "待っている判定が{n}件あります。先に振るか、取りやめてください。",
            )
            raise Refused(full.format(n=MOST_ASKED))
        return [objection for actor in party_or(state, self.who) for objection in self.if_unable(actor)]

    def run(self, play: Play[S]) -> None:
        question, actors = self.question(play.state), party_or(play.state, self.who)
        proposals = play.state.fight.proposals if play.state.fight else {}
        if len(self.who) == 1 and self.who[0] in proposals:
            proposed = proposals.pop(self.who[0])
            question.reason = question.reason or proposed
        ask(play, question, actors)


class Answering(ByActor[S]):
    """Roll the check whose id is `request`, or without one the oldest that is owed."""

    type: Literal["answer"] = "answer"
    request: Id = ""

    @abstractmethod
    def roll(self, play: Play[S], actor: Any, question: Any) -> Verdict:
        """Roll and tell it."""

    @abstractmethod
    def spring(self, play: Play[S], actor: Any, trap: dict[str, Any]) -> None:
        """The trap that the check failed to avoid."""

    def _check(self, state: S) -> AskedCheck[Any]:
        for check in state.owed_by(self.who):
            if self.request in ("", check.id):
                return check
        raise _not_asked()

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        state.actor(self.who, viewer)
        self._check(state)
        return ()

    def run(self, play: Play[S]) -> None:
        check = self._check(play.state)
        play.secrecy = check.question.secrecy
        actor = play.state.actor(self.who)
        check.answers[self.who] = self.roll(play, actor, check.question)
        play.state.stop_asking(check, self.who)
        if check.trap and check.answers[self.who] not in PASSES:
            self.spring(play, actor, check.trap)


class CallingOff(Command[S]):
    """Call off the check whose id is `request`, or without one all that wait."""

    request: Id = ""

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        if self.request and self.request not in state.asked:
            raise _not_asked()
        return ()

    def run(self, play: Play[S]) -> None:
        call_off(play, [check for check in play.state.asked.values() if self.request in ("", check.id)])
