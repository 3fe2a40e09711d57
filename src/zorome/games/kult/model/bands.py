"""The numbers and banded tables that a GM who owns the book may replace, and what makes one nonsense."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field, model_validator

from zorome.core.files import FileModel, Number, OneOf
from zorome.core.model import NameText
from zorome.core.packs import Entry, Label
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.games.kult.model.names import GRADES, Grade

OR_MORE = 999
Bound = Annotated[Number, Field(ge=0, le=OR_MORE)]
Count = Annotated[Number, Field(ge=-99, le=99)]

# The least and the most that each single number may be.
NUMBER_LIMITS = {
    "one_bonus": (0, 99),
    "bad_failure": (1, 99),
    "ability_points": (8, 792),
    "ability_least": (1, 99),
    "dear_above": (1, 99),
    "dear_cost": (1, 99),
    "ceiling_allowance": (0, 99),
    "skill_points": (0, 999),
    "basic_level": (0, 99),
    "initiative_low": (0, 99),
    "initiative_high": (0, 99),
    "draw_actions": (1, 6),
    "free_parry_penalty": (0, 99),
    "scratch_days": (1, 999),
    "light_days": (1, 999),
    "serious_days": (1, 999),
    "care_days": (1, 999),
    "shaken_penalty": (0, 99),
    "evening_least": (0, 99),
    "evening_most": (0, 99),
    "skill_experience": (1, 999),
    "ability_experience": (1, 999),
    "trait_experience": (1, 999),
}


def nonsense(entry: Entry, fault: Text, **values: object) -> Refused:
    return Refused(Text("{table}: {fault}", "{table}：{fault}").format(table=entry.name, fault=fault.format(**values)))


class Single(Entry):
    value: Annotated[Number, Field(ge=0, le=999), Label("Value", "値")]


class Row(FileModel):
    least: Annotated[Bound, Label("From", "下限")]
    most: Annotated[Bound, Label("To (999: or more)", "上限（999＝上限なし）")]


class NamedRow(Row):
    name: Annotated[NameText, Label("Words", "表示")]


class ValueRow(Row):
    value: Annotated[Count, Label("Value", "値")]


class WoundRow(Row):
    wound: Annotated[Grade, OneOf(GRADES), Label("Wound", "傷")]


class CarryRow(Row):
    scratches: Annotated[Count, Label("Scratches to a light", "かすり傷→軽傷")]
    light: Annotated[Count, Label("Light to a serious", "軽傷→重傷")]
    serious: Annotated[Count, Label("Serious to a fatal", "重傷→致命傷")]


R = TypeVar("R", bound=Row)


class Table(Entry, Generic[R]):
    rows: Annotated[list[R], Field(min_length=1, max_length=30), Label("Rows", "行")]

    @model_validator(mode="after")
    def _covers_each_number_once(self) -> Self:
        for row in self.rows:
            if row.most < row.least:
                backwards = Text(
                    "the row from {a} to {b} runs backwards.", "{a}～{b}の行は、上限が下限より小さいです。"
                )
                raise nonsense(self, backwards, a=row.least, b=row.most)
        for below, above in pairwise(self.rows):
            if above.most < below.least:
                raise nonsense(self, Text("list the rows from low to high.", "行は小さい順に並べてください。"))
            if above.least <= below.most:
                overlap = Text("there is an overlap: two rows hold {n}.", "{n}が2つの行に重複しています。")
                raise nonsense(self, overlap, n=max(above.least, below.least))
            if above.least > below.most + 1:
                raise self.gap(below.most + 1)
        if self.rows[-1].most < OR_MORE:
            short = Text(
                "there is a gap from {n} upwards. End the last row at 999, which means “or more”.",
                "{n}以上が抜けています。最後の行の上限は、上限なしを表す999にしてください。",
            )
            raise nonsense(self, short, n=self.rows[-1].most + 1)
        return self

    def gap(self, number: int) -> Refused:
        return nonsense(self, Text("there is a gap: no row holds {n}.", "{n}を含む行が抜けています。"), n=number)

    def must_hold(self, lowest: int) -> None:
        if self.rows[0].least > lowest:
            raise self.gap(lowest)


class Grades(Table[NamedRow]):
    pass


class Scale(Table[ValueRow]):
    pass


class WoundTable(Table[WoundRow]):
    @model_validator(mode="after")
    def _has_each_grade(self) -> Self:
        if [row.wound for row in self.rows] != list(GRADES):
            order = Text(
                "it needs four rows: scratch, light, serious and fatal, in that order.",
                "かすり傷・軽傷・重傷・致命傷の4行を、この順に並べてください。",
            )
            raise nonsense(self, order)
        if self.rows[0].least < 1:
            raise nonsense(self, Text("a damage of 0 cannot wound.", "ダメージ0で傷を負うことはありません。"))
        return self


class CarryTable(Table[CarryRow]):
    @model_validator(mode="after")
    def _carries_are_counts(self) -> Self:
        self.must_hold(1)
        for row in self.rows:
            if (least := min(row.scratches, row.light, row.serious)) < 1:
                none = Text(
                    "the row from {a} has a carry of {n}. It takes at least 1 wound to carry.",
                    "{a}からの行で、繰り上げの数が{n}になっています。1以上にしてください。",
                )
                raise nonsense(self, none, a=row.least, n=least)
        return self


def check_keys(section: Mapping[str, Entry], keys: Sequence[str]) -> None:
    """The rules read these entries by id, so one more would do nothing and one fewer would break them."""
    for key, entry in section.items():
        if key not in keys:
            unused = Text(
                "no rule reads this. Change one of these instead: {keys}.",
                "これを参照するルールはありません。次のいずれかを変更してください：{keys}",
            )
            raise nonsense(entry, unused, keys=", ".join(keys))
    for key in keys:
        if key not in section:
            raise Refused(Text("“{key}” is missing.", "「{key}」がありません。").format(key=key))


def check_range(entry: Entry, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        outside = Text("{n} is outside the range of {a} to {b}.", "{n}は使えません。{a}～{b}にしてください。")
        raise nonsense(entry, outside, n=value, a=least, b=most)


def check_numbers(numbers: Mapping[str, Single]) -> None:
    check_keys(numbers, list(NUMBER_LIMITS))
    for key, limits in NUMBER_LIMITS.items():
        check_range(numbers[key], numbers[key].value, *limits)
    check_range(numbers["initiative_low"], numbers["initiative_low"].value, 0, numbers["initiative_high"].value)
    check_range(numbers["evening_least"], numbers["evening_least"].value, 0, numbers["evening_most"].value)
    check_range(numbers["ability_least"], numbers["ability_least"].value, 1, numbers["ability_points"].value // 8)
