"""Rolls and wounds, and how each reader hears of them.

Of a foe that has not been revealed, a player hears the outcome and the effect, but never the die or a number.
"""

from typing import Literal, Self

from pydantic import Field

from zorome.core.events import Event
from zorome.core.lines import Badge, Die, Flash, Line, Note, Sum, Term
from zorome.core.model import Model
from zorome.core.packs import Origin
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text, signed
from zorome.games.kult import rules
from zorome.games.kult.model.names import (
    BAD_FAILURE,
    DEFENCES,
    FAILURE,
    SAVES,
    TERROR,
    WOUND_NAMES,
    WOUND_PLURALS,
    WOUND_TONES,
    Defence,
    Save,
    minus,
)
from zorome.games.kult.model.state import State
from zorome.kit.pages import keeps_sheet

Parts = list[Die | Term | Text | str]
EFFECT = Text("effect", "達成値")
_UNDER = Text("≤", "≦")
_OVER = Text(">", "＞")


class Subject(Model):
    """Who an event is about, as they were then."""

    id: str
    name: Text
    secret: bool = False  # a foe, whose numbers are the GM's
    unseen: bool = False  # players did not know that it was there

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return not self.secret or state.knows(viewer, self.id)

    def private(self, state: State) -> bool:
        return self.secret and self.id not in state.revealed


class AboutSomeone(Event[State]):
    who: Subject

    def shown(self) -> Self:
        return self.model_copy(update={"who": self.who.model_copy(update={"unseen": False})})


class Amount(Model):
    value: int
    label: Text
    origin: Origin | None = None

    def term(self, viewer: Viewer) -> Term:
        return Term(minus(self.value), self.label, self.origin if viewer.is_gm else None)

    def added(self, viewer: Viewer) -> Parts:
        return [
            "−" if self.value < 0 else "+",
            Term(abs(self.value), self.label, self.origin if viewer.is_gm else None),
        ]


class Roll(Model):
    face: int
    level: Amount
    modifiers: list[Amount] = Field(default_factory=list)
    success: bool
    effect: int
    bonus: Amount | None = None  # for a 1
    grade: Text = BLANK
    bad: bool = False

    def against(self, viewer: Viewer) -> Parts:
        target = self.level.value + sum(modifier.value for modifier in self.modifiers)
        die = Die(self.face, rules.SIDES, self.bonus is not None or self.face == rules.SIDES)
        parts: Parts = [die, _UNDER if self.face <= target else _OVER, self.level.term(viewer)]
        for modifier in self.modifiers:
            parts += modifier.added(viewer)
        return parts

    def working(self, who: Subject, badge: Badge, state: State, viewer: Viewer) -> list[Sum | Note]:
        effect: Parts = [Term(self.effect, EFFECT)] if self.success else []
        if not who.open_to(state, viewer):
            return [Sum(effect, badge)]
        private = who.private(state)
        details: list[Sum | Note] = [
            Sum([*self.against(viewer), *(["→", *effect] if effect else [])], badge, private=private)
        ]
        if self.bonus:
            one = Text("A 1 adds {n} to the effect.", "出目1のボーナスで、達成値に {n}。")
            details.append(Note(one.format(n=signed(self.bonus.value)), private))
        elif self.face == rules.SIDES:
            details.append(Note(Text("A 20 always fails.", "出目20は必ず失敗です。"), private))
        return details

    def rule_ids(self, who: Subject, state: State, viewer: Viewer) -> tuple[str, ...]:
        if not who.open_to(state, viewer) or self.face not in (1, rules.SIDES):
            return ("K1",)
        return ("K1", "K2", "K3") if self.bonus else ("K1", "K2")


