"""A check, a reward and a trap, as an adventure writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from zorome.core.files import FileModel, Number, OneOf
from zorome.core.packs import Label
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.games.kult.model import names
from zorome.games.kult.model.pack import AbilityId, GearId, SkillId
from zorome.games.kult.model.questions import TERROR_ABILITY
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
