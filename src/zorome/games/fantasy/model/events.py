"""Rolls as they are kept in the log, and as each reader may hear them."""

from dataclasses import dataclass
from typing import Literal

from zorome.core.events import Event
from zorome.core.lines import Badge, Die, Line, Note, Sum, Term
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names, roll_lines
from zorome.games.fantasy.model.roll_lines import Effect, Reader, Result, Roll, Someone
from zorome.games.fantasy.model.roll_terms import Addend
from zorome.games.fantasy.model.state import State


class Checked(Event[State]):
    type: Literal["checked"] = "checked"
    throw: Roll
    ability: names.Ability
    tn: int  # before penalties
    result: Result
    reason: Text = BLANK
    rules: tuple[str, ...] = ()

    def tell(self, state: State, viewer: Viewer) -> Line:
        reader, result, who = Reader(state, viewer), self.result, self.throw.who
        parts = reader.throw(self.throw, result)
        notes = list(roll_lines.doubles(self.throw, result))
        if reader.sees(who):
            parts += reader.against(self.throw, Addend(self.tn, names.TN))
            if result.success:
                degree = Text("Degree of success: {n}", "成功度 {n}").format(n=result.degree)
                notes.append(Note(degree, reader.private(who)))
        headline = Text("{who} checks {ability}", "{who}の{ability}判定")
        if self.reason:
            headline = Text("{who} checks {ability}: {reason}", "{who}の{ability}判定：{reason}")
        return Line(
            headline,
            {"who": who.name, "ability": names.ABILITIES[self.ability], "reason": self.reason},
            [Sum(parts, roll_lines.verdict(result), private=reader.private(who)), *notes],
            (*self.rules, "F15", *roll_lines.rules_of(reader, self.throw)),
        )


class Attacked(Event[State]):
    type: Literal["attacked"] = "attacked"
    throw: Roll
    weapon: Text
    missile: bool
    effects: list[Effect]

    def tell(self, state: State, viewer: Viewer) -> Line:
        reader, who = Reader(state, viewer), self.throw.who
        headline = Text("{who} attacks {whom}", "{who}が{whom}を攻撃")
        if self.missile:
            headline = Text("{who} shoots at {whom}", "{who}が{whom}を射撃")
        # A weapon's name tells its power.
        weapon = self.weapon if reader.sees(who) else BLANK
        return Line(
            headline,
            {"who": who.name, "whom": COMMA.join(effect.target.name for effect in self.effects)},
            reader.deed(self.throw, self.effects, weapon),
            ("F29", "F30", *roll_lines.rules_of(reader, self.throw, self.effects)),
            flashes=roll_lines.flashes(self.throw, self.effects),
        )


_DRAINS = {
    rules.DRAINED: Text(
        "The dice reach the drain number, {n}: {who} is drained. Once more, and no spells until a night’s sleep.",
        "出目が消耗値{n}以上なので、{who}は魔力を消耗しました。もう一度消耗すると、一晩眠るまで魔法を使えません。",
    ),
    rules.DEPLETED: Text(
        "The dice reach the drain number, {n}: {who} is depleted, and cannot cast until a night’s sleep.",
        "出目が消耗値{n}以上なので、{who}の魔力は枯渇しました。一晩眠るまで魔法を使えません。",
    ),
}


class SpellCast(Event[State]):
    type: Literal["spell_cast"] = "spell_cast"
    throw: Roll
    spell: Text
    effects: list[Effect]
    drain_number: int
    drained_to: int | None  # None when the cast did not drain

    def tell(self, state: State, viewer: Viewer) -> Line:
        reader, who = Reader(state, viewer), self.throw.who
        details = reader.deed(self.throw, self.effects)
        if self.drained_to is not None and reader.sees(who):
            drain = _DRAINS[self.drained_to].format(n=self.drain_number, who=who.name)
            details.append(Sum([drain], Badge(names.MAGIC_NAMES[self.drained_to], "magic"), BLANK, reader.private(who)))
        return Line(
            Text("{who} casts {spell} on {whom}", "{who}が{whom}に{spell}を唱えた"),
            {"who": who.name, "spell": self.spell, "whom": COMMA.join(effect.target.name for effect in self.effects)},
            details,
            ("F33", "F34", "F35", *roll_lines.rules_of(reader, self.throw, self.effects)),
            flashes=roll_lines.flashes(self.throw, self.effects, spell=True),
        )