Purpose = Literal["check", "terror", "faint", "flight", "first_aid", "calm"]
# For each purpose: the headline, the words for success and for failure where it has its own, and its rules.
_CHECKS: dict[Purpose, tuple[Text, Text, Text, tuple[str, ...]]] = {
    "check": (Text("{who} rolls on {what}", "{who}の〈{what}〉判定"), BLANK, BLANK, ("K4", "K5")),
    "terror": (
        Text("{who} faces the terror", f"{{who}}の{TERROR.ja}"),
        Text("Holds firm", "正気を保った"),
        Text("Overwhelmed", "恐怖に呑まれた"),
        ("K29",),
    ),
    "faint": (
        Text("{who} fights to stay conscious", "{who}は意識を保とうとする"),
        Text("Stays up", "持ちこたえた"),
        Text("Faints", "気絶"),
        ("K28",),
    ),
    "flight": (
        Text("{who} tries to break away", "{who}は振り切って逃げようとする"),
        Text("Gets away", "逃げ切った"),
        Text("Held back", "逃げられない"),
        ("K28",),
    ),
    "first_aid": (
        Text("{who} gives {patient} first aid", "{who}が{patient}に応急手当"),
        Text("It works", "成功"),
        Text("Not yet", "失敗"),
        ("K31",),
    ),
    "calm": (
        Text("{who} tries to calm {patient}", "{who}が{patient}を落ち着かせようとする"),
        Text("Gets through", "声が届いた"),
        Text("Not heard", "届かない"),
        ("K33",),
    ),
}
_IN_TERROR = Text(
    "They freeze, run, scream or remember. Tell the table how it shows.",
    "立ちすくむ、逃げ出す、叫ぶ、思い出す……。どうなったかを語ってください。",
)


class Checked(AboutSomeone):
    type: Literal["checked"] = "checked"
    purpose: Purpose = "check"
    roll: Roll
    reason: Text = BLANK
    patient: Text = BLANK

    def tell(self, state: State, viewer: Viewer) -> Line | None:
        if self.who.unseen and not viewer.is_gm:
            return None
        headline, won, lost, own_rules = _CHECKS[self.purpose]
        roll = self.roll
        bad = roll.bad and self.who.open_to(state, viewer)
        failure = BAD_FAILURE if bad else FAILURE
        badge = Badge(won or roll.grade, "good") if roll.success else Badge(lost or failure, "bad")
        details = roll.working(self.who, badge, state, viewer)
        if self.purpose == "terror" and roll.success:
            details.append(Note(Text("Grade: {grade}", "成功の度合い：{grade}").format(grade=roll.grade)))
        elif lost and bad:
            details.append(Note(failure))
        if self.purpose == "terror" and not roll.success:
            details.append(Note(_IN_TERROR))
        if self.reason:
            details.insert(0, Note(self.reason))
        names = {"who": self.who.name, "what": roll.level.label, "patient": self.patient}
        return Line(headline, names, details, (*own_rules, *roll.rule_ids(self.who, state, viewer)), self.who.unseen)


class Attacked(Event[State]):
    type: Literal["attacked"] = "attacked"
    who: Subject
    targets: Text
    weapon: Text
    roll: Roll

    def tell(self, state: State, viewer: Viewer) -> Line:
        headline = Text("{who} attacks {targets}: {weapon}", "{who}が{weapon}で{targets}を攻撃")
        badge = Badge(Text("Hit", "命中"), "great") if self.roll.success else Badge(Text("Miss", "外れ"))
        return Line(
            headline,
            {"who": self.who.name, "targets": self.targets, "weapon": self.weapon},
            self.roll.working(self.who, badge, state, viewer),
            ("K19", *self.roll.rule_ids(self.who, state, viewer)),
            flashes=[Flash("swing", self.who.id)],
        )


class Defended(Event[State]):
    type: Literal["defended"] = "defended"
    who: Subject
    defence: Defence
    against: int
    stopped: bool
    roll: Roll

    def tell(self, state: State, viewer: Viewer) -> Line:
        badge = Badge(Text("Stopped", "防いだ"), "good") if self.stopped else Badge(Text("Fails", "防げない"), "bad")
        details = self.roll.working(self.who, badge, state, viewer)
        if self.roll.success:
            needed = Text("It needed an effect of {n} or more.", "必要な達成値は{n}以上。")
            details.append(Note(needed.format(n=self.against)))
        return Line(
            Text("{who} defends: {how}", "{who}の{how}"),
            {"who": self.who.name, "how": DEFENCES[self.defence]},
            details,
            ("K23", "K24" if self.defence == "free_parry" else "K25", *self.roll.rule_ids(self.who, state, viewer)),
            flashes=[Flash("miss" if self.defence == "dodge" else "guard", self.who.id)] if self.stopped else (),
        )


class Carry(Model):
    grade: int
    count: int


