from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from zorome.core.commands import Command
from zorome.core.dice import Purpose
from zorome.core.events import Event
from zorome.core.game import Game
from zorome.core.lines import Die, Line, Sum
from zorome.core.model import Id, Model
from zorome.core.offers import Group, Link, Offer, Prompt, offer
from zorome.core.packs import Entry, Label, Pack
from zorome.core.panels import Panel
from zorome.core.refusal import Objection
from zorome.core.state import Figure, GameState
from zorome.core.text import BLANK, Text


class Coins(Pack):
    coins: Annotated[dict[str, Entry], Label("Coins", "コイン")]


class Caller(Model):
    lucky: int
    flips: int = 0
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
        caller.flips += 1
        caller.score += face == caller.lucky
        play.tell(Flipped(who=play.state.figure(play.viewer, self.who).name, face=face))


SIDES = {1: Text("Heads", "表"), 2: Text("Tails", "裏")}


@dataclass
class CallerView:
    """The score and the lucky side are for the caller and the GM."""

    id: str
    name: Text
    flips: int
    score: int | None
    lucky: Text | None


def _caller(context, figure):
    caller, known = context.state.callers[figure.id], context.state.knows(context.viewer, figure.id)
    secrets = (caller.score, SIDES[caller.lucky]) if known else (None, None)
    return CallerView(figure.id, figure.name, caller.flips, *secrets)


@dataclass
class Stage:
    callers: list[CallerView]


@dataclass
class Side:
    flips: int


@dataclass
class Builder:
    sides: list[Offer]


def stage(context):
    return Stage([_caller(context, figure) for figure in context.state.figures()])


def side(context):
    return Side(sum(caller.flips for caller in context.state.callers.values()))


def builder(context):
    return Builder([offer(context.state, context.viewer, Sit(lucky=key), name) for key, name in SIDES.items()])


def sheet(context):
    return _caller(context, context.state.figure(context.viewer, context.arg))


class Coin(Game[State]):
    id = "coin"
    title = blurb = Text("Heads or tails", "コイントス")
    folder = Path(__file__).parent
    state, pack, draft = State, Coins, Model
    commands, events = (Sit, Flip), (Flipped,)
    panels = {"stage": Panel(stage), "side": Panel(side), "builder": Panel(builder, "player"), "sheet": Panel(sheet)}

    def prompts(self, context):
        state, viewer = context.state, context.viewer
        mine = [one for one in state.figures() if state.controls(viewer, one.id)]
        flips = [offer(state, viewer, Flip(who=one.id), Text("Flip", "投げる"), one.name) for one in mine]
        sitting = [offer(state, viewer, Sit(), Text("Sit", "座る")), Link(Text("Choose a side", "面を選ぶ"), "builder")]
        return [Prompt("go", self.title, [Group(BLANK, flips + ([] if state.characters_of(viewer.seat) else sitting))])]


GAME = Coin()
