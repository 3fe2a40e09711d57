"""The end of a fight. One that is called off has no result."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from zorome.core.commands import Command
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.state import FightResult
from zorome.core.text import COMMA, Text
from zorome.kit.commands import fight_of
from zorome.kit.state import S, State


def _clear_away_foes(state: State) -> None:
    lurking = {foe.id for foe in state.unbeaten() if foe.hidden and state.may_lurk_on(foe.id)}
    for foe in state.foes:
        if foe.id in lurking:
            foe.letter = ""  # in the next fight, a letter that is passed over would betray it
        else:
            state.set_aside(foe)
    for who in [one.id for one in state.removed.values() if one.is_foe]:
        state.forget(who)


class EndingFight(Command[S]):
    """The foes leave the table, but for those that the GM keeps hidden for another fight."""

    type: Literal["end_fight"] = "end_fight"
    result: FightResult | None = None  # left out, the game judges it
    called_off: bool = False

    endings: ClassVar[Mapping[FightResult, Text]]

    @abstractmethod
    def judge(self, state: S) -> FightResult | None:
        """None calls it off."""

    def objections(self, state: S, viewer: Viewer) -> Iterable[Objection]:
        fight_of(state)
        return ()

    def run(self, play: Play[S]) -> None:
        self.end(play, None if self.called_off else self.result or self.judge(play.state))

    def end(self, play: Play[S], result: FightResult | None) -> None:
        """A game extends this with its spoils and its aftermath."""
        state = play.state
        seen = Counter(foe.name for foe in state.foes if not state.unseen(foe))
        if result:
            state.fought[fight_of(state).id] = result
            state.last_foes = [foe.id for foe in state.foes if not foe.hidden]
        _clear_away_foes(state)
        state.fight = None
        called_off = Text("The fight is called off.", "戦闘は取りやめになりました。")
        play.note(self.endings[result] if result else called_off, *state.wording.ending_rules)
        if result and seen:
            foes = COMMA.join(
                Text("{name} ×{n}", "{name}×{n}").format(name=name, n=n) if n > 1 else name for name, n in seen.items()
            )
            play.remember("fight", Text("A fight with {foes}", "{foes}との戦い").format(foes=foes))
