"""Playing an adventure through with nobody at the table: the real commands, on varied choices."""

import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from zorome.core.commands import Command
from zorome.core.dice import RandomDice
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.core.panels import ViewContext
from zorome.core.play import Play
from zorome.core.seats import REFEREE, Viewer
from zorome.core.serialising import read_one_of, restore
from zorome.core.writing import Writing
from zorome.features.adventure import narrator
from zorome.features.adventure.commands import AddCompanion, BeginAdventure, Decide
from zorome.features.adventure.held import hold
from zorome.features.adventure.script import PARTY_SIZES, Adventure
from zorome.features.adventure.story import State, Story, begin, living
from zorome.features.adventure.telling import free_companions
from zorome.features.automatic.commands import by_tactic

MOST_RUNS = 100_000
MOST_CHOICES = 1_000
MOST_STEPS_IN_A_FIGHT = 1_500
# The tactics never run away and seldom lose, so this share of fights is broken off each way, to see what follows.
BROKEN_OFF = 0.1
_HOST = Viewer("", "host")


@dataclass
class Report:
    runs: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    deaths: int = 0
    runs_with_a_death: int = 0
    seen: set[str] = field(default_factory=set)


class Run:
    broken_off = BROKEN_OFF

    def __init__(self, game: Game[Any], adventure_id: str, writing: Writing, chance: random.Random, pack: Pack) -> None:
        self.game, self.chance, self.dice, self.seeds = game, chance, RandomDice(chance), count()
        self.state: State = restore(game, {}, pack)
        self.state.writing = writing
        begin(self.state, adventure_id, narrated=True)

    def do(self, command: Command[Any]) -> Play[Any]:
        play = Play(self.state, REFEREE, self.dice, str(next(self.seeds)))
        command.perform(play, overrule=True)
        return play

    def _end_fight(self, result: str) -> None:
        self.do(read_one_of(self.game.commands, {"type": "end_fight", "result": result}))

    def _last_word(self) -> Command[Any] | None:
        """What the game waits for its host to say, which is to confirm a death."""
        prompts = self.game.prompts(ViewContext(self.state, _HOST, {}, {}))
        offers = (one for prompt in prompts if prompt.urgent for group in prompt.groups for one in group.offers)
        return next((one.command for one in offers if hasattr(one, "command")), None)

    def settle(self) -> None:
        if self.state.fight:
            fate = self.chance.random()
            if fate < 2 * self.broken_off:
                self._end_fight("flight" if fate < self.broken_off else "defeat")
        for steps in count():
            if steps == MOST_STEPS_IN_A_FIGHT and self.state.moment():
                self._end_fight("flight")
            state = self.state
            command = self.game.follow_up(state) or by_tactic(state) or narrator.next_step(state) or self._last_word()
            if command is None:
                return
            self.do(command)

    def make_up_numbers(self, size: int) -> None:
        while len(living(self.state)) < size and (free := list(free_companions(self.state, Story.of(self.state)))):
            self.do(AddCompanion(ready=self.chance.choice(free)))

    def play(self) -> Story:
        size = self.chance.randint(1, PARTY_SIZES)
        self.make_up_numbers(size)
        self.do(BeginAdventure())
        for _ in range(MOST_CHOICES):
            self.settle()
            self.make_up_numbers(size)
            story = Story.of(self.state)
            if not (living(self.state) and (options := story.options(self.state))):
                break
            self.do(Decide(step=story.step, option=self.chance.choice(options)))
        return Story.of(self.state)


def playtest(game: Game[Any], adventure: Adventure, runs: int, seed: int) -> Report:
    report, writing = Report(runs), Writing()  # shared, so that the script is read once
    adventure_id = hold(writing, adventure)
    for number in range(runs):
        run = Run(game, adventure_id, writing, random.Random(f"{seed}/{number}"), game.default_pack)
        story = run.play()
        if story.stage == "ended":
            report.endings[story.scene_id] += 1
        deaths = sum(one.dead and not one.is_foe for one in run.state.figures())
        report.deaths += deaths
        report.runs_with_a_death += bool(deaths)
        report.seen.update(story.visited)
    return report
