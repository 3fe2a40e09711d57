"""The GM sets things outright: anyone's numbers and conditions, and the table's options."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.base import OnFighter, TargetNumber
from zorome.games.fantasy.commands.turns import take_place
from zorome.games.fantasy.model import describe, names
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import Experience, Gold, Rating, Score, Specialties, Spells
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import announce, confide
from zorome.kit.deaths import die
from zorome.kit.rulings import GM_CHANGES, change

Trait = Literal["poisonous", "undead", "civilian", "fights_on"]
_NOTHING = Text("nothing", "変更なし")


class SetCondition(OnFighter):
    """What anyone can see of a fighter. Keys left out stay as they are."""

    type: Literal["set_condition"] = "set_condition"
    wound: names.Wound | None = None
    poisoned: bool | None = None
    row: names.Row | None = None

    def do(self, play: Play[State], fighter: Fighter) -> None:
        state, changes = play.state, []
        if self.wound is not None:
            wounds.set_wound(state, fighter, names.WOUND_IDS.index(self.wound))
            changes.append(names.WOUND_PHRASES[fighter.wound])
            if self.wound == "dead":
                die(state, fighter)  # the GM's own word needs no confirming
            elif state.fight and not fighter.hidden and fighter.id not in state.fight.joined:
                state.join_fight(fighter)
        if self.poisoned is not None:
            fighter.poisoned = self.poisoned
            changes.append(Text("poisoned", "毒") if self.poisoned else Text("free of poison", "毒なし"))
        if self.row is not None:
            fighter.row = names.ROW_IDS.index(self.row)
            changes.append(Text("in {row}", "{row}").format(row=names.ROW_PHRASES[fighter.row]))
            if state.fight and not fighter.hidden and fighter.id not in state.fight.declared:
                state.fight.declared.append(fighter.id)
        headline = Text("The GM rules that {who} is {what}.", "GMが{who}を「{what}」にしました。")
        announce(play, fighter, headline, what=COMMA.join(changes) or Text("unchanged", "変更なし"))


class SetNumbers(OnFighter):
    """What a foe keeps secret. Keys left out stay as they are."""

    type: Literal["set_numbers"] = "set_numbers"
    abilities: dict[names.Ability, Score] = Field(default_factory=dict)
    level: Score | None = None
    experience: Experience | None = None
    gold: Gold | None = None
    natural_armour: Rating | None = None
    award: Experience | None = None
    hours_dying: Rating | None = None
    magic: names.Magic | None = None
    initiative: Annotated[int, Field(ge=0, le=999)] | None = None  # F26. With 0 it is rolled again from the next turn.
    specialties: Specialties | None = None
    enhanced: Specialties | None = None
    spells: Spells | None = None
    traits: Annotated[list[Trait], Field(max_length=4)] | None = None

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        for key in self.spells or ():
            look_up(state.pack.spells, key)
        return ()

    def _changes(self, fighter: Fighter) -> Iterator[tuple[str, Any]]:
        for key in ("level", "experience", "natural_armour", "award", "hours_dying"):
            if (value := getattr(self, key)) is not None:
                yield key, value
        for key in ("specialties", "enhanced", "spells"):
            if (value := getattr(self, key)) is not None and set(value) != set(getattr(fighter, key)):
                yield key, list(dict.fromkeys(value))
        yield "abilities", fighter.abilities | self.abilities
        if self.gold is not None:
            yield "copper", names.in_copper(self.gold)
        if self.magic is not None:
            yield "magic", names.MAGIC_IDS.index(self.magic)
        if self.initiative is not None:
            yield "typed_initiative", self.initiative or None
        if self.traits is not None:
            yield from ((key, key in self.traits) for key in ("poisonous", "undead", "civilian", "fights_on"))

    def do(self, play: Play[State], fighter: Fighter) -> None:
        state, before = play.state, _figures(play.state, fighter)
        typed = fighter.typed_initiative
        for key, value in self._changes(fighter):
            setattr(fighter, key, value)
        if self.initiative and self.initiative != typed and state.running and fighter.id in state.running.order:
            state.running.initiative[fighter.id] = self.initiative
            take_place(state, fighter)
        after = _figures(state, fighter)
        changes = [one for what in after for one in change(what, before[what], after[what])]
        confide(play, fighter, GM_CHANGES, what=COMMA.join(changes) or _NOTHING)


def _figures(state: State, fighter: Fighter) -> dict[Text, Text | int]:
    def some(texts: list[Text]) -> Text:
        return Text("/", "・").join(texts) or names.NOTHING

    return {
        **{names.SHORT_ABILITIES[key]: score for key, score in fighter.abilities.items()},
        names.LEVEL: fighter.level,
        names.EXPERIENCE: fighter.experience,
        names.ARMOUR: fighter.armour(state.pack),
        Text("Purse", "所持金"): names.money(fighter.copper),
        Text("Award", "倒したときの経験点"): fighter.award,
        Text("Hours dying", "致命傷からの時間"): fighter.hours_dying,
        Text("Magic", "魔力"): names.MAGIC_NAMES[fighter.magic],
        Text("Initiative", "イニシアティブ"): fighter.typed_initiative or Text("rolled", "ダイス"),
        Text("Specialties", "特技"): some([describe.specialty(fighter, key) for key in fighter.specialties]),
        Text("Spells", "呪文"): some([state.pack.spells[key].name for key in fighter.spells]),
        Text("Traits", "特徴"): some(describe.traits(fighter)),
    }


class SetItem(OnFighter):
    """How many of a thing are in someone's backpack."""

    type: Literal["set_item"] = "set_item"
    item: Id
    count: Annotated[int, Field(ge=0, le=999)] = 1

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        look_up(state.pack.goods, self.item)
        return ()

    def do(self, play: Play[State], fighter: Fighter) -> None:
        before, name = fighter.items.get(self.item, 0), play.state.pack.goods[self.item].name
        fighter.carry(self.item, self.count - before)
        confide(play, fighter, GM_CHANGES, what=COMMA.join(change(name, before, self.count)) or _NOTHING)


