"""Checks: made unasked, or asked for by the GM."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id, ProseText
from zorome.core.play import Play, Secrecy
from zorome.core.refusal import Objection, Refused
from zorome.core.rulings import ModifierValue
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, SPACE, Text, signed
from zorome.games.kult.commands.base import MODIFIER, ByFighter, roll_check, subject, unable
from zorome.games.kult.model.events import Amount, Checked
from zorome.games.kult.model.names import TERROR
from zorome.games.kult.model.state import Request, State

TERROR_ABILITY = "EGO"  # K29


def check_name(state: State, of: str, terror: bool, modifier: int) -> Text:
    name = TERROR if terror else state.pack.name_of(of)
    return SPACE.join([name, signed(modifier)]) if modifier else name


def _roll(play: Play[State], request: Request) -> bool:
    fighter = play.state.actor(request.who)
    play.secrecy = request.secrecy
    roll = roll_check(play, fighter, "check", request.of, [Amount(value=request.modifier, label=MODIFIER)])
    who = subject(play.state, fighter)
    play.tell(Checked(who=who, purpose="terror" if request.terror else "check", roll=roll, reason=request.reason))
    return roll.success


class RollCheck(ByFighter):
    """K1, on any ability or skill. It spends no action."""

    type: Literal["check"] = "check"
    of: Id
    modifier: ModifierValue = 0
    reason: ProseText = BLANK
    secrecy: Secrecy = "open"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.pack.name_of(self.of)
        return unable(state, state.actor(self.who, viewer))

    def run(self, play: Play[State]) -> None:
        _roll(
            play,
            Request(id="", who=self.who, of=self.of, modifier=self.modifier, reason=self.reason, secrecy=self.secrecy),
        )


class AskCheck(Command[State]):
    """Ask these characters, or with none named all who stand. With `terror` it is K29's check, whatever `of` says."""

    type: Literal["ask_check"] = "ask_check"
    who: Annotated[list[Id], Field(max_length=40)] = []
    of: Id = TERROR_ABILITY
    modifier: ModifierValue = 0
    reason: ProseText = BLANK
    terror: bool = False
    secrecy: Secrecy = "open"

    def _asked(self, state: State) -> list[str]:
        return list(dict.fromkeys(self.who)) or [each.id for each in state.characters if not each.down]

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.pack.name_of(self.of)
        if not self._asked(state):
            raise Refused(Text("There is no character to ask yet.", "判定を求められるキャラクターがいません。"))
        for who in self._asked(state):
            if state.actor(who).is_foe:
                raise Refused(Text("Roll for a foe from its sheet.", "敵の判定は、その敵のシートから行ってください。"))
            yield from unable(state, state.actor(who))

    def run(self, play: Play[State]) -> None:
        state, asked = play.state, self._asked(play.state)
        of = TERROR_ABILITY if self.terror else self.of
        state.answers = {}
        state.requests = [request for request in state.requests if request.who not in asked]
        details = self.model_dump(include={"modifier", "reason", "terror", "secrecy"})
        state.requests += [Request(id=play.new_id(), who=who, of=of, **details) for who in asked]
        play.note(
            Text("Asked of {who}: {what} {reason}", "{who}に判定を要求：{what} {reason}"),
            "K29" if self.terror else "K1",
            gm_only=self.secrecy != "open",
            who=COMMA.join(state.actor(who).label for who in asked),
            what=check_name(state, of, self.terror, self.modifier),
            reason=self.reason and Text("({why})", "（{why}）").format(why=self.reason),
        )


class Answer(ByFighter):
    """Roll the check that was asked. With a `request` id, an answer to an earlier question is refused."""

    type: Literal["answer"] = "answer"
    request: Id = ""

    def _request(self, state: State) -> Request:
        for request in state.requests:
            if request.who == self.who and self.request in ("", request.id):
                return request
        raise Refused(Text("That check is no longer being asked for.", "その判定は、もう求められていません。"))

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self._request(state)
        return ()

    def run(self, play: Play[State]) -> None:
        request = self._request(play.state)
        play.state.requests.remove(request)
        play.state.answers[self.who] = _roll(play, request)


class WithdrawChecks(Command[State]):
    type: Literal["withdraw_checks"] = "withdraw_checks"

    def run(self, play: Play[State]) -> None:
        secret = all(request.secrecy != "open" for request in play.state.requests)
        play.state.requests = []
        play.note(Text("The check is called off.", "判定の要求を取り下げました。"), gm_only=secret)
