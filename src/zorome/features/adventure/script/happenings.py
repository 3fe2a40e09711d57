"""What a scene, a choice or a result can make happen, and the conditions on it."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from zorome.core.amounts import Amount, OrDice
from zorome.core.faces import EXPRESSIONS, Expression
from zorome.core.files import DISTINCT_KEYS, Decimal, FileModel, Number, OneOf
from zorome.core.model import Id, ProseText
from zorome.core.packs import Label
from zorome.core.text import BLANK
from zorome.features.adventure.script.marks import NUMBERED, ONE_OR_MORE, ByGame, Key, Keys, Refers

MOST_LINES = 100
MOST_COUNTERS = 20
HIGHEST_COUNT = 999

Count = Annotated[Number, Field(ge=0, le=HIGHEST_COUNT)]
Flags = Annotated[Keys, Refers("flag")]
Words = Annotated[ProseText, Label("Words", "文章")]
_BY_COUNTER = Field(max_length=MOST_COUNTERS), DISTINCT_KEYS, Refers("counter")


class Goods(FileModel):
    """What the party has between them. A thing that is listed twice counts twice."""

    items: Annotated[list[Id], ONE_OR_MORE, Field(max_length=20), Refers("thing"), Label("Things", "品物")] = []
    gold: Annotated[Decimal, Field(ge=0, le=1_000_000), Label("Gold", "金貨")] = 0

    def __bool__(self) -> bool:
        return bool(self.items or self.gold)


# A thing's name alone, or a list of them, will do.
SomeGoods = Annotated[Goods, BeforeValidator(lambda v: {"items": v} if isinstance(v, str | list) else v)]


class Condition(FileModel):
    """A clue that has been found counts as a flag."""

    needs: Annotated[Flags, Label("Needs these flags or clues", "必要なフラグ・手がかり")] = []
    unless: Annotated[Flags, Label("Not with these flags or clues", "あってはならないフラグ・手がかり")] = []
    has: Annotated[SomeGoods, Label("The party must have", "必要な持ち物")] = Goods()
    at_least: Annotated[dict[Key, Count], *_BY_COUNTER, Label("A counter is at least", "カウンターがこの値以上")] = {}
    at_most: Annotated[dict[Key, Count], *_BY_COUNTER, Label("A counter is at most", "カウンターがこの値以下")] = {}


class Passage(Condition):
    words: Words


class ScriptLine(Passage):
    """A line to say. With no speaker it is the narration's."""

    speaker: Annotated[Key, Refers("speaker"), Label("Speaker", "話し手")] = ""
    expression: Annotated[Expression, OneOf(EXPRESSIONS), Label("Expression", "表情")] = "calm"


class Whisper(FileModel):
    """`to` is "anyone", "attempter", or one of the game's tags. A character hears the first that fits."""

    to: Annotated[Key, Refers("hearer"), Label("For", "伝える相手")] = "anyone"
    words: Words


class Happening(FileModel):
    """What a scene and an outcome can both bring about."""

    words: Words = BLANK
    also: Annotated[list[Passage], Field(max_length=20), Label("More words, if…", "条件つきの文章")] = []
    lines: Annotated[dict[int, ScriptLine], Field(max_length=MOST_LINES), NUMBERED, Label("Lines", "セリフ")] = {}
    private: Annotated[list[Whisper], Field(max_length=40), Label("Private words", "個別に伝える文章")] = []
    recap: Annotated[ProseText, Label("A line for the ending’s recap", "ふりかえりの一文")] = BLANK
    set: Annotated[Flags, Label("Sets flags", "立てるフラグ")] = []
    clear: Annotated[Flags, Label("Clears flags", "消すフラグ")] = []
    handout: Annotated[Key, Refers("handout"), Label("Handout", "ハンドアウト")] = ""
    clue: Annotated[Keys, Refers("clue"), Label("Clues found", "見つかる手がかり")] = []
    count: Annotated[
        dict[Key, Annotated[Amount, OrDice(-HIGHEST_COUNT, HIGHEST_COUNT)]],
        *_BY_COUNTER,
        Label("Adds to a counter", "カウンターの増減"),
    ] = {}
    reward: Annotated[dict[str, Any], ByGame("reward"), Label("Treasure and rewards", "宝物・報酬")] = {}
    trap: Annotated[dict[str, Any] | None, ByGame("trap"), Label("Trap", "罠")] = None
    harm: Annotated[Key, Refers("harm"), Label("A wound that never kills", "負傷（死亡はしない）")] = ""
    mend: Annotated[bool, Label("The fallen get up", "倒れた者が立ち上がる")] = False
    rest: Annotated[Key, Refers("rest"), Label("Rest", "休息")] = ""


class Outcome(Happening):
    to: Annotated[Key, Refers("scene"), Label("Leads to", "行き先")] = ""  # left out, the scene stays


Way = Annotated[Outcome, BeforeValidator(lambda value: {"to": value} if isinstance(value, str) else value)]
