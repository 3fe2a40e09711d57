"""Opening a fight, who is in it, and its end."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.model import Id, Name
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import FightResult
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.base import OnFighter, if_dead
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.encounters import Count, Entrant
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import MOST_EXPERIENCE, UNARMED, USUAL_SCORE, Experience, Rating, Score
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import announce, fight_of
from zorome.kit.fights import EndingFight
from zorome.kit.foes import AddingFoes
from zorome.kit.state import MOST_FOES


class Muster(AddingFoes[State]):
    """A prepared encounter. Its first turn begins as soon as every row is declared."""

    type: Literal["muster"] = "muster"
    foes: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_FOES)]

    def entrants(self, state: State) -> list[Entrant]:
        return self.foes

    def run(self, play: Play[State]) -> None:
        super().run(play)
        if play.state.fight:
            play.state.fight.starts_when_ready = True


class AddFoe(AddingFoes[State]):
    type: Literal["add_foe"] = "add_foe"
    foe: Id
    count: Count = 1
    hidden: bool = False

    def entrants(self, state: State) -> list[Entrant]:
        return [Entrant(foe=self.foe, count=self.count, hidden=self.hidden)]


class Improvise(AddingFoes[State]):
    type: Literal["improvise"] = "improvise"
    name: Name
    count: Count = 1
    skill: Score = USUAL_SCORE  # STR and DEX
    life: Score = USUAL_SCORE
    mind: Score = USUAL_SCORE  # PER, MEP and INT
    weapon: Id = UNARMED
    armour: Rating = 0
    spell: Id = ""
    row: names.Row = "front"
    award: Experience = 15
    traits: list[Literal["poisonous", "undead", "civilian", "fights_on", "hidden"]] = Field([], max_length=5)

    def entrants(self, state: State) -> list[Entrant]:
        body = {"STR": self.skill, "DEX": self.skill, "LIF": self.life}
        entry = {
            **self.model_dump(include={"name", "count", "row", "award"}),
            **{str(trait): True for trait in self.traits},
            "abilities": body | dict.fromkeys(("PER", "MEP", "INT"), self.mind),
            "equipped": [] if self.weapon == UNARMED else [self.weapon],
            "spells": [self.spell] if self.spell else [],
            "natural_armour": self.armour,
        }
        return [Entrant.model_validate(entry)]


class Withdraw(OnFighter):
    """F43: the GM takes someone out of the fight, with no action and no check."""

    type: Literal["withdraw"] = "withdraw"
    how: names.Exit = "fled"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        if not state.stands(fighter):
            raise Refused(
                Text("{who} is not in the fight.", "{who}は戦闘に参加していません。").format(who=fighter.label)
            )
        return ()

    def do(self, play: Play[State], fighter: Fighter) -> None:
        wounds.leave(play, fighter, self.how)


class Rejoin(OnFighter):
    type: Literal["rejoin"] = "rejoin"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        fight = fight_of(state)
        if fighter.hidden or (fighter.id in fight.joined and fighter.id not in fight.left):
            raise Refused(Text("{who} has not left the fight.", "{who}は離脱していません。").format(who=fighter.label))
        return if_dead(fighter)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        if fighter.id not in (declared := fight_of(play.state).declared):
            declared.append(fighter.id)  # the GM's word needs no row chosen
        play.state.join_fight(fighter)
        announce(play, fighter, Text("{who} is back in the fight.", "{who}が戦闘に戻りました。"), "F26")


class EndFight(EndingFight[State]):
    """F43. With no `result`, it is judged from who still stands."""

    endings: ClassVar[Mapping[FightResult, Text]] = {
        "victory": Text("The fight is over. The adventurers have won!", "戦闘終了。冒険者たちの勝利です！"),
        "flight": Text("The fight is over. The adventurers got away.", "戦闘終了。冒険者たちは逃げのびました。"),
        "defeat": Text("The fight is over. The adventurers have lost.", "戦闘終了。冒険者たちは敗れました。"),
    }

    def judge(self, state: State) -> FightResult | None:
        fight = fight_of(state)
        if not fight.turn:
            return None
        if state.standing(False):
            return "victory"
        return "flight" if any(fight.left.get(one.id) in ("fled", "panicked") for one in state.able()) else "defeat"

    def end(self, play: Play[State], result: FightResult | None) -> None:
        state = play.state
        if result:
            beaten = [foe for foe in state.foes if not foe.hidden and (result == "victory" or not state.stands(foe))]
            state.experience_due = min(state.experience_due + sum(foe.award for foe in beaten), MOST_EXPERIENCE)
        super().end(play, result)
        for adventurer in state.able():
            if adventurer.wound == rules.FATAL:
                warning = Text(
                    "{who} is fatally wounded, and will die within hours unless healed.",
                    "{who}は致命傷を負っています。治療しなければ、数時間で命を落とします。",
                )
                announce(play, adventurer, warning, "F38", "F42")
