"""A check, a reward and a trap, as an adventure writes them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from zorome.core.files import FileModel, Number, OneOf
from zorome.core.model import NameText, ProseText
from zorome.core.packs import Label
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.games.kult.model import names
from zorome.games.kult.model.fighters import Contact
from zorome.games.kult.model.pack import AbilityId, AdvantageId, DisadvantageId, GearId, SkillId
from zorome.games.kult.model.questions import TERROR_ABILITY
from zorome.kit.traps import TO_AVOID, Trap


class ScriptedContact(FileModel):
    name: Annotated[NameText, Label("Name", "名前")]
    about: Annotated[ProseText, Label("Who they are", "どんな人か")] = BLANK

    def found(self) -> Contact:
        return Contact(name=self.name, about=self.about)


class ScriptedCheck(FileModel):
    skill: Annotated[SkillId | None, Label("Skill", "技能")] = None
    ability: Annotated[AbilityId | None, Label("Ability", "能力値")] = None
    terror: Annotated[bool, Label("A terror check", "恐怖判定")] = False
    modifier: Annotated[Number, Field(ge=-99, le=99), Label("Modifier", "修正")] = 0
    leaves: Annotated[
        DisadvantageId | None, Label("Terror: the disadvantage that it can leave", "恐怖判定：残りうる欠点")
    ] = None
    particulars: Annotated[ProseText, Label("That disadvantage’s particulars", "その欠点の詳細")] = BLANK
    contact: Annotated[ScriptedContact | None, Label("A contact whom a success finds", "成功すると見つかる情報源")] = (
        None
    )

    @model_validator(mode="after")
    def _is_of_one_thing(self) -> Self:
        if bool(self.skill) + bool(self.ability) + self.terror != 1:
            raise Refused(
                Text(
                    "Give just one of “skill”, “ability” and “terror”.",
                    "「skill」「ability」「terror」のどれか1つだけを指定してください。",
                )
            )
        if self.leaves and not self.terror:
            raise Refused(
                Text(
                    "Only a terror check can leave a disadvantage (“leaves”). A reward can give one after any check.",
                    "欠点を残せる（leaves）のは恐怖判定だけです。ほかの判定では、報酬として欠点を与えてください。",
                )
            )
        return self

    @property
    def of(self) -> str:
        return self.skill or self.ability or TERROR_ABILITY


class ScriptedReward(FileModel):
    items: Annotated[list[GearId], Field(max_length=20), Label("Things", "品物")] = []
    experience: Annotated[Number, Field(ge=0, le=99), Label("Experience for each", "経験点（ひとりあたり）")] = 0
    calm: Annotated[bool, Label("The shaken are calmed", "動揺が治まる")] = False
    advantage: Annotated[
        AdvantageId | None, Label("An advantage for all, or whoever rolled", "得る美点（全員か、判定した人）")
    ] = None
    disadvantage: Annotated[DisadvantageId | None, Label("A disadvantage, likewise", "得る・重くなる欠点（同上）")] = (
        None
    )
    particulars: Annotated[ProseText, Label("That trait’s particulars", "その美点・欠点の詳細")] = BLANK
    contact: Annotated[ScriptedContact | None, Label("A contact", "情報源")] = None


class ScriptedTrap(Trap):
    check: Annotated[ScriptedCheck | None, TO_AVOID] = None
    save: Annotated[names.Save | None, OneOf(names.SAVES), Label("Armour save", "対応するセーブ")] = None
