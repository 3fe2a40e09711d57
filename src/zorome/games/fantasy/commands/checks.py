"""F14 to F18: checks that the GM asks for, that players make unasked, and that a rule calls for."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from zorome.core.commands import Command
from zorome.core.model import ProseText
from zorome.core.play import Play, Secrecy
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import rolls, wounds
from zorome.games.fantasy.commands.base import ByFighter, Ids, TargetNumber, if_dead, party_or
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import Asked, State
from zorome.kit.actors import listed

# A form's empty choice is no specialty.
OptionalSpecialty = Annotated[names.Specialty | None, BeforeValidator(lambda value: value or None)]


def check_name(ability: names.Ability, specialty: names.Specialty | None) -> Text:
    if specialty is None:
        return names.ABILITIES[ability]
    both = Text("{ability} ({specialty})", "{ability}（{specialty}）")
    return both.format(ability=names.ABILITIES[ability], specialty=names.SPECIALTIES[specialty])


class Ask(Command[State]):
    """With nobody named, it is asked of the whole party."""

    type: Literal["ask"] = "ask"
    who: Ids = Field(default_factory=list)
    ability: names.Ability
    specialty: OptionalSpecialty = None
    tn: TargetNumber = rules.USUAL_TN
    reason: ProseText = BLANK
    secrecy: Secrecy = "open"

    def objections(self, state: State, viewer: Viewer) -> list[Objection]:
        return [objection for fighter in party_or(state, viewer, self.who) for objection in if_dead(fighter)]

    def run(self, play: Play[State]) -> None:
        state, fighters = play.state, party_or(play.state, play.viewer, self.who)
        ids = [fighter.id for fighter in fighters]
        question = self.model_dump(include={"ability", "specialty", "tn", "secrecy"})
        state.asked = [asked for asked in state.asked if asked.who not in ids]
        state.asked += [Asked(who=key, reason=self.reason, **question) for key in ids]
        state.answers = {}
        headline = Text("{who}: check {what} against {tn}.", "{who}は{what}で判定してください。目標値は{tn}です。")
        play.note(
            SPACE.join([headline, Text("{reason}", "（{reason}）")]) if self.reason else headline,
            "F14",
            gm_only=self.secrecy != "open" or any(fighter.hidden for fighter in fighters),
            who=listed(fighters),
            what=check_name(self.ability, self.specialty),
            tn=self.tn,
            reason=self.reason,
        )


class Answer(ByFighter):
    type: Literal["answer"] = "answer"

    def question(self, state: State) -> Asked:
        for asked in state.asked:
            if asked.who == self.who:
                return asked
        raise Refused(Text("No check is waiting to be rolled.", "いま求められている判定はありません。"))

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        self.question(state)
        return ()

    def do(self, play: Play[State], fighter: Fighter) -> None:
        asked = self.question(play.state)
        play.state.asked.remove(asked)
        play.secrecy = asked.secrecy
        success = rolls.check(play, fighter, asked.ability, asked.specialty, asked.tn, asked.reason)
        play.state.answers[fighter.id] = success


class DropChecks(Command[State]):
    type: Literal["drop_checks"] = "drop_checks"

    def run(self, play: Play[State]) -> None:
        state = play.state
        unheard = all(asked.secrecy != "open" or state.actor(asked.who).hidden for asked in state.asked)
        state.asked = []
        play.note(Text("The check is no longer needed.", "判定は取りやめになりました。"), gm_only=unheard)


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
    if not fighter.poisoned and not rolls.check(play, fighter, "LIF", reason=Text("poison", "毒への抵抗"), rule="F43"):
        fighter.poisoned = True
        headline = Text(
            "{who} is poisoned. Sleep heals nothing until it is cured.",
            "{who}は毒を受けました。解毒するまで、眠っても傷が治りません。",
        )
        wounds.note(play, fighter, headline, "F43")


def _keep_nerve(play: Play[State], fighter: Fighter) -> None:
    reason = Text("keeping calm", "恐怖に耐える")
    if play.state.stands(fighter) and not rolls.check(play, fighter, "MEP", reason=reason, rule="F36"):
        wounds.leave(play, fighter, "panicked")


def _sleep_rough(play: Play[State], fighter: Fighter) -> None:
    if rolls.check(play, fighter, "LIF", reason=Text("healing in camp", "野営での回復"), rule="F41"):
        wounds.heal_overnight(play, fighter)
