from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from zorome.core.commands import Command
from zorome.core.dice import Purpose
from zorome.core.events import Event
from zorome.core.game import Game
from zorome.core.lines import Die, Line, Sum
from zorome.core.model import Id, Model
from zorome.core.offers import Group, Prompt, offer
from zorome.core.packs import Entry, Label, Pack
from zorome.core.panels import Panel
from zorome.core.refusal import Objection
from zorome.core.state import Figure, GameState
from zorome.core.text import BLANK, Text


class Coins(Pack):
    coins: Annotated[dict[str, Entry], Label("Coins", "コイン")]


class Caller(Model):
    lucky: int
    score: int = 0


class State(GameState[Coins]):
    callers: dict[str, Caller] = {}

    def figures(self):
        return [Figure(key, Text.same(f"#{n}"), False) for n, key in enumerate(self.callers, 1)]

    def awaited(self):
        return []

    def moment(self):
        return ""


class Flipped(Event[State]):
    type: Literal["flipped"] = "flipped"
    who: Text
    face: int

    def tell(self, state, viewer):
        return Line(Text("{who} flips.", "{who}が投げた。"), {"who": self.who}, [Sum([Die(self.face, 2)])], ["C1"])


class Sit(Command[State]):
    type: Literal["sit"] = "sit"
    sender: ClassVar = "player"
    lucky: Literal[1, 2] = 1

    def objections(self, state, viewer):
        if state.characters_of(viewer.seat):
            yield Objection("second_character", Text("You are playing already.", "すでに参加しています。"), "C1")

    def run(self, play):
        who = play.new_id()
        play.state.callers[who], play.state.owners[who] = Caller(lucky=self.lucky), play.viewer.seat


class Flip(Command[State]):
    type: Literal["flip"] = "flip"
    sender: ClassVar = "player"
    who: Id

    def acts_for(self):
        return self.who

    def objections(self, state, viewer):
        state.figure(viewer, self.who)
        return ()

    def run(self, play):
        (face,) = play.roll(1, 2, self.who, Purpose("toss"))
        caller = play.state.callers[self.who]
        caller.score += face == caller.lucky
        play.tell(Flipped(who=play.state.figure(play.viewer, self.who).name, face=face))


@dataclass
class Sheet:
    score: int | None


def sheet(look):
    figure = look.state.figure(look.viewer, look.arg)
    return Sheet(look.state.callers[figure.id].score if look.state.knows(look.viewer, figure.id) else None)


class Coin(Game[State]):
    id = "coin"
    title = blurb = Text("Heads or tails", "コイントス")
    folder = Path(__file__).parent
    state, pack, draft = State, Coins, Model
    commands, events = (Sit, Flip), (Flipped,)
    panels = {"sheet": Panel(sheet), **dict.fromkeys(("stage", "side", "builder"), Panel(lambda look: None))}

    def prompts(self, look):
        state, viewer = look.state, look.viewer
        flips = [offer(state, viewer, Flip(who=one.id), Text("Flip", "投げる")) for one in state.figures()]
        return [Prompt("go", self.title, [Group(BLANK, [*flips, offer(state, viewer, Sit(), Text("Sit", "座る"))])])]


GAME = Coin()
