"""A check, a reward and a trap, as an adventure writes them."""

from typing import Annotated

from pydantic import Field

from zorome.core.amounts import Amount, OrDice
from zorome.core.files import FileModel, Number
from zorome.core.packs import Label
from zorome.games.fantasy import rules
from zorome.games.fantasy.model.pack import MOST_EXPERIENCE, MOST_GOLD, Ability, Carried, Specialty
from zorome.kit.traps import TO_AVOID, Trap


class ScriptedCheck(FileModel):
    ability: Annotated[Ability, Label("Ability", "能力値")]
    specialty: Annotated[Specialty | None, Label("Specialty", "特技")] = None
    tn: Annotated[Number, Field(ge=1, le=99), Label("Target", "目標値")] = rules.USUAL_TN


class ScriptedReward(FileModel):
    experience: Annotated[Amount, OrDice(0, MOST_EXPERIENCE), Label("Experience", "経験点")] = 0
    gold: Annotated[Amount, OrDice(0, MOST_GOLD, whole=False), Label("Gold", "金貨")] = 0
    items: Annotated[list[Carried], Field(max_length=20), Label("Things", "品物")] = []
    pooled: Annotated[
        bool, Label("Gold and things go to the party, to share out", "金貨と品物はパーティーへ（あとで山分け）")
    ] = False


class ScriptedTrap(Trap):
    check: Annotated[ScriptedCheck | None, TO_AVOID] = None
    armour: Annotated[bool, Label("Armour counts", "防御点が有効")] = False
    poisonous: Annotated[bool, Label("Poisonous", "毒がある")] = False
