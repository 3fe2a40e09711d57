"""Commands that mean the same in every game."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Command, Sender
from zorome.core.model import Id, Remark
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection
from zorome.core.seats import Viewer
from zorome.core.state import GameState, Modifier
from zorome.core.text import Text, signed

State = GameState[Any]
ModifierValue = Annotated[int, Field(ge=-99, le=99)]


class _OnFigure(Command[Any]):
    who: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.figure(viewer, self.who)
        return ()


class Modify(_OnFigure):
    """Add a modifier to a figure's next check. Zero takes it away."""

    type: Literal["modify"] = "modify"
    value: ModifierValue
    reason: Remark = ""

    def run(self, play: Play[State]) -> None:
        figure = play.state.figure(play.viewer, self.who)
        play.state.modifiers.pop(self.who, None)
        if self.value:
            asked = next(iter(play.state.rolls_asked(self.who)), "")
            play.state.modifiers[self.who] = Modifier(value=self.value, reason=self.reason, asked=asked)
        play.note(
            Text("{who}’s next roll gets {value} {reason}", "{who}の次の判定に {value} {reason}"),
            secret_of=self.who if figure.is_foe else "",
            gm_only=figure.hidden,
            who=figure.name,
            value=signed(self.value),
            reason=self.reason and f"({self.reason})",
        )


class Reveal(_OnFigure):
    """Open a figure's secrets to everyone, earlier sums included, or close them again."""

    type: Literal["reveal"] = "reveal"
    sender: ClassVar[Sender] = "player"
    revealed: bool = True

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        # A host stands in for an absent player's choices, but not for their secrets.
        if not (viewer.is_gm or state.owns(viewer, self.who)):
            raise Forbidden(Text("That secret is not yours to tell.", "あなたが明かせる秘密ではありません。"))
        return super().objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        figure = play.state.figure(play.viewer, self.who)
        play.state.revealed = [other for other in play.state.revealed if other != self.who]
        if not self.revealed:
            headline = Text("{who} is a secret again.", "{who}の情報を非公開に戻しました。")
        else:
            play.state.revealed.append(self.who)
            headline = Text("{who}’s secrets are now open to everyone.", "{who}の秘密が全員に明かされました。")
            if figure.is_foe:
                headline = Text("{who}’s numbers are now open to everyone.", "{who}のデータが全員に公開されました。")
        play.note(headline, gm_only=figure.hidden, who=figure.name)


class ShowOdds(Command[Any]):
    type: Literal["show_odds"] = "show_odds"
    sender: ClassVar[Sender] = "host"
    shown: bool

    def run(self, play: Play[State]) -> None:
        play.state.show_odds = self.shown
        on = Text("Players now see their odds.", "プレイヤーに確率を表示します。")
        off = Text("Players no longer see their odds.", "プレイヤーへの確率表示をやめました。")
        play.note(on if self.shown else off)


RULINGS: tuple[type[Command[Any]], ...] = (Modify, Reveal, ShowOdds)
