"""The GM sets any number or condition, and the table's options."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command, Sender
from zorome.core.model import Id, NameText, Remark
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, COMMA, Text
from zorome.games.kult.commands.traits import change_trait
from zorome.games.kult.model import pack as packs
from zorome.games.kult.model.encounters import WoundCounts
from zorome.games.kult.model.fighters import MOST_EXPERIENCE, Fighter
from zorome.games.kult.model.names import ABILITIES, CONDITIONS, EXPERIENCE, GRADES, TACTICS, Tactic
from zorome.games.kult.model.sheets import past_of
from zorome.games.kult.model.state import State
from zorome.kit.commands import OnActor
from zorome.kit.roster import rename
from zorome.kit.rulings import GM_CHANGES, change

Option = Literal["shock", "waive_lists", "serious_wound_costs_action", "foes_defend_themselves"]
# Each option's name, what it does, and its rule.
OPTIONS: dict[Option, tuple[Text, Text, str]] = {
    "shock": (
        Text("Shock", "ショック"),
        Text(
            "A failed terror check leaves a character shaken, and a bad failure can leave a mark.",
            "恐怖判定に失敗すると動揺し、ひどい失敗は心に傷あとを残すことがあります。",
        ),
        "K33",
    ),
    "waive_lists": (
        Text("Waive the lists", "リストの制限を外す"),
        Text(
            "Any archetype may take any dark secret and any trait.",
            "職業に関係なく、どの暗い過去・美点・欠点でも選べます。",
        ),
        "K7",
    ),
    "serious_wound_costs_action": (
        Text("Serious wounds cost actions", "重傷で行動回数が減る"),
        Text(
            "Each serious wound removes an action, from the next round on.",
            "重傷1つにつき、次のラウンドから行動が1回減ります。",
        ),
        "K32",
    ),
    "foes_defend_themselves": (
        Text("Foes defend by themselves", "敵は自動で防御する"),
        Text("The GM is not asked when a foe is hit.", "敵に攻撃が命中しても、GMに防御を尋ねません。"),
        "K25",
    ),
}
_ON, _OFF = Text("on", "オン"), Text("off", "オフ")
_HUMAN = Text("Human", "人間")


class SetOption(Command[State]):
    type: Literal["set_option"] = "set_option"
    sender: ClassVar[Sender] = "host"
    option: Option
    on: bool

    def run(self, play: Play[State]) -> None:
        setattr(play.state, self.option, self.on)
        if self.option == "shock" and not self.on:
            play.state.shocks = {}
            for fighter in (*play.state.actors.values(), *play.state.removed.values()):
                fighter.calm_down()
        name, _, rule = OPTIONS[self.option]
        gm_only = self.option == "foes_defend_themselves"
        play.note(
            Text("{option}: {now}", "{option}：{now}"), rule, gm_only=gm_only, option=name, now=_ON if self.on else _OFF
        )


class Adjust(OnActor[State]):
    """Set whatever is given, just as given: wounds do not carry, and no limit of creation applies."""

    type: Literal["adjust"] = "adjust"
    name: NameText | None = None
    abilities: packs.Abilities = {}
    skills: packs.Skills = {}
    wounds: WoundCounts = {}
    fainted: bool | None = None
    steadied: bool | None = None
    dead: bool | None = None
    shaken: bool | None = None
    experience: Annotated[int, Field(ge=0, le=MOST_EXPERIENCE)] | None = None
    human: bool | None = None
    tactic: Tactic | None = None

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        for skill in self.skills:
            look_up(state.pack.skills, skill)
        return super().objections(state, viewer)

    def _set_numbers(self, pack: packs.KultPack, fighter: Fighter) -> Iterator[Text]:
        for ability, value in self.abilities.items():
            yield from change(ABILITIES[ability], fighter.abilities[ability], value)
            fighter.abilities[ability] = value
        for skill, level in self.skills.items():
            yield from change(pack.skills[skill].name, fighter.level(pack, skill), level)
            fighter.skills[skill] = level
            if level == pack.free_level(skill):
                del fighter.skills[skill]
        if self.experience is not None:
            yield from change(EXPERIENCE, fighter.experience, self.experience)
            fighter.experience = self.experience
        if self.human is not None:
            yield from change(_HUMAN, _ON if fighter.human else _OFF, _ON if self.human else _OFF)
            fighter.human = self.human
        if self.tactic is not None:
            yield from change(BLANK, TACTICS[fighter.tactic], TACTICS[self.tactic])
            fighter.tactic = self.tactic

    def _set_what_shows(self, state: State, fighter: Fighter) -> Iterator[Text]:
        if self.name:
            before = fighter.label
            rename(state, fighter, self.name)
            yield from change(BLANK, before, fighter.label)
        for grade, count in self.wounds.items():
            yield from change(GRADES[grade], getattr(fighter.wounds, grade), count)
            fighter.set_wounds(fighter.wounds._replace(**{grade: count}))
        for condition, name in CONDITIONS.items():
            if (on := getattr(self, condition)) is not None:
                yield from change(name, _ON if getattr(fighter, condition) else _OFF, _ON if on else _OFF)
                setattr(fighter, condition, on)

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, play.state.actor(self.who)
        title, unseen = fighter.label, state.unseen(fighter)
        wounds = fighter.wounds
        if numbers := COMMA.join(self._set_numbers(state.pack, fighter)):
            play.note(GM_CHANGES, secret_of=self.who, gm_only=unseen, who=title, what=numbers)
        if shown := COMMA.join(self._set_what_shows(state, fighter)):
            play.note(GM_CHANGES, gm_only=unseen, who=title, what=shown)
        fighter.steadied &= fighter.wounds.fatal > 0
        if self.shaken is False:
            fighter.calm_down()
        if fighter.down:
            state.lay_low(fighter)
        if fighter.dead or not fighter.wounds.fatal:
            fighter.at_deaths_door = False
        if fighter.wounds != wounds:
            fighter.wounded_at = list(fighter.carry(state.pack))


class SetPast(OnActor[State]):
    """Give a character a dark secret or a trait, or with 0 `points` take it away."""

    type: Literal["set_past"] = "set_past"
    section: Literal["secrets", "advantages", "disadvantages"]
    key: Id
    points: Annotated[int, Field(ge=0, le=packs.MOST_LEVEL)] = 1
    cause: Remark = ""  # K34: kept with the change of balance

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        look_up(getattr(state.pack, self.section), self.key)
        if state.actor(self.who, viewer).past is None:
            raise Refused(Text("A foe has no dark past.", "敵には暗い過去はありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        if self.section != "secrets":
            cause = Text.same(self.cause) or Text("The GM’s ruling", "GMの裁定")
            change_trait(play, fighter, self.section, self.key, self.points, cause)
            return
        taken = past_of(fighter).secrets
        taken[:] = dict.fromkeys([*taken, self.key]) if self.points else [key for key in taken if key != self.key]
        gains, loses = (
            Text("{who} gains: {what}", "{who}は「{what}」を得ました。"),
            Text("{who} loses: {what}", "{who}は「{what}」を失いました。"),
        )
        name = play.state.pack.secrets[self.key].name
        play.note(gains if self.points else loses, "K9", secret_of=self.who, who=fighter.label, what=name)
