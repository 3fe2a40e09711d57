"""Handing a figure to its tactic, and what the tactic then does."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from zorome import games
from zorome.core.commands import Command, Sender
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, not_yours
from zorome.core.seats import Viewer
from zorome.core.state import ALL_FOES, GameState
from zorome.core.text import Text


class Automate(Command[Any]):
    """Hand a figure, or all foes, to the sensible tactic, or take them back."""

    type: Literal["automate"] = "automate"
    sender: ClassVar[Sender] = "player"
    who: Id = ALL_FOES
    automatic: bool = True

    def objections(self, state: GameState[Any], viewer: Viewer) -> Iterable[Objection]:
        if not state.controls(viewer, self.who):
            raise not_yours()
        if self.who != ALL_FOES:
            state.figure(viewer, self.who)
        return ()

    def run(self, play: Play[GameState[Any]]) -> None:
        state = play.state
        state.automatic = [other for other in state.automatic if other != self.who] + [self.who] * self.automatic
        figure = None if self.who == ALL_FOES else state.figure(play.viewer, self.who)
        on = Text("{who}: now played automatically.", "{who}は自動で行動します。")
        off = Text("{who}: no longer played automatically.", "{who}の自動行動をやめました。")
        name = figure.name if figure else Text("All foes", "すべての敵")
        play.note(on if self.automatic else off, gm_only=figure is None or figure.is_foe, who=name)


def by_tactic(state: GameState[Any]) -> Command[Any] | None:
    tactic = games.load(state.game_id).tactic
    if not (state.automatic and state.moment() and tactic):
        return None
    for figure_id in state.awaited():
        if state.is_automatic(figure_id):
            choice: Command[Any] | None = tactic.choose(state, figure_id)
            if choice is not None:
                return choice
    return None
