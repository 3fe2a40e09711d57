"""The dice commands KC and KA."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from zorome.core.dice import Dice, Purpose
from zorome.core.dice_commands import DiceCommands, Word
from zorome.core.lines import Badge, Die, Sum, Term
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model import endings, names
from zorome.games.kult.model.tables import Tables, default_tables
from zorome.games.kult.rules import SIDES

if TYPE_CHECKING:
    from zorome.games.kult.model.pack import KultPack

_EFFECT = Text("Effect", "達成値")
_DAMAGE = Text("Damage", "ダメージ")
_TARGET = Text("Target", "目標値")
_DEFENCE = Text("Defence", "防御")
_SAVE = Text("Armour save", "防具セーブ")
_AMOUNT = Text("{label} {value}", "{label}{value}")
_HIT = Badge(Text("Hit", "命中"), "good")
# From the roller's worst to best.
_OUTCOMES = {
    "failure": Badge(Text("Failure", "失敗"), "bad"),
    "success": Badge(Text("Success", "成功"), "good"),
    "miss": Badge(Text("Miss", "はずれ"), "bad"),
    "defended": Badge(Text("Defended", "防がれた")),
    "saved": Badge(Text("Stopped by armour", "防具が止めた")),
} | dict(zip(rules.WOUNDS, map(Badge, names.WOUND_NAMES, names.WOUND_TONES), strict=True))
_ENDINGS = {rules.MISSED: "miss", rules.STOPPED: "defended", rules.SAVED: "saved", **dict(enumerate(rules.WOUNDS))}


def _verdict_of(check: rules.Check) -> str:
    return "success" if check.success else "failure"


class KultCommand(NamedTuple):
    tables: Tables
    skill: int
    weapon: int | None = None  # None for a plain check
    save: int = 0
    defence: int | None = None

    @property
    def echo(self) -> str:
        if self.weapon is None:
            return f"KC{self.skill}"
        save = f",{self.save}" if self.save else ""
        return f"KA{self.skill}[{self.weapon}{save}]" + ("" if self.defence is None else f"@{self.defence}")

    def check(self, face: int, target: int) -> rules.Check:
        return rules.check(face, target, self.tables.one_bonus)

    def roll(self, dice: Dice, by: str, purpose: Purpose) -> KultResult:
        def face(reason: Purpose) -> int:
            return dice.roll(1, SIDES, by, reason)[0]

        first = face(purpose)
        check = self.check(first, self.skill)
        if self.weapon is None:
            return KultResult(self, _verdict_of(check), first, check)
        defence = save = None
        stopped = held = False
        if check.success and self.defence is not None:
            defence = face(Purpose("defence", _DEFENCE))
            stopped = rules.defended(self.check(defence, self.defence), check.effect)
        if check.success and not stopped and rules.rolls_save(self.save):
            save = face(Purpose("armour_save", _SAVE))
            held = rules.saved(save, self.save)
        ending, damage = rules.strike(check, self.weapon, self.tables.damage_bands, stopped, held)
        return KultResult(self, _ENDINGS[ending], first, check, defence, save, damage if ending >= rules.NONE else None)

    def weights(self) -> dict[str, int]:
        ways = dict.fromkeys(_OUTCOMES, 0)
        if self.weapon is None:
            return ways | Counter(_verdict_of(self.check(face, self.skill)) for face in endings.FACES)
        counted = endings.of_attack(self.tables, self.skill, self.weapon, self.save, self.defence)
        return ways | {_ENDINGS[ending]: count for ending, count in counted.items()}

    def name(self, outcome: str) -> Text:
        return _OUTCOMES[outcome].text


class KultResult(NamedTuple):
    command: KultCommand
    outcome: str
    face: int
    check: rules.Check
    defence_face: int | None = None
    save_face: int | None = None
    damage: int | None = None

    @property
    def details(self) -> dict[str, int]:
        found = {"effect": self.check.effect if self.check.success else None, "damage": self.damage}
        return {key: value for key, value in found.items() if value is not None}

    @property
    def flags(self) -> tuple[bool, bool, bool]:
        return self.check.success, self.check.critical, self.check.fumble

    @property
    def rule_ids(self) -> tuple[str, ...]:
        came_into_it = {
            ("K1", "K4" if self.command.weapon is None else "K19"): True,
            ("K2", "K3"): bool({self.face, self.defence_face} & {1, rules.SIDES}),
            ("K23",): self.defence_face is not None,
            ("K26", "K27"): self.save_face is not None,
            ("K20", "K21"): self.damage is not None,
        }
        return tuple(number for numbers, did in came_into_it.items() if did for number in numbers)

    @property
    def _hits(self) -> bool:
        return self.command.weapon is not None and self.check.success

    def _verdict(self) -> Badge:
        return _HIT if self._hits else _OUTCOMES[self.outcome]

    def steps(self) -> list[Text]:
        steps = [Text.same(self.face), self._verdict().text]
        if self.check.success:
            steps.append(_AMOUNT.format(label=_EFFECT, value=self.check.effect))
        for label, face in ((_DEFENCE, self.defence_face), (_SAVE, self.save_face)):
            if face is not None:
                steps.append(Text("{label} [{face}]", "{label}[{face}]").format(label=label, face=face))
        if self.damage is not None:
            steps.append(_AMOUNT.format(label=_DAMAGE, value=self.damage))
        return [*steps, self.command.name(self.outcome)] if self._hits else steps

    def _row(self, face: int, target: int, label: Text, badge: Badge | None) -> Sum:
        check = self.command.check(face, target)
        effect: list[str | Term] = ["→", Term(check.effect, _EFFECT)] if check.success else []
        return Sum([Die(face, SIDES, check.critical), Text("vs", "対"), Term(target, label), *effect], badge)

    def sums(self) -> list[Sum]:
        command = self.command
        sums = [self._row(self.face, command.skill, _TARGET, self._verdict())]
        if self.defence_face is not None and command.defence is not None:
            sums.append(self._row(self.defence_face, command.defence, _DEFENCE, None))
        if self.save_face is not None:
            sums.append(Sum([Die(self.save_face, SIDES), Text("vs", "対"), Term(command.save, _SAVE)]))
        if self.damage is not None and command.weapon is not None:
            tables = command.tables
            modifier = rules.damage_modifier(self.check.effect, tables.modifier_starts, tables.modifiers)
            blow = [Term(command.weapon, Text("Weapon", "武器")), "−" if modifier < 0 else "+"]
            sums.append(
                Sum([*blow, Term(abs(modifier), Text("For effect", "達成値修正")), "→", Term(self.damage, _DAMAGE)])
            )
        if self._hits:
            sums[-1].badge = _OUTCOMES[self.outcome]
        return sums


def _tables(pack: KultPack | None) -> Tables:
    return default_tables() if pack is None else pack.tables


def _check(
    skill: int, target: int | None, bracket: Sequence[int], at: int | None, pack: KultPack | None
) -> KultCommand | None:
    return KultCommand(_tables(pack), skill) if target is None and not bracket and at is None else None


def _attack(
    skill: int, target: int | None, bracket: Sequence[int], at: int | None, pack: KultPack | None
) -> KultCommand | None:
    if target is not None or len(bracket) not in (1, 2) or min(bracket) < 0:
        return None
    return KultCommand(_tables(pack), skill, bracket[0], bracket[1] if len(bracket) == 2 else 0, at)


_WORDS = {
    "KC": Word(_check, "KC12", Text("a check: the ability or skill", "判定：能力値または技能値")),
    "KA": Word(
        _attack,
        "KA13[11,10]@12",
        Text(
            "an attack: skill, [weapon damage, armour save], @ the defender’s skill; the last two are optional",
            "攻撃：技能値、[武器のダメージ,防具のセーブ]、@ 防御側の技能値。後ろの2つは省略可",
        ),
    ),
}
DICE_COMMANDS = DiceCommands(_WORDS, system_id="Kult2", system_name="KULT 第2版", sort_key="かるとたいにはん")