@dataclass(frozen=True, slots=True)
class Initiative:
    who: Someone
    dice: tuple[int, ...]  # none when the GM typed the number
    dexterity: int
    total: int
    modifier: Addend | None = None


class InitiativeRolled(Event[State]):
    type: Literal["initiative_rolled"] = "initiative_rolled"
    turn: int
    rolls: list[Initiative]  # highest first
    newcomers: bool = False

    def tell(self, state: State, viewer: Viewer) -> Line:
        reader = Reader(state, viewer)
        sums = []
        for roll in self.rolls:
            if reader.sees(roll.who):
                working: list[Die | Term | str] = [Die(face, 6) for face in roll.dice]
                if roll.dice:
                    working += ["+", Term(roll.dexterity, names.SHORT_ABILITIES["DEX"])]
                    if added := roll.modifier:
                        working += ["−" if added.value < 0 else "+", Term(abs(added.value), added.label)]
                    working.append("=")
                total = Term(roll.total, Text("initiative", "イニシアティブ"))
                sums.append(Sum([*working, total], caption=roll.who.name, private=reader.private(roll.who)))
        headline = Text("Turn {n}: {order}", "{n}ターン目：{order}")
        if self.newcomers:
            headline = Text("Initiative for {order}", "{order}のイニシアティブ")
        order = (COMMA if self.newcomers else Text.same(" → ")).join(roll.who.name for roll in self.rolls)
        return Line(headline, {"n": Text.same(self.turn), "order": order}, sums, ("F25", "F26"), folded=True)


class GoldRolled(Event[State]):
    type: Literal["gold_rolled"] = "gold_rolled"
    name: Text
    face: int
    extra: int

    def tell(self, state: State, viewer: Viewer) -> Line:
        extra: list[Term | str] = ["+", Term(self.extra, Text("no weapon", "武器なし"))] if self.extra else []
        total = Term(self.face + self.extra, Text("gold", "金貨"))
        return Line(
            Text("{who} counts the purse", "{who}の最初の所持金"),
            {"who": self.name},
            [Sum([Die(self.face, 6), *extra, "=", total])],
            ("F9",),
        )


class Trapped(Event[State]):
    type: Literal["trapped"] = "trapped"
    who: Text
    trap: Text
    damage: int
    armour: int
    life: int
    blow: int
    now: int  # the wound that they are left with
    boost: Addend | None = None  # F50: the part of the armour that a thing gives

    def tell(self, state: State, viewer: Viewer) -> Line:
        parts: roll_lines.Parts = [Term(self.damage, Text("damage", "ダメージ"))]
        if self.armour:
            dealt = Term(rules.damage(0, self.damage, self.armour), BLANK)
            armour = Addend(self.armour, Text("armour", "防御点"))
            parts += [*Reader(state, viewer).taken_off(armour, self.boost), "=", dealt]
        parts += [Text("vs", "対"), Term(self.life, names.SHORT_ABILITIES["LIF"])]
        wound = names.WOUND_IDS[self.blow]
        details: list[Sum | Note] = [Sum(parts, Badge(names.WOUNDS[wound], "plain" if wound == "none" else wound))]
        if self.now != self.blow and self.blow:
            left = Text("{who} is now {state}.", "{who}は{state}になりました。")
            details.append(Note(left.format(who=self.who, state=names.WOUND_PHRASES[self.now])))
        headline = Text("{who} is caught: {trap}", "{who}に命中：{trap}")
        return Line(
            headline, {"who": self.who, "trap": self.trap}, details, ("F49", "F30", *["F50"] * bool(self.boost))
        )


EVENTS = (Trapped, Checked, Attacked, SpellCast, InitiativeRolled, GoldRolled)
