"""F14 to F18: checks that the GM asks for, that players make unasked, and that a rule calls for."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from zorome.core.commands import Command
from zorome.core.model import ProseText
from zorome.core.play import Play, Secrecy
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import rolls, traps, wounds
from zorome.games.fantasy.commands.base import ByFighter, TargetNumber, if_dead
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.questions import AbilityQuestion
from zorome.games.fantasy.model.scripted import ScriptedTrap
from zorome.games.fantasy.model.state import State
from zorome.kit.checks import Answering, Asking, CallingOff
from zorome.kit.commands import announce
from zorome.kit.questions import Verdict, verdict

# A form's empty choice is no specialty.
OptionalSpecialty = Annotated[names.Specialty | None, BeforeValidator(lambda value: value or None)]


class Ask(Asking[State]):
    type: Literal["ask"] = "ask"
    ability: names.Ability
    specialty: OptionalSpecialty = None
    tn: TargetNumber = rules.USUAL_TN

    def question(self, state: State) -> AbilityQuestion:
        return AbilityQuestion(**self.model_dump(exclude={"type", "who"}))

    def if_unable(self, actor: Fighter) -> Iterable[Objection]:
        return if_dead(actor)


class Answer(Answering[State]):
    def roll(self, play: Play[State], actor: Fighter, question: AbilityQuestion) -> Verdict:
        result = rolls.check(play, actor, question.ability, question.specialty, question.tn, question.reason)
        return verdict(result.success, result.critical, result.fumble)

    def spring(self, play: Play[State], actor: Fighter, trap: dict[str, Any]) -> None:
        traps.strike(play, actor, ScriptedTrap.model_validate(trap))


class DropChecks(CallingOff[State]):
    type: Literal["drop_checks"] = "drop_checks"


class RollCheck(ByFighter):
    """A check that nobody asked for. It is never an action."""

    type: Literal["roll_check"] = "roll_check"
    ability: names.Ability
    specialty: OptionalSpecialty = None
    tn: TargetNumber = rules.USUAL_TN
    reason: ProseText = BLANK
    secrecy: Secrecy = "open"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> list[Objection]:
        return list(if_dead(fighter))

    def do(self, play: Play[State], fighter: Fighter) -> None:
        play.secrecy = self.secrecy
        rolls.check(play, fighter, self.ability, self.specialty, self.tn, self.reason)


class Resist(Command[State]):
    """Roll the next check that a rule calls for."""

    type: Literal["resist"] = "resist"

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        if not state.owed:
            raise Refused(Text("No check is waiting to be rolled.", "いま求められている判定はありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        owed = play.state.owed.pop(0)
        {"poison": _resist_poison, "panic": _keep_nerve, "camp": _sleep_rough}[owed.against](
            play, play.state.actor(owed.who)
        )


def _resist_poison(play: Play[State], fighter: Fighter) -> None:
    if (
        not fighter.poisoned
        and not rolls.check(play, fighter, "LIF", reason=Text("poison", "毒への抵抗"), rule="F43").success
    ):
        fighter.poisoned = True
        headline = Text(
            "{who} is poisoned. Sleep heals nothing until it is cured.",
            "{who}は毒を受けました。解毒するまで、眠っても傷が治りません。",
        )
        announce(play, fighter, headline, "F43")


def _keep_nerve(play: Play[State], fighter: Fighter) -> None:
    reason = Text("keeping calm", "恐怖に耐える")
    if play.state.stands(fighter) and not rolls.check(play, fighter, "MEP", reason=reason, rule="F36").success:
        wounds.leave(play, fighter, "panicked")


def _sleep_rough(play: Play[State], fighter: Fighter) -> None:
    if rolls.check(play, fighter, "LIF", reason=Text("healing in camp", "野営での回復"), rule="F41").success:
        wounds.heal_overnight(play, fighter)