class Harmed(AboutSomeone):
    """A blow or a hazard that was not avoided: the save, the damage, the wound and its carries."""

    type: Literal["harmed"] = "harmed"
    source: Subject | None = None
    against: Save | None = None
    save: Roll | None = None
    damage: list[Amount] = Field(default_factory=list)  # empty for a wound that the GM dealt directly
    points: int = 0
    wound: int = rules.NONE
    carries: list[Carry] = Field(default_factory=list)

    def tell(self, state: State, viewer: Viewer) -> Line | None:
        if self.who.unseen and not viewer.is_gm:
            return None
        details: list[Sum | Note] = []
        rule_ids: list[str] = []
        flashes = [Flash("hit" if self.wound else "guard", self.who.id)]
        if self.save and self.against and self.who.open_to(state, viewer):
            badge = Badge(Text("Saved", "セーブ成功"), "good") if self.save.success else Badge(Text("Through", "貫通"))
            caption = Text("Armour save: {kind}", "アーマー・セーブ（{kind}）").format(kind=SAVES[self.against])
            details.append(Sum(self.save.against(viewer), badge, caption, self.who.private(state)))
            rule_ids += ["K26", "K27", *["K2"] * (self.save.face == rules.SIDES)]
        if self.save and self.save.success:
            headline = Text("{who} is saved by armour", "{who}は防具に守られた")
            return Line(headline, {"who": self.who.name}, details, ("K26", "K27"), self.who.unseen, flashes=flashes)
        details.append(self._damage(state, viewer))
        for carry in self.carries:
            parts: Parts = [Term(carry.count, WOUND_PLURALS[carry.grade]), "→"]
            badge = Badge(WOUND_NAMES[carry.grade + 1], WOUND_TONES[carry.grade + 1])
            details.append(Sum(parts, badge, Text("They add up", "繰り上げ")))
        rule_ids += ["K19", "K20", "K21", "K22"] if self.source else ["K21", "K22"]
        headline = (
            Text("{who} is wounded", "{who}は傷を負った") if self.wound else Text("{who} is unhurt", "{who}は無傷")
        )
        return Line(headline, {"who": self.who.name}, details, rule_ids, self.who.unseen, flashes=flashes)

    def _damage(self, state: State, viewer: Viewer) -> Sum:
        badge = Badge(WOUND_NAMES[self.wound], WOUND_TONES[self.wound])
        if not self.damage or (self.source and not self.source.open_to(state, viewer)):
            return Sum([], badge)
        parts: Parts = [self.damage[0].term(viewer)]
        for amount in self.damage[1:]:
            parts += [*amount.added(viewer), "=", Term(self.points, Text("damage", "ダメージ"))]
        return Sum(parts, badge, private=self.source is not None and self.source.private(state))


class Start(Model):
    who: Subject
    face: int
    bonus: Amount
    modifiers: list[Amount] = Field(default_factory=list)


class InitiativeRolled(Event[State]):
    type: Literal["initiative_rolled"] = "initiative_rolled"
    round: int
    joining: bool = False
    starts: list[Start]

    def tell(self, state: State, viewer: Viewer) -> Line:
        details: list[Sum | Note] = []
        for start in self.starts:
            parts: Parts = []
            if start.who.open_to(state, viewer):
                amounts = (start.bonus, *start.modifiers)
                total = Term(
                    minus(start.face + sum(one.value for one in amounts)), Text("initiative", "イニシアティブ")
                )
                parts = [
                    Die(start.face, rules.SIDES),
                    *(part for one in amounts for part in one.added(viewer)),
                    "=",
                    total,
                ]
            details.append(Sum(parts, caption=start.who.name, private=bool(parts) and start.who.private(state)))
        order = Text(" → ", "→").join(start.who.name for start in self.starts)
        headline = Text("Round {n}: {order}", "第{n}ラウンド：{order}")
        if self.joining:
            headline = Text("Joining the fight: {order}", "戦闘に参加：{order}")
        return Line(headline, {"n": Text.same(self.round), "order": order}, details, ("K15", "K16", "K17"), folded=True)


class Confided(Event[State]):
    """K34, K35: for one character's player and the GM. Telling everyone one's past does not open these."""

    type: Literal["confided"] = "confided"
    who: str
    headline: Text
    names: dict[str, Text]
    notes: list[Text] = Field(default_factory=list)
    rules: tuple[str, ...]
    is_news: bool = False
    gm_only: bool = False

    def tell(self, state: State, viewer: Viewer) -> Line | None:
        if not keeps_sheet(state, viewer, self.who) or (self.gm_only and not viewer.is_gm):
            return None
        news_for = [state.owners[self.who]] if self.is_news and self.who in state.owners else []
        return Line(self.headline, self.names, [*map(Note, self.notes)], self.rules, True, news_for=news_for)


EVENTS = (Checked, Attacked, Defended, Harmed, InitiativeRolled, Confided)
