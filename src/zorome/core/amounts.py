"""An amount that a file gives as a number, or as dice to be rolled when it is needed: "2D6", "1D6*10+5"."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pydantic import PlainValidator

from zorome.core.dice import Purpose
from zorome.core.events import Event
from zorome.core.lines import Die, Line, Sum, Term
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text

MOST_DICE = 20
MOST_SIDES = 100

Amount = int | float | str
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d{1,9})?", re.ASCII)
_DICE = re.compile(r"([+-]?)(\d{0,3})D(\d{0,4})(?:[*X×](\d{1,6}))?([+-]\d{1,7})?", re.ASCII)


class DiceAmount(NamedTuple):
    number: int
    sides: int
    times: int = 1  # negative for dice that are taken away
    plus: int = 0

    @classmethod
    def read(cls, written: str) -> "DiceAmount":
        if not (found := _DICE.fullmatch(written)):
            raise Refused(
                Text(
                    "Give a number, or dice such as 2D6, 1D6+2 or 2D6*10.",
                    "数値か、2D6・1D6+2・2D6*10 のようなダイスで指定してください。",
                )
            )
        sign, number, sides, times, plus = found.groups()
        dice = cls(int(number or 1), int(sides or 6), int(sign + (times or "1")), int(plus or 0))
        if not (1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            limits = Text("Use 1 to {n} dice, of 2 to {sides} sides.", "ダイスは1〜{n}個、2〜{sides}面にしてください。")
            raise Refused(limits.format(n=MOST_DICE, sides=MOST_SIDES))
        return dice

    def total(self, pips: int) -> int:
        return pips * self.times + self.plus

    def __str__(self) -> str:
        times = f"*{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{'-' * (self.times < 0)}{self.number}D{self.sides}{times}{f'{self.plus:+}' if self.plus else ''}"


@dataclass(frozen=True)
class OrDice:
    """Marks an `Amount` with its bounds. Dice that come to less than `ge` count as that, as with "1D6-2" damage."""

    ge: int
    le: int
    whole: bool = True

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return PlainValidator(self._read, json_schema_input_type=Amount).__get_pydantic_core_schema__(source, handler)

    def _read(self, value: Any) -> Amount:
        written = "".join(unicodedata.normalize("NFKC", str(value)).replace("−", "-").upper().split())
        amount: Amount
        if (type(value) in (int, float) and abs(value) < 1e9) or _NUMBER.fullmatch(written):
            most = float(written)
            amount = int(most) if most.is_integer() else most
        else:
            dice = DiceAmount.read(written)
            amount, most = str(dice), max(dice.total(dice.number), dice.total(dice.number * dice.sides))
        if self.whole and isinstance(amount, float):
            raise Refused(Text("A whole number is needed here.", "整数で指定してください。"))
        if not self.ge <= most <= self.le:
            bounds = Text("It must come to between {a} and {b}.", "{a}〜{b}の範囲に収めてください。")
            raise Refused(bounds.format(a=self.ge, b=self.le))
        return amount


class AmountRolled(Event[Any]):
    type: Literal["amount_rolled"] = "amount_rolled"
    what: Text
    dice: str
    faces: tuple[int, ...]
    gm_only: bool = False

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line | None:
        if self.gm_only and not viewer.is_gm:
            return None
        dice = DiceAmount.read(self.dice)
        parts: list[Die | Term | str] = [Die(face, dice.sides) for face in self.faces]
        if dice.times != 1:
            parts += ["×", Term(dice.times, BLANK)]
        if dice.plus:
            parts += ["−" if dice.plus < 0 else "+", Term(abs(dice.plus), BLANK)]
        working = Sum([*parts, "=", Term(dice.total(sum(self.faces)), BLANK)], private=self.gm_only)
        names = {"what": self.what, "dice": Text.same(self.dice)}
        return Line(Text("{what}: {dice}", "{what}：{dice}"), names, [working], private=self.gm_only)


def rolled(play: Play[Any], amount: Amount, purpose: str, what: Text, by: str = "", gm_only: bool = False) -> Any:
    """The number that it comes to. `purpose` and `by` are what its dice are known by when a step is made again."""
    if not isinstance(amount, str):
        return amount
    dice = DiceAmount.read(amount)
    faces = play.roll(dice.number, dice.sides, by, Purpose(f"amount/{purpose}", by_hand=False))
    play.tell(AmountRolled(what=what, dice=amount, faces=faces, gm_only=gm_only))
    return dice.total(sum(faces))
