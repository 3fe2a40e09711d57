"""What the party can do in a scene: go on, try a check, or fight."""

from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from zorome.core.files import FileModel, Number, fold
from zorome.core.model import NameText
from zorome.core.packs import Label
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.features.adventure.script.happenings import Condition, Goods, Outcome, SomeGoods, Way
from zorome.features.adventure.script.marks import ByGame
from zorome.features.adventure.script.staging import Sound

PARTY_SIZES = 5
GO_TOGETHER = Text("“{a}” and “{b}” go together.", "「{a}」と「{b}」は、いっしょに指定してください。")
RESULTS = {"check": ("success", "failure"), "fight": ("victory", "flight", "defeat")}
# Each of these takes the place of the plain result, where a choice has it.
FINER_RESULTS = {"critical": "success", "bad_failure": "failure"}


def _for_each_size(value: Any) -> Any:
    return value if isinstance(value, list) else [value] * PARTY_SIZES


def _sized(numbers: list[int]) -> list[int]:
    if len(numbers) != PARTY_SIZES:
        raise Refused(
            Text(
                "Give one number, or five: for a party of one, two, three, four and five.",
                "数値を1つ、または5つ（1人用から5人用まで）指定してください。",
            )
        )
    return numbers


_BY_SIZE = BeforeValidator(_for_each_size), AfterValidator(_sized)
Counts = Annotated[list[Annotated[Number, Field(ge=0, le=20)]], *_BY_SIZE]
Edges = Annotated[list[Annotated[Number, Field(ge=-20, le=20)]], *_BY_SIZE]


class Band(FileModel):
    """`entry` is all its other keys: an entry of an encounter's `foes`."""

    count: Annotated[Counts, Label("How many", "数")] = [1] * PARTY_SIZES
    entry: Annotated[dict[str, Any], Label("Foe", "敵")]


def _as_band(data: Any) -> Any:
    if not isinstance(data, dict) or "entry" in data:
        return data
    own = {key: value for key, value in data.items() if fold(key) == "count"}
    return {**own, "entry": {key: value for key, value in data.items() if key not in own}}


class Fight(FileModel):
    foes: Annotated[
        list[Annotated[Band, BeforeValidator(_as_band)]], Field(min_length=1, max_length=10), Label("Foes", "敵")
    ]
    edge: Annotated[Edges, Label("Their edge", "敵の強さの補正")] = [0] * PARTY_SIZES
    sound: Annotated[Sound, Label("Sound", "音")] = Sound()

    def against(self, heroes: int) -> tuple[list[dict[str, Any]], int]:
        """The foes for a party of that size, and their edge."""
        size = min(max(heroes, 1), PARTY_SIZES) - 1
        return [band.entry | {"count": band.count[size]} for band in self.foes if band.count[size]], self.edge[size]


class Choice(Outcome, Condition):
    """After a result that is left out, the scene stays. Only the narrator needs them all."""

    label: Annotated[NameText, Label("Choice", "選択肢")]
    once: Annotated[bool | None, Label("Only once", "一度だけ")] = None
    spends: Annotated[SomeGoods, Label("Uses up", "消費するもの")] = Goods()
    check: Annotated[dict[str, Any] | None, ByGame("check"), Label("Check", "判定")] = None
    everyone: Annotated[bool, Label("All roll, and half must pass", "全員で判定（半数以上で成功）")] = False
    success: Annotated[Way | None, Label("Success", "成功")] = None
    failure: Annotated[Way | None, Label("Failure", "失敗")] = None
    critical: Annotated[Way | None, Label("Critical", "クリティカル")] = None
    bad_failure: Annotated[Way | None, Label("Bad failure", "ひどい失敗")] = None
    fight: Annotated[Fight | None, Label("Fight", "戦闘")] = None
    victory: Annotated[Way | None, Label("Victory", "勝利")] = None
    flight: Annotated[Way | None, Label("Flight", "逃走")] = None
    defeat: Annotated[Way | None, Label("Defeat", "敗北")] = None

    @model_validator(mode="after")
    def _has_one_kind_of_result(self) -> Self:
        if sum((self.check is not None, self.fight is not None, bool(self.to))) > 1:
            raise Refused(
                Text(
                    "Give just one of “to”, “check” and “fight”.",
                    "「to」「check」「fight」は、どれか1つだけ指定できます。",
                )
            )
        for result, _ in self.ways():
            trial = "fight" if result in RESULTS["fight"] else "check"
            if getattr(self, trial) is None:
                raise Refused(GO_TOGETHER.format(a=trial, b=result))
        return self

    def ways(self) -> Iterator[tuple[str, Outcome]]:
        """Each result that it has, by its key."""
        results = (*RESULTS["check"], *FINER_RESULTS, *RESULTS["fight"])
        return ((result, way) for result in results if (way := getattr(self, result)))

    def missing_results(self) -> Iterator[Text]:
        for trial, results in RESULTS.items():
            if getattr(self, trial) is not None:
                yield from (GO_TOGETHER.format(a=trial, b=one) for one in results if getattr(self, one) is None)

    def way(self, result: str) -> Outcome:
        ways = dict(self.ways())
        return ways.get(result) or ways.get(FINER_RESULTS.get(result, "")) or Outcome()

    @property
    def is_once(self) -> bool:
        """Unless the file says, only a plain way to another scene can be taken again."""
        return not self.to if self.once is None else self.once
