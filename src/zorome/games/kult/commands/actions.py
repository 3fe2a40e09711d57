"""K18: the actions of a turn besides attacks and belongings."""

from typing import Annotated, Literal

from pydantic import Field

from zorome.core.model import Remark
from zorome.core.play import Play
from zorome.core.text import Text
from zorome.games.kult.commands.base import Action, roll_check, spend_action, subject
from zorome.games.kult.model.events import Checked
from zorome.games.kult.model.pack import MOST_ACTIONS
from zorome.games.kult.model.state import State
from zorome.kit.commands import announce, fight_of
from zorome.kit.free_actions import propose


class Wait(Action):
    """K18: let an action go. It cannot be held for later."""

    type: Literal["wait"] = "wait"

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        spend_action(play, fighter)
        announce(play, fighter, Text("{who} lets an action go.", "{who}は様子を見ています。"), "K18")


class Deed(Action):
    """K18: anything else, in the player's own words. It is sent once for each action that it costs."""

    type: Literal["deed"] = "deed"
    what: Remark = ""
    cost: Annotated[int, Field(ge=1, le=MOST_ACTIONS)] = 1

    @property
    def key(self) -> str:
        return f"deed:{self.cost}:{self.what}"

    @property
    def words(self) -> Text:
        return Text.same(self.what) or Text("something else", "その他の行動")

    @classmethod
    def begun_by(cls, state: State, who: str) -> "Deed | None":
        begun = fight_of(state).begun.get(who)
        if begun is None or not begun.deed.startswith("deed:"):
            return None
        _, cost, what = begun.deed.split(":", 2)
        return cls(who=who, what=what, cost=int(cost))

    def run(self, play: Play[State]) -> None:
        fighter, what = play.state.actor(self.who), self.words
        if spend_action(play, fighter, self.key, self.cost):
            announce(play, fighter, Text("{who} acts: {what}", "{who}の行動：{what}"), "K18", what=what)
            propose(play, fighter, self.what)
        else:
            spent = fight_of(play.state).begun[self.who].spent
            working = Text("{who} is busy: {what} ({n} of {cost})", "{who}は行動中：{what}（{n}/{cost}）")
            announce(play, fighter, working, "K18", what=what, n=spent, cost=self.cost)


class Flee(Action):
    """K28."""

    type: Literal["flee"] = "flee"

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, play.state.actor(self.who)
        spend_action(play, fighter)
        if state.in_melee(fighter):
            roll = roll_check(play, fighter, "flight", "AGL")
            play.tell(Checked(who=subject(state, fighter), purpose="flight", roll=roll))
            if not roll.success:
                return
        else:
            announce(play, fighter, Text("{who} flees.", "{who}は逃走しました。"), "K28")
        if not state.has_fled(fighter):
            fight_of(state).fled.append(self.who)
        state.drop_out(self.who)
