"""The fantasy game in an adventure."""

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from zorome.core.amounts import Amount, OrDice
from zorome.core.commands import Command
from zorome.core.files import FileModel, Names, Number
from zorome.core.offers import Chance, Offer
from zorome.core.packs import Label, Pack
from zorome.core.play import Play
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.belongings import UseItem
from zorome.games.fantasy.commands.checks import Answer
from zorome.games.fantasy.commands.downtime import Award, Sleep
from zorome.games.fantasy.commands.roster import TakeReady
from zorome.games.fantasy.model import drafts, names, odds, roll_terms
from zorome.games.fantasy.model.pack import MOST_EXPERIENCE, MOST_GOLD, Ability, Carried, Specialty
from zorome.games.fantasy.model.questions import AbilityQuestion, check_name
from zorome.games.fantasy.model.state import State
from zorome.games.fantasy.screens.choices import Choices
from zorome.games.fantasy.simulator.battle_board import potions
from zorome.kit.commands import announce
from zorome.kit.guide import PartyGuide
from zorome.kit.questions import Question
from zorome.kit.traps import TO_AVOID, Trap


class ScriptedCheck(FileModel):
    ability: Annotated[Ability, Label("Ability", "能力値")]
    specialty: Annotated[Specialty | None, Label("Specialty", "特技")] = None
    tn: Annotated[Number, Field(ge=1, le=99), Label("Target", "目標値")] = rules.USUAL_TN


class ScriptedReward(FileModel):
    experience: Annotated[Amount, OrDice(0, MOST_EXPERIENCE), Label("Experience", "経験点")] = 0
    gold: Annotated[Amount, OrDice(0, MOST_GOLD, whole=False), Label("Gold", "金貨")] = 0
    items: Annotated[list[Carried], Field(max_length=20), Label("Things", "品物")] = []


class ScriptedTrap(Trap):
    check: Annotated[ScriptedCheck | None, TO_AVOID] = None
    armour: Annotated[bool, Label("Armour counts", "防御点が有効")] = False
    poisonous: Annotated[bool, Label("Poisonous", "毒がある")] = False


class FantasyGuide(PartyGuide[State]):
    check = ScriptedCheck
    reward = ScriptedReward
    trap = ScriptedTrap
    open_sheets = True
    rests = {"inn": Text("Inn", "宿屋"), "camp": Text("Camp", "野営")}
    wounds = {key: names.WOUNDS[key] for key in ("light", "serious")}

    def known_tags(self, pack: Pack) -> Names:
        return names.SPECIALTIES

    def tags(self, state: State, who: str) -> Collection[str]:
        return state.actor(who).specialties

    def ready(self, pack: Pack) -> Names:
        return {key: one.sheet.name for key, one in drafts.ready().items()}

    def take_ready(self, ready: str) -> Command[State]:
        return TakeReady(ready=ready)

    def describe(self, state: State, check: ScriptedCheck) -> Text:
        words = Text("{what}, target {tn}", "{what}・目標値{tn}")
        return words.format(what=check_name(check.ability, check.specialty), tn=check.tn)

    def odds(self, state: State, check: ScriptedCheck, who: str) -> Sequence[Chance]:
        return odds.check_bar(roll_terms.check(state.actor(who), check.ability, check.specialty), check.tn)

    def question(self, check: ScriptedCheck) -> Question:
        return AbilityQuestion(ability=check.ability, specialty=check.specialty, tn=check.tn)

    def answer(self, who: str) -> Command[State]:
        return Answer(who=who)

    def give(self, play: Play[State], reward: ScriptedReward) -> None:
        award = Award(**reward.model_dump())
        if play.state.able() and award.prizes(play.state):
            award.run(play)

    def share_spoils(self, play: Play[State], reward: ScriptedReward) -> None:
        earned, play.state.experience_due = play.state.experience_due, 0
        if not reward.experience:
            self.give(play, ScriptedReward(experience=earned))

    def hurt(self, play: Play[State], who: str, wound: str) -> None:
        fighter = play.state.actor(who)
        wounds.set_wound(play.state, fighter, rules.worsened(fighter.wound, names.WOUND_IDS.index(wound), False))
        headline = Text("{who} is now {state}.", "{who}は{state}になりました。")
        announce(play, fighter, headline, "F39", state=names.WOUND_PHRASES[fighter.wound])

    def mend(self, play: Play[State]) -> None:
        for one in play.state.able():
            if one.wound == rules.FATAL:
                wounds.set_wound(play.state, one, rules.SERIOUS)
                announce(play, one, Text("{who} is tended, and will live.", "{who}は手当てを受け、峠を越えました。"))

    def rest(self, play: Play[State], rest: str) -> None:
        if play.state.able():
            Sleep.model_validate({"place": rest}).run(play)

    def tend(self, state: State) -> Command[State] | None:
        for one in state.able():
            if one.id in state.automatic and one.wound >= rules.SERIOUS and (carried := potions(state.pack, one)):
                return UseItem(who=one.id, item=carried[0])
        return None

    def care(self, state: State, viewer: Viewer) -> Sequence[Offer]:
        if not any(one.wound >= rules.SERIOUS for one in state.able()):
            return ()
        mine = [Choices(state, viewer, one) for one in state.able() if state.owns(viewer, one.id)]
        return [one for choices in mine for one in (*choices.spells(), *choices.remedies()) if not one.refusal][:2]


GUIDE = FantasyGuide()
