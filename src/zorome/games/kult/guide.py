"""Kult in an adventure."""

from collections.abc import Collection, Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from zorome.core.commands import Command
from zorome.core.files import FileModel, Names, Number, OneOf
from zorome.core.offers import Chance
from zorome.core.packs import Label, Pack
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.belongings import Gain
from zorome.games.kult.commands.checks import TERROR_ABILITY, Answer
from zorome.games.kult.commands.downtime import PassTime
from zorome.games.kult.commands.roster import TakeReady
from zorome.games.kult.commands.wounds import Wound
from zorome.games.kult.model import names, odds, sheets
from zorome.games.kult.model.pack import MOST_GEAR, AbilityId, GearId, SkillId
from zorome.games.kult.model.questions import LevelQuestion, check_name
from zorome.games.kult.model.state import State
from zorome.kit.commands import announce
from zorome.kit.guide import PartyGuide
from zorome.kit.questions import Question
from zorome.kit.traps import TO_AVOID, Trap


class ScriptedCheck(FileModel):
    skill: Annotated[SkillId | None, Label("Skill", "技能")] = None
    ability: Annotated[AbilityId | None, Label("Ability", "能力値")] = None
    terror: Annotated[bool, Label("A terror check", "恐怖判定")] = False
    modifier: Annotated[Number, Field(ge=-99, le=99), Label("Modifier", "修正")] = 0

    @model_validator(mode="after")
    def _is_of_one_thing(self) -> Self:
        if bool(self.skill) + bool(self.ability) + self.terror != 1:
            raise Refused(
                Text(
                    "Give just one of “skill”, “ability” and “terror”.",
                    "「skill」「ability」「terror」のどれか1つだけを指定してください。",
                )
            )
        return self

    @property
    def of(self) -> str:
        return self.skill or self.ability or TERROR_ABILITY


class ScriptedReward(FileModel):
    items: Annotated[list[GearId], Field(max_length=20), Label("Things", "品物")] = []


class ScriptedTrap(Trap):
    check: Annotated[ScriptedCheck | None, TO_AVOID] = None
    save: Annotated[names.Save | None, OneOf(names.SAVES), Label("Armour save", "対応するセーブ")] = None


class KultGuide(PartyGuide[State]):
    check = ScriptedCheck
    reward = ScriptedReward
    trap = ScriptedTrap
    open_sheets = False
    rests = {"night": Text("A night", "一晩"), "week": Text("A week", "1週間")}
    wounds = {key: names.GRADES[key] for key in ("scratch", "light")}

    def known_tags(self, pack: Pack) -> Names:
        return {**pack.lists["archetypes"], **pack.lists["secrets"]}

    def tags(self, state: State, who: str) -> Collection[str]:
        return [state.actor(who).archetype, *sheets.past_of(state.actor(who)).secrets]

    def ready(self, pack: Pack) -> Names:
        return pack.lists["ready"]

    def take_ready(self, ready: str) -> Command[State]:
        return TakeReady(ready=ready)

    def describe(self, state: State, check: ScriptedCheck) -> Text:
        return check_name(state.pack, check.of, check.terror, check.modifier)

    def odds(self, state: State, check: ScriptedCheck, who: str) -> Sequence[Chance]:
        return odds.check_bar(state.pack.tables, state.actor(who).level(state.pack, check.of) + check.modifier)

    def question(self, check: ScriptedCheck) -> Question:
        return LevelQuestion(of=check.of, terror=check.terror, modifier=check.modifier)

    def answer(self, who: str) -> Command[State]:
        return Answer(who=who)

    def give(self, play: Play[State], reward: ScriptedReward) -> None:
        """One of each thing, to the first who can carry it."""
        for gear in reward.items:
            for who in [one for one in self.able(play.state) if len(play.state.actor(one).carried) < MOST_GEAR - 2][:1]:
                Gain(who=who, gear=gear).run(play)

    def hurt(self, play: Play[State], who: str, wound: str) -> None:
        fighter, grade = play.state.actor(who), rules.WOUNDS.index(wound)
        if rules.take_wound(fighter.wounds, grade, fighter.carry(play.state.pack)).grade < rules.SERIOUS:
            Wound.model_validate({"who": who, "grade": wound}).run(play)

    def mend(self, play: Play[State]) -> None:
        for one in play.state.characters:
            if one.down and not (one.dead or one.at_deaths_door):
                one.set_wounds(one.wounds._replace(serious=max(one.wounds.serious, 1), fatal=0))
                one.fainted = one.steadied = False
                announce(
                    play,
                    one,
                    Text("{who} is tended, and can just stand.", "{who}は手当てを受け、どうにか立ち上がりました。"),
                )

    def rest(self, play: Play[State], rest: str) -> None:
        PassTime(days=1 if rest == "night" else 7).run(play)


GUIDE = KultGuide()
