"""The part of a game's guide for adventures that follows from the kit."""

from abc import abstractmethod
from typing import Any

from zorome.core.guide import Guide
from zorome.core.play import Play
from zorome.kit.checks import ask
from zorome.kit.questions import Question
from zorome.kit.state import S


class PartyGuide(Guide[S]):
    @abstractmethod
    def question(self, check: Any) -> Question:
        """What a script's check asks."""

    def able(self, state: S) -> list[str]:
        return [character.id for character in state.able()]

    def ask(self, play: Play[S], check: Any, who: list[str]) -> str:
        return ask(play, self.question(check), [play.state.actor(one) for one in who], keeps_answers=True)
