"""Foes, the start and the end of a fight, and the steps that a fight takes by itself."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id, NameText
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import FightResult
from zorome.core.text import COMMA, Text
from zorome.games.kult.commands.base import OnFighter, drop_out, letter_foes, show, tell_of, the_fight
from zorome.games.kult.model.encounters import MOST_OF_A_KIND, Entrant, fighter_from
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import DODGE, ORDINARY, UNARMED, Abilities, Level
from zorome.games.kult.model.state import Fight, State

MOST_FOES = 40
_ENDINGS = {
    "victory": Text("The fight is over.", "戦闘は終わりました。"),
    "flight": Text("The fight is over: the characters got away.", "戦闘終了。一行はその場を逃れました。"),
    "defeat": Text("The fight is lost.", "戦闘終了。一行は敗れました。"),
}


def leave_order(state: State, who: str) -> None:
    drop_out(state, who)
    if state.fight:
        state.fight.order = [place for place in state.fight.order if place.who != who]


def take_out(state: State, fighter: Fighter) -> None:
    """Take a fighter off the table, with every question that waits for it."""
    who = fighter.id
    leave_order(state, who)
    state.fighters.remove(fighter)
    state.modifiers.pop(who, None)
    state.requests = [request for request in state.requests if request.who != who]
    for waiting in (state.faints, state.deaths, state.automatic):
        waiting[:] = [other for other in waiting if other != who]
    if state.fight:
        state.fight.blows = [blow for blow in state.fight.blows if who not in (blow.attacker, blow.target)]


def _nobody_to_fight(state: State) -> Iterable[Objection]:
    if all(character.down for character in state.characters):
        yield Objection(
            "nobody_to_fight", Text("No character is standing to fight.", "戦えるキャラクターがいません。"), "K28"
        )


def _start(play: Play[State]) -> None:
    play.state.fight, play.state.fight_result = Fight(), None
    letter_foes(play.state)
    play.note(Text("A fight begins.", "戦闘開始。"), "K15", "K17")


class AddFoes(Command[State]):
    """Out of a fight they wait unseen, unless `start` opens one."""

    type: Literal["add_foes"] = "add_foes"
    foes: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_FOES)]
    start: bool = False

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if len(state.foes) + sum(entrant.count for entrant in self.foes) > MOST_FOES:
            raise Refused(Text("A fight holds at most {n} foes.", "敵は{n}体までです。").format(n=MOST_FOES))
        for entrant in self.foes:
            fighter_from(state.pack, entrant, "", True)
        return _nobody_to_fight(state) if self.start and state.fight is None else ()

    def run(self, play: Play[State]) -> None:
        state = play.state
        # The hidden get their ids last, so that no id that players see depends on them.
        entrants = sorted(self.foes, key=lambda each: each.hidden)
        added = [fighter_from(state.pack, each, play.new_id(), True) for each in entrants for _ in range(each.count)]
        state.fighters += added
        if state.fight:
            show(play, [foe for foe in added if not foe.hidden])
        elif self.start:
            _start(play)
        if waiting := [foe.name for foe in added if state.unseen(foe)]:
            play.note(
                Text("Waiting in the wings: {foes}", "出番を待つ敵：{foes}"), gm_only=True, foes=COMMA.join(waiting)
            )


class Improvise(Command[State]):
    """Foes from the few numbers that a fight reads. `attack` is their level in the weapon's skill."""

    type: Literal["improvise"] = "improvise"
    name: NameText
    count: Annotated[int, Field(ge=1, le=MOST_OF_A_KIND)] = 1
    abilities: Abilities = {}
    weapon: Id = UNARMED
    armour: Id = ""
    attack: Level = ORDINARY
    dodge: Level = 0
    human: bool = True
    hidden: bool = False

    def _adding(self, state: State) -> AddFoes:
        skills = {DODGE: self.dodge, look_up(state.pack.weapons, self.weapon).skill: self.attack}
        given = self.model_dump(include={"name", "count", "abilities", "human", "hidden"})
        return AddFoes(foes=[Entrant(**given, skills=skills, equipped=[*filter(None, (self.weapon, self.armour))])])

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return self._adding(state).objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        self._adding(play.state).run(play)


class StartFight(Command[State]):
    type: Literal["start_fight"] = "start_fight"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if state.fight:
            raise Refused(Text("A fight is already going on.", "すでに戦闘中です。"))
        if not state.foes:
            raise Refused(Text("Add an opponent first.", "先に敵を追加してください。"))
        return _nobody_to_fight(state)

    def run(self, play: Play[State]) -> None:
        _start(play)


class ShowFoes(Command[State]):
    type: Literal["show_foes"] = "show_foes"
    foes: Annotated[list[Id], Field(min_length=1, max_length=MOST_FOES)]

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        for who in self.foes:
            state.actor(who)
        return ()

    def run(self, play: Play[State]) -> None:
        show(play, [foe for foe in play.state.foes if foe.hidden and foe.id in self.foes])


class HideFoe(OnFighter):
    """Keep a prepared foe in hiding when the fight starts, or take one out of sight during it."""

    type: Literal["hide_foe"] = "hide_foe"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not state.actor(self.who).is_foe:
            raise Refused(Text("Only a foe can be hidden.", "隠せるのは敵だけです。"))
        if state.fight and any(self.who in (blow.attacker, blow.target) for blow in state.fight.blows):
            raise Refused(Text("Answer the attack first.", "先に防御を選んでください。"), "K25")
        return ()

    def run(self, play: Play[State]) -> None:
        foe = play.state.actor(self.who)
        tell_of(play, foe, Text("{who} slips out of sight.", "{who}は姿を隠しました。"))
        foe.hidden = True
        leave_order(play.state, self.who)


class EndFight(Command[State]):
    """K28. The foes leave the table, but for any that the GM keeps hidden. Those who only fainted come round."""

    type: Literal["end_fight"] = "end_fight"
    result: FightResult = "victory"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        the_fight(state)
        return ()

    def run(self, play: Play[State]) -> None:
        state = play.state
        for foe in state.foes:
            if foe.down or not (foe.hidden and state.may_lurk_on(foe.id)):
                take_out(state, foe)
        state.fight, state.fight_result = None, self.result
        play.note(_ENDINGS[self.result], "K28")
        for character in state.characters:
            if character.fainted and not (character.wounds.fatal or character.dead):
                character.fainted = False
                tell_of(play, character, Text("{who} comes round.", "{who}は意識を取り戻しました。"), "K28")
