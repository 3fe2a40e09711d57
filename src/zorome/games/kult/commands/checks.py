"""Checks: made unasked, or asked for by the GM."""

from collections.abc import Iterable
from typing import Any, Literal

from zorome.core.model import Id, ProseText
from zorome.core.play import Play, Secrecy
from zorome.core.refusal import Objection
from zorome.core.rulings import ModifierValue
from zorome.core.seats import Viewer
from zorome.core.text import BLANK
from zorome.games.kult.commands import traps
from zorome.games.kult.commands.base import MODIFIER, roll_check, subject, unable
from zorome.games.kult.commands.contacts import find_contact
from zorome.games.kult.commands.shock import lose_nerve
from zorome.games.kult.commands.traits import remind
from zorome.games.kult.model.events import Amount, Checked
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.names import CUE_OF_ABILITY
from zorome.games.kult.model.pack import NET_OF_CONTACTS
from zorome.games.kult.model.questions import TERROR_ABILITY, LevelQuestion
from zorome.games.kult.model.scripted import ScriptedTrap
from zorome.games.kult.model.state import State
from zorome.kit.checks import Answering, Asking, CallingOff
from zorome.kit.commands import ByActor
from zorome.kit.questions import Verdict, verdict


def _roll(play: Play[State], fighter: Fighter, question: LevelQuestion) -> Verdict:
    roll = roll_check(play, fighter, "check", question.of, [Amount(value=question.modifier, label=MODIFIER)])
    who = subject(play.state, fighter)
    play.tell(Checked(who=who, purpose="terror" if question.terror else "check", roll=roll, reason=question.reason))
    if question.terror and not roll.success:
        lose_nerve(play, fighter, question, roll.bad)
    if roll.success and (question.contact or question.of == NET_OF_CONTACTS):
        find_contact(play, fighter, question.contact)
    if cue := "terror" if question.terror else CUE_OF_ABILITY.get(play.state.pack.ability_of(question.of)):
        remind(play, fighter, cue)
    if roll.bad:
        remind(play, fighter, "mishap")
    return verdict(roll.success, roll.bonus is not None, roll.bad)


class RollCheck(ByActor[State]):
    """K1, on any ability or skill. It spends no action."""

    type: Literal["check"] = "check"
    of: Id
    modifier: ModifierValue = 0
    reason: ProseText = BLANK
    secrecy: Secrecy = "open"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.pack.name_of(self.of)
        return unable(state.actor(self.who, viewer))

    def run(self, play: Play[State]) -> None:
        play.secrecy = self.secrecy
        _roll(play, play.state.actor(self.who), LevelQuestion(of=self.of, modifier=self.modifier, reason=self.reason))


class AskCheck(Asking[State]):
    """With `terror` it is K29's check, whatever `of` says."""

    type: Literal["ask_check"] = "ask_check"
    of: Id = TERROR_ABILITY
    modifier: ModifierValue = 0
    terror: bool = False

    def question(self, state: State) -> LevelQuestion:
        state.pack.name_of(self.of)
        of = TERROR_ABILITY if self.terror else self.of
        return LevelQuestion(of=of, **self.model_dump(exclude={"type", "who", "of"}))

    def if_unable(self, actor: Fighter) -> Iterable[Objection]:
        return unable(actor)


class Answer(Answering[State]):
    def roll(self, play: Play[State], actor: Fighter, question: LevelQuestion) -> Verdict:
        return _roll(play, actor, question)

    def spring(self, play: Play[State], actor: Fighter, trap: dict[str, Any]) -> None:
        traps.strike(play, actor, ScriptedTrap.model_validate(trap))


class WithdrawChecks(CallingOff[State]):
    type: Literal["withdraw_checks"] = "withdraw_checks"
