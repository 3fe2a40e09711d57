"""Opening a fight, who is in it, and its end."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.model import Id, Name
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import FightResult
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.base import Ids, OnFighter, fight_of, if_dead
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.encounters import Count, Entrant, fighter_from
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.pack import MOST_EXPERIENCE, UNARMED, USUAL_SCORE, Experience, Rating, Score
from zorome.games.fantasy.model.state import MOST_FOES, Spoils, State
from zorome.kit.actors import listed


class _Arrival(Command[State]):
    @abstractmethod
    def entrants(self) -> list[Entrant]: ...

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        entrants = self.entrants()
        if len(state.foes) + sum(entrant.count for entrant in entrants) > MOST_FOES:
            raise Refused(Text("A fight holds at most {n} foes.", "敵は{n}体までです。").format(n=MOST_FOES))
        for entrant in entrants:
            fighter_from(state.pack, entrant, "", is_foe=True)
        return ()

    def run(self, play: Play[State]) -> None:
        self.arrive(play)

    def arrive(self, play: Play[State]) -> None:
        state = play.state
        # The hidden get their ids last, so that no id that players see depends on them.
        for hidden in (False, True):
            entrants = [entrant for entrant in self.entrants() if entrant.hidden == hidden]
            foes = [fighter_from(state.pack, e, play.new_id(), is_foe=True) for e in entrants for _ in range(e.count)]
            state.foes += foes
            if not hidden:
                wounds.bring_on(play, foes)
            elif foes:
                play.note(Text("Lying in wait: {who}", "潜伏中：{who}"), "F19", gm_only=True, who=listed(foes))


class Muster(_Arrival):
    """A prepared encounter. Its first turn begins as soon as every row is declared."""

    type: Literal["muster"] = "muster"
    foes: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_FOES)]

    def entrants(self) -> list[Entrant]:
        return self.foes

    def run(self, play: Play[State]) -> None:
        super().run(play)
        if play.state.fight:
            play.state.fight.starts_when_ready = True


class AddFoe(_Arrival):
    type: Literal["add_foe"] = "add_foe"
    foe: Id
    count: Count = 1
    hidden: bool = False

    def entrants(self) -> list[Entrant]:
        return [Entrant(foe=self.foe, count=self.count, hidden=self.hidden)]


class Improvise(_Arrival):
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

    def entrants(self) -> list[Entrant]:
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


class ShowFoes(Command[State]):
    """Hidden foes step onto the board: those named, or with nobody named all of them."""

    type: Literal["show_foes"] = "show_foes"
    who: Ids = Field(default_factory=list)

    def chosen(self, state: State) -> list[Fighter]:
        return [foe for foe in [state.actor(key) for key in self.who] or state.foes if foe.hidden]

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        if not self.chosen(state):
            raise Refused(Text("Nobody is hidden.", "隠れている敵はいません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        wounds.bring_on(play, self.chosen(play.state))


class RevealFoes(Command[State]):
    """Open the numbers of every foe on the board, or of those in the fight that has just ended."""

    type: Literal["reveal_foes"] = "reveal_foes"

    def secret(self, state: State) -> list[str]:
        on_board = [foe.id for foe in state.foes if not foe.hidden]
        seen = state.spoils.foes if state.spoils and not state.fight else on_board
        return [key for key in seen if key not in state.revealed]

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        if not self.secret(state):
            raise Refused(Text("There is nothing left to reveal.", "公開できるデータはもうありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.revealed += self.secret(play.state)
        play.note(Text("The foes’ numbers are now open to everyone.", "敵のデータが全員に公開されました。"), "F19")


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
        wounds.join_fight(play.state, fighter)
        wounds.note(play, fighter, Text("{who} is back in the fight.", "{who}が戦闘に戻りました。"), "F26")


_ENDINGS = {
    "victory": Text("The fight is over. The adventurers have won!", "戦闘終了。冒険者たちの勝利です！"),
    "flight": Text("The fight is over. The adventurers got away.", "戦闘終了。冒険者たちは逃げのびました。"),
    "defeat": Text("The fight is over. The adventurers have lost.", "戦闘終了。冒険者たちは敗れました。"),
}


class EndFight(Command[State]):
    """F43. With no `result`, it is judged from who still stands. Whom the GM keeps hidden stays for another fight."""

    type: Literal["end_fight"] = "end_fight"
    result: FightResult | None = None

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        fight_of(state)
        return ()

    def run(self, play: Play[State]) -> None:
        state, fight = play.state, fight_of(play.state)
        result = self.result or _judged(state)
        met = [foe for foe in state.foes if not foe.hidden]
        beaten = [foe for foe in met if result == "victory" or not state.stands(foe)]
        happened = bool(fight.turn or self.result)
        if happened:
            earned = sum(foe.award for foe in beaten) + (state.spoils.experience if state.spoils else 0)
            state.spoils = Spoils(experience=min(earned, MOST_EXPERIENCE), foes=[foe.id for foe in met])
        kept = [foe for foe in state.foes if foe.hidden and state.may_lurk_on(foe.id)]
        for foe in [one for one in state.foes + state.removed if one.is_foe and one not in kept]:
            wounds.excuse(state, foe)
            state.modifiers.pop(foe.id, None)
            state.automatic = [key for key in state.automatic if key != foe.id]
        state.removed = [one for one in state.removed if not one.is_foe]
        state.foes, state.fight, state.fight_result = kept, None, result
        called_off = Text("The fight is called off.", "戦闘は取りやめになりました。")
        play.note(_ENDINGS[result] if happened else called_off, "F43")
        for adventurer in state.living():
            if adventurer.wound == rules.FATAL:
                warning = Text(
                    "{who} is fatally wounded, and will die within hours unless healed.",
                    "{who}は致命傷を負っています。治療しなければ、数時間で命を落とします。",
                )
                wounds.note(play, adventurer, warning, "F38", "F42")


def _judged(state: State) -> FightResult:
    if state.standing(False):
        return "victory"
    left = fight_of(state).left
    return "flight" if any(left.get(one.id) in ("fled", "panicked") for one in state.living()) else "defeat"
