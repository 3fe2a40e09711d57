"""The parts that rolls are recorded in, and how much of each a reader may be told.

Of an unrevealed foe's roll, players get the dice and the outcome. Of a roll against it, they get their own total and
the outcome: the degree or the damage would give its numbers away.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from zorome.core.lines import Badge, Die, Flash, Note, Sum, Term
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text, signed
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.roll_terms import Addend, Mark, RollTerms
from zorome.games.fantasy.model.state import State

Parts = list[Die | Term | Text | str]
_VERSUS = Text("vs", "対")


@dataclass(frozen=True, slots=True)
class Someone:
    id: str
    name: Text
    is_foe: bool

    @classmethod
    def of(cls, fighter: Fighter) -> "Someone":
        return cls(fighter.id, fighter.label, fighter.is_foe)


@dataclass(frozen=True, slots=True)
class Result:
    total: int
    success: bool
    degree: int
    critical: bool
    fumble: bool


@dataclass(frozen=True, slots=True)
class Roll:
    who: Someone
    dice: tuple[int, int]
    attempt: RollTerms

    def against(self, tn: int) -> Result:
        return Result(*rules.check(*self.dice, self.attempt.bonus, self.attempt.tn(tn)))


@dataclass(frozen=True, slots=True)
class Effect:
    """What one throw did to one target."""

    target: Someone
    mark: Mark
    result: Result
    wound_before: int
    wound_after: int
    damage: int = 0
    blow: int | None = None  # the wound that a hit dealt
    cured: bool = False


def spelled_out(whole: Addend, boost: Addend | None) -> list[Addend]:
    """F50: a number as its own part, and the part that a thing adds."""
    return [replace(whole, value=whole.value - boost.value), boost] if boost else [whole]


@dataclass(frozen=True, slots=True)
class Reader:
    state: State
    viewer: Viewer

    def sees(self, *people: Someone) -> bool:
        return all(not one.is_foe or self.state.knows(self.viewer, one.id) for one in people)

    def private(self, *people: Someone) -> bool:
        """Whether this reader sees numbers here that the players do not."""
        return self.sees(*people) and any(one.is_foe and one.id not in self.state.revealed for one in people)

    def term(self, addend: Addend, value: int | None = None) -> Term:
        shown = addend.value if value is None else value
        return Term(shown, addend.label, addend.origin if self.viewer.is_gm else None)

    def signed(self, addend: Addend) -> Parts:
        return ["−" if addend.value < 0 else "+", self.term(addend, abs(addend.value))]

    def taken_off(self, whole: Addend, boost: Addend | None) -> Parts:
        terms = (term for term in spelled_out(whole, boost) if term.value)
        return [part for term in terms for part in self.signed(replace(term, value=-term.value))]

    def throw(self, throw: Roll, result: Result) -> Parts:
        parts: Parts = [Die(face, 6, result.critical) for face in throw.dice]
        if self.sees(throw.who):
            for addend in throw.attempt.terms:
                parts += self.signed(addend)
            parts += ["=", Term(result.total, Text("total", "達成値"))]
        return parts

    def against(self, throw: Roll, defence: Addend, boost: Addend | None = None) -> Parts:
        first, *added = spelled_out(defence, boost)
        parts: Parts = [_VERSUS, self.term(first)]
        for addend in (*added, *throw.attempt.penalties):
            parts += self.signed(addend)
        return parts

    def harm(self, effect: Effect) -> Parts:
        mark, result = effect.mark, effect.result
        if mark.power is None or effect.blow is None:
            return []
        parts: Parts = [Term(result.degree, Text("degree", "成功度"))]
        if result.critical:
            parts[:1] = [Term(result.degree // 2, Text("degree", "成功度")), "×", Term(2, names.CRITICAL)]
        for addend in spelled_out(mark.power, mark.boosts.get("power")):
            parts += self.signed(addend)
        parts += self.taken_off(mark.armour, mark.boosts.get("armour"))
        life = Term(mark.life, names.SHORT_ABILITIES["LIF"])
        return [*parts, "=", Term(effect.damage, Text("damage", "ダメージ")), _VERSUS, life]

    def deed(self, throw: Roll, effects: Sequence[Effect], weapon: Text = BLANK) -> list[Sum | Note]:
        """An attack or a spell: the throw, then what it did to each target."""
        who, alone = throw.who, len(effects) == 1
        best = max((effect.result for effect in effects), key=lambda result: result.success)
        opening = self.throw(throw, best)
        rows: list[Sum | Note] = []
        for effect in effects:
            # A healing spell's TN says nothing of its target.
            concerned = (who, effect.target) if effect.mark.power else (who,)
            seen, private = self.sees(*concerned), self.private(*concerned)
            versus = self.against(throw, effect.mark.defence, effect.mark.boosts.get("defence")) if seen else []
            harm = self.harm(effect) if seen else []
            if not alone:
                rows.append(Sum(versus, outcome(effect), effect.target.name, private))
            elif private == self.private(who):
                opening += versus
            else:
                harm = [*versus, "→", *harm] if harm else versus
            if harm:
                rows.append(Sum(harm, private=private))
            rows += aftermath(effect)
        first = Sum(opening, outcome(effects[0]) if alone else None, weapon, self.private(who))
        unexplained = self.sees(who) and not all(self.sees(e.target) or not e.mark.power for e in effects)
        return [first, *rows, *doubles(throw, best), *(penalties(throw) if unexplained else ())]


def verdict(result: Result) -> Badge:
    if result.critical:
        return Badge(names.CRITICAL, "great")
    return Badge(names.SUCCESS, "good") if result.success else Badge(names.FAILURE, "bad")


def outcome(effect: Effect) -> Badge:
    if effect.blow is not None:
        return Badge(names.BLOW_NAMES[effect.blow], names.WOUND_TONES[effect.blow])
    if effect.mark.power:
        return Badge(names.MISS)
    if effect.cured:
        return Badge(Text("Cured", "解毒"), "good")
    return Badge(Text("Healed", "回復"), "good") if effect.wound_after < effect.wound_before else verdict(effect.result)


def flashes(throw: Roll, effects: Sequence[Effect], spell: bool = False) -> list[Flash]:
    """No more than `outcome` tells everyone."""
    shown = [Flash("swing", throw.who.id)]
    for effect in effects:
        who = effect.target.id
        if not effect.result.success:
            shown.append(Flash("miss", who))
        elif spell:
            shown.append(Flash("spell" if effect.mark.power else "heal", who))
        if effect.blow is not None:
            shown.append(Flash("guard" if effect.blow == rules.NONE else "hit", who))
    return shown


def _worse_than_the_blow(effect: Effect) -> bool:
    return effect.blow is not None and effect.wound_after > max(effect.blow, effect.wound_before)


def aftermath(effect: Effect) -> Iterator[Note]:
    if _worse_than_the_blow(effect):
        words = Text("On top of the earlier wound, that leaves {who} {state}.", "前の傷と重なり、{who}は{state}です。")
    elif effect.wound_after < effect.wound_before:
        words = Text("{who} is now {state}.", "{who}は{state}まで回復しました。")
    elif effect.blow == rules.NONE:
        words = Text("It hits, but not hard enough to wound.", "命中しましたが、傷にはなりませんでした。")
    else:
        return
    yield Note(words.format(who=effect.target.name, state=names.WOUND_PHRASES[effect.wound_after]))


def doubles(throw: Roll, result: Result) -> Iterator[Note]:
    if result.fumble:
        yield Note(Text("Double 1 always fails.", "1ゾロは自動的に失敗です。"))
    elif throw.dice == (6, 6):
        yield Note(Text("Double 6 always succeeds, and is a critical!", "6ゾロは自動的に成功、クリティカル！"))
    elif result.critical:
        yield Note(Text("A success on doubles: a critical!", "ゾロ目で成功、クリティカル！"))


def penalties(throw: Roll) -> Iterator[Note]:
    """For a roller who is not told the TN that they went on."""
    if throw.attempt.penalties:
        each = Text("{value} ({why})", "{value}（{why}）")
        listed = COMMA.join(each.format(value=signed(p.value), why=p.label) for p in throw.attempt.penalties)
        yield Note(Text("Target number {listed}", "目標値 {listed}").format(listed=listed))


def rules_of(reader: Reader, throw: Roll, effects: Sequence[Effect] = ()) -> Iterator[str]:
    """The further rules that came into it, from what the reader is told alone."""
    if reader.sees(throw.who):
        boosts = (one for effect in effects if reader.sees(effect.target) for one in effect.mark.boosts.values())
        addends = (*throw.attempt.penalties, *throw.attempt.terms, *boosts)
        yield from dict.fromkeys(addend.rule for addend in addends if addend.rule)
    if throw.dice[0] == throw.dice[1]:
        yield from ("F16", "F17")
    if any(_worse_than_the_blow(effect) for effect in effects):
        yield from ("F37", "F45")
