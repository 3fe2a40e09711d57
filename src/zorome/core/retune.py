"""The command with which the simulator makes a fight harder or easier."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command
from zorome.core.events import S
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import COMMA, Text, signed


class Retune(Command[S]):
    """Make the foes harder or easier: `more` of those like `foe`, and `edge` on the fighting numbers of them all."""

    type: Literal["retune"] = "retune"
    foe: Id = ""
    more: Annotated[int, Field(ge=-20, le=20)] = 0
    edge: Annotated[int, Field(ge=-20, le=20)] = 0

    sharpened: ClassVar[Text]  # the numbers that `edge` changes
    most_foes: ClassVar[int]

    @staticmethod
    @abstractmethod
    def groups(state: S) -> Mapping[Text, Sequence[str]]:
        """The foes that are still to be beaten, by name."""

    @abstractmethod
    def recruit(self, play: Play[S], like: str, count: int) -> None: ...

    @abstractmethod
    def dismiss(self, play: Play[S], foe: str) -> None: ...

    @abstractmethod
    def sharpen(self, state: S, foe: str) -> None: ...

    def _group(self, state: S) -> tuple[Text, Sequence[str]]:
        for name, group in self.groups(state).items():
            if self.foe in group:
                return name, group
        raise Refused(Text("That foe is no longer in the fight.", "その敵は、もう戦闘にいません。"))

    def words(self, state: S) -> Text:
        parts = []
        if self.more:
            more, fewer = Text("{n} more: {who}", "{who}を{n}体増やす"), Text("{n} fewer: {who}", "{who}を{n}体減らす")
            parts.append((more if self.more > 0 else fewer).format(n=abs(self.more), who=self._group(state)[0]))
        if self.edge:
            edge = Text("{n} to every foe’s {what}", "すべての敵の{what}を{n}")
            parts.append(edge.format(n=signed(self.edge), what=self.sharpened))
        return COMMA.join(parts) or Text("no change", "変更なし")

    def _takes_too_many(self, state: S) -> bool:
        """With no foe left in sight, the fight would be over."""
        _, group = self._group(state)
        to_beat = {foe for each in self.groups(state).values() for foe in each}
        in_sight = to_beat & {one.id for one in state.figures() if not one.hidden}
        return self.more < 0 and (-self.more > len(group) or (in_sight or to_beat) <= set(group[self.more :]))

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        in_play = sum(one.is_foe for one in state.figures())
        if self.more and self._takes_too_many(state):
            raise Refused(Text("There are not that many to take away.", "そんなに多くは減らせません。"))
        if in_play + self.more > self.most_foes:
            raise Refused(Text("A fight holds at most {n} foes.", "敵は{n}体までです。").format(n=self.most_foes))
        return ()

    def run(self, play: Play[S]) -> None:
        state = play.state
        play.note(Text("The foes were tuned: {how}", "敵を調整しました：{how}"), gm_only=True, how=self.words(state))
        if self.more > 0:
            self.recruit(play, self.foe, self.more)
        elif self.more < 0:
            for foe in self._group(state)[1][self.more :]:
                self.dismiss(play, foe)
        for group in self.groups(state).values():
            for foe in group:
                self.sharpen(state, foe)
