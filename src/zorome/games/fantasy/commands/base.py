"""What the commands have in common: whose they are, and whether it is the moment."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.state import Fight, State
from zorome.kit.commands import ByActor, OnActor, about, fight_of
from zorome.kit.foes import step_out

TargetNumber = Annotated[int, Field(ge=1, le=99)]


def running_fight(state: State) -> Fight:
    fight = fight_of(state)
    if not fight.turn:
        raise Refused(Text("The first turn has not begun.", "戦闘ターンはまだ始まっていません。"), "F20")
    return fight


def if_dead(fighter: Fighter) -> Iterator[Objection]:
    if fighter.wound == rules.DEAD:
        yield about("dead", fighter, Text("{who} is dead.", "{who}は死亡しています。"), "F30")


def if_absent(state: State, fighter: Fighter) -> Iterator[Objection]:
    """For someone who is to act or be acted on."""
    if fighter.wound == rules.DEAD:
        yield from if_dead(fighter)
    elif state.fight and not fighter.hidden and not state.stands(fighter):
        yield about(
            "out_of_fight", fighter, Text("{who} is out of the fight.", "{who}は戦闘から離脱しています。"), "F43", "F44"
        )


class OnFighter(OnActor[State]):
    """A command about one fighter, which its methods are handed."""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return self.stands_in_the_way(state, viewer, state.actor(self.who, viewer))

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterable[Objection]:
        return ()

    def run(self, play: Play[State]) -> None:
        self.do(play, play.state.actor(self.who))

    @abstractmethod
    def do(self, play: Play[State], fighter: Fighter) -> None: ...


class ByFighter(OnFighter, ByActor[State]):
    """The same, sent by whoever controls that fighter."""


class Action(ByFighter):
    """F27: while a fight runs, this is the fighter's one action of the turn."""

    on_turn: ClassVar[bool] = True
    by_the_dead: ClassVar[bool] = False  # between fights, it is how their things are shared out

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        fighter = state.actor(self.who, viewer)
        # Asked first, so that nonsense is refused outright rather than offered for overruling.
        own = list(self.stands_in_the_way(state, viewer, fighter))
        if not (self.by_the_dead and fighter.is_dead and state.fight is None):
            yield from if_absent(state, fighter)
        if state.deaths and state.running:
            yield Objection(
                "death_unconfirmed", Text("A death must be confirmed first.", "先に死亡の確認が必要です。"), "F30"
            )
        elif state.running and not fighter.hidden and state.acting() is not fighter:
            yield about(
                "out_of_turn", fighter, Text("It is not {who}’s turn.", "いまは{who}の番ではありません。"), "F25", "F27"
            )
        yield from own

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        step_out(play, [fighter])
        spend_action(play.state, fighter)
        self.do(play, fighter)


def spend_action(state: State, fighter: Fighter) -> None:
    if fight := state.running:
        fight.actions += 1
        if fighter.id not in fight.acted:
            fight.acted.append(fighter.id)
        if fight.given == fighter.id:
            fight.given = ""
