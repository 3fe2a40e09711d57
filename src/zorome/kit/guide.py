"""The part of a game's guide for adventures that follows from the kit."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from zorome.core.commands import Command
from zorome.core.guide import Guide
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.seats import REFEREE
from zorome.core.text import Text
from zorome.kit.checks import ask
from zorome.kit.commands import announce
from zorome.kit.questions import Question
from zorome.kit.state import S
from zorome.kit.traps import Trap


class PartyGuide(Guide[S]):
    @abstractmethod
    def question(self, check: Any) -> Question:
        """What a script's check asks."""

    def able(self, state: S) -> list[str]:
        return [character.id for character in state.able()]

    def ask(self, play: Play[S], check: Any, who: list[str], keeps_answers: bool = True) -> str:
        return ask(play, self.question(check), [play.state.actor(one) for one in who], keeps_answers)

    def keepers(self, state: S, finders: Sequence[str]) -> list[Any]:
        """The able, in the order in which they are handed a find. A player's character comes before a companion."""
        return sorted(state.able(), key=lambda one: (one.id not in state.owners, one.id not in finders))

    def ways_to_grow(self, state: S, character: Any) -> Iterable[Command[S]]:
        """The most sensible first. Those that the rules refuse are passed over."""
        return ()

    def grow(self, state: S, who: str) -> Command[S] | None:
        for way in self.ways_to_grow(state, state.actor(who)) if state.fight is None else ():
            with suppress(Refused):
                if next(iter(way.objections(state, REFEREE)), None) is None:
                    return way
        return None

    def living(self, state: S) -> list[Any]:
        return [one for one in state.characters if not one.is_dead]

    @abstractmethod
    def things_of(self, actor: Any) -> Counter[str]:
        """Carried, held or worn."""

    @abstractmethod
    def lose(self, play: Play[S], actor: Any, thing: str) -> Text:
        """Take one of it, a spare one first, and return its name."""

    def has(self, state: S, things: Sequence[str], gold: float) -> bool:
        return Counter(things) <= sum(map(self.things_of, self.living(state)), Counter())

    def take(self, play: Play[S], things: Sequence[str], gold: float) -> None:
        for thing in things:
            holders = [one for one in self.living(play.state) if self.things_of(one)[thing]]
            for holder in sorted(holders, key=lambda one: -self.things_of(one)[thing])[:1]:
                gone = Text("{who} parts with: {thing}", "{who}は{thing}を使いました。")
                announce(play, holder, gone, thing=self.lose(play, holder, thing))

    @abstractmethod
    def strike(self, play: Play[S], actor: Any, trap: Any) -> None: ...

    def spring(self, play: Play[S], trap: Trap, attempters: Sequence[str]) -> None:
        state, able = play.state, play.state.able()
        if not able:
            return
        victims = trap.victims(play, able, [one for one in able if one.id in attempters])
        if trap.check:
            question = self.question(trap.check).model_copy(update={"reason": trap.name})
            state.asked[ask(play, question, victims)].trap = trap.model_dump(mode="json")
        else:
            for victim in victims:
                self.strike(play, victim, trap)
