"""Foes, and the start and the end of a fight."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id, NameText
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import FightResult
from zorome.core.text import Text
from zorome.games.kult.model.encounters import MOST_OF_A_KIND, Entrant
from zorome.games.kult.model.pack import DODGE, ORDINARY, UNARMED, Abilities, Level
from zorome.games.kult.model.state import State
from zorome.kit.commands import announce
from zorome.kit.fights import EndingFight
from zorome.kit.foes import AddingFoes, add_foes, open_fight
from zorome.kit.state import MOST_FOES


def _nobody_to_fight(state: State) -> Iterable[Objection]:
    if all(character.down for character in state.characters):
        yield Objection(
            "nobody_to_fight", Text("No character is standing to fight.", "戦えるキャラクターがいません。"), "K28"
        )


class AddFoes(AddingFoes[State]):
    """Out of a fight they wait unseen, unless `start` opens one."""

    type: Literal["add_foes"] = "add_foes"
    foes: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_FOES)]
    start: bool = False

    def entrants(self, state: State) -> list[Entrant]:
        return self.foes

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        super().objections(state, viewer)
        return _nobody_to_fight(state) if self.start and state.fight is None else ()

    def run(self, play: Play[State]) -> None:
        add_foes(play, self.foes, opens_fight=self.start)


class Improvise(AddingFoes[State]):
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

    def entrants(self, state: State) -> list[Entrant]:
        skills = {DODGE: self.dodge, look_up(state.pack.weapons, self.weapon).skill: self.attack}
        given = self.model_dump(include={"name", "count", "abilities", "human", "hidden"})
        return [Entrant(**given, skills=skills, equipped=[*filter(None, (self.weapon, self.armour))])]


class StartFight(Command[State]):
    type: Literal["start_fight"] = "start_fight"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if state.fight:
            raise Refused(Text("A fight is already going on.", "すでに戦闘中です。"))
        if not state.foes:
            raise Refused(Text("Add an opponent first.", "先に敵を追加してください。"))
        return _nobody_to_fight(state)

    def run(self, play: Play[State]) -> None:
        open_fight(play)


class EndFight(EndingFight[State]):
    """K28. Those who only fainted come round."""

    endings: ClassVar[Mapping[FightResult, Text]] = {
        "victory": Text("The fight is over.", "戦闘は終わりました。"),
        "flight": Text("The fight is over: the characters got away.", "戦闘終了。一行はその場を逃れました。"),
        "defeat": Text("The fight is lost.", "戦闘終了。一行は敗れました。"),
    }

    def judge(self, state: State) -> FightResult:
        return "victory"

    def end(self, play: Play[State], result: FightResult | None) -> None:
        super().end(play, result)
        for character in play.state.characters:
            character.frozen = 0
            if character.fainted and not (character.wounds.fatal or character.dead):
                character.fainted = False
                announce(play, character, Text("{who} comes round.", "{who}は意識を取り戻しました。"), "K28")
