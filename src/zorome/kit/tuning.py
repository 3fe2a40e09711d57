"""Making a fight harder or easier, by adding and removing foes."""

from abc import abstractmethod

from zorome.core.play import Play
from zorome.core.retune import Retune
from zorome.core.text import Text
from zorome.kit.foes import FoeEntry, add_foes
from zorome.kit.roster import remove
from zorome.kit.state import MOST_FOES, S


class Retuning(Retune[S]):
    most_foes = MOST_FOES

    @abstractmethod
    def more_like(self, state: S, foe: str, count: int) -> FoeEntry:
        """An entry for so many of that foe, unhurt."""

    @staticmethod
    def groups(state: S) -> dict[Text, list[str]]:
        by_name: dict[Text, list[str]] = {}
        for foe in state.unbeaten():
            by_name.setdefault(foe.name, []).append(foe.id)
        return by_name

    def recruit(self, play: Play[S], like: str, count: int) -> None:
        add_foes(play, [self.more_like(play.state, like, count)])

    def dismiss(self, play: Play[S], foe: str) -> None:
        remove(play, play.state.actor(foe))