# Each option's rule, and what it means when on and when off.
OPTIONS: dict[str, tuple[str, Text, Text]] = {
    "foes_drop_at_fatal": (
        "F44",
        Text("Foes drop at a fatal wound, except bosses.", "敵は致命傷で倒れる（ボスを除く）。"),
        Text("Everyone fights on until dead.", "全員が、死亡するまで戦い続ける。"),
    ),
    "fatal_wounds_stack": (
        "F45",
        Text("A serious wound or worse on top of a fatal one kills.", "致命傷のうえに重傷以上を受けると死亡する。"),
        Text("Only a single killing blow brings death in a fight.", "戦闘で死亡するのは、即死のときだけ。"),
    ),
    "magic_specialty_bonus": (
        "F46",
        Text("A magic specialty adds its bonus to casting.", "魔法の特技のボーナスを、魔法の判定に足す。"),
        Text("Casting gets no specialty bonus.", "魔法の判定に、特技のボーナスは付かない。"),
    ),
    "banish_is_attack_magic": (
        "F47",
        Text("Banish Undead works as an attack spell.", "亡者放追を攻撃魔法として扱う。"),
        Text(
            "Banish Undead has the usual target number, and all armour counts.",
            "亡者放追は通常の目標値で判定し、鎧もすべて有効。",
        ),
    ),
    "initiative_each_turn": (
        "F48",
        Text("Initiative is rolled every turn.", "イニシアティブを毎ターン振る。"),
        Text("Initiative is rolled once a fight.", "イニシアティブは、戦闘の最初に1回だけ振る。"),
    ),
}


class SetOptions(Command[State]):
    """F44 to F48, and F33's TN. Keys left out stay as they are."""

    type: Literal["set_options"] = "set_options"
    sender: ClassVar[Sender] = "host"
    foes_drop_at_fatal: bool | None = None
    fatal_wounds_stack: bool | None = None
    magic_specialty_bonus: bool | None = None
    banish_is_attack_magic: bool | None = None
    initiative_each_turn: bool | None = None
    spell_tn: TargetNumber | None = None

    def run(self, play: Play[State]) -> None:
        for key, value in self.model_dump(exclude={"type"}, exclude_none=True).items():
            setattr(play.state.options, key, value)
            if key in OPTIONS:
                rule, on, off = OPTIONS[key]
                play.note(BLANK.join([Text("Table option: ", "選択ルール："), on if value else off]), rule)
            else:
                headline = Text("Healing spells now have target number {n}.", "回復魔法の目標値は{n}になりました。")
                play.note(headline, "F33", n=value)
