"""An adventure under way. It lives in the game's state, with its own copy of the script, so it is undone with it."""

from functools import lru_cache
from typing import Any, Literal

from zorome import games
from zorome.adventures.proofreading import guide_of
from zorome.adventures.script import Adventure, Choice, Scene
from zorome.core.game import Game
from zorome.core.guide import Guide
from zorome.core.model import Model
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text

State = GameState[Any]
Stage = Literal["gathering", "choosing", "casting", "checking", "fighting", "ended"]


@lru_cache(maxsize=32)
def _read(script: str) -> Adventure:
    return Adventure.model_validate_json(script)


class Story(Model):
    game_id: str
    script: str  # as one string, which costs nothing to copy or to compare with each command
    narrated: bool  # there is no GM
    stage: Stage = "gathering"
    step: int = 0  # counts the questions put to the party, so that a late vote is known for one
    scene_id: str = ""
    choice_at: int = 0
    aside: bool = False  # the GM has left the script for now
    votes: dict[str, str] = {}  # by seat
    attempters: list[str] = []
    flags: list[str] = []
    spent: list[str] = []  # "scene/place" of each choice that can be taken only once, and was
    visited: list[str] = []
    lead_in: list[Text] = []  # what brought the party here
    telling: list[Text] = []  # the scene, and what has happened in it
    private: dict[str, list[Text]] = {}  # by character, for this scene
    handouts: list[str] = []
    to_hand_out: list[str] = []  # these wait for the GM
    taught: list[str] = []
    fresh_lessons: list[str] = []
    recap: list[Text] = []

    @classmethod
    def of(cls, state: State) -> "Story":
        if not state.story:
            raise Refused(Text("No adventure is being played.", "進行中のシナリオはありません。"))
        return cls.model_validate(state.story)

    def keep(self, state: State) -> None:
        state.story = self.model_dump(mode="json")

    @property
    def game(self) -> Game[Any]:
        return games.load(self.game_id)

    @property
    def guide(self) -> Guide[Any]:
        return guide_of(self.game)

    @property
    def adventure(self) -> Adventure:
        return _read(self.script)

    @property
    def scene(self) -> Scene:
        return self.adventure.scenes[self.scene_id]

    @property
    def choice(self) -> Choice:
        return self.scene.choices[self.choice_at]

    def check_of(self, choice: Choice) -> Any:
        return self.guide.check.model_validate(choice.check)

    def open_choices(self) -> list[int]:
        """Never none: a scene that has run dry offers its spent choices again, or failing that its last."""
        choices = self.scene.choices
        allowed = [n for n, choice in enumerate(choices) if choice.holds(self.flags)]
        return [n for n in allowed if f"{self.scene_id}/{n}" not in self.spent] or allowed or [len(choices) - 1]

    def options(self, state: State) -> list[str]:
        """What can be voted for now: the places of choices, or the characters who could attempt a check."""
        if self.stage == "casting":
            return self.guide.able(state)
        return [str(n) for n in self.open_choices()] if self.stage == "choosing" else []

    def leading(self, state: State) -> list[str]:
        """The options with the most votes."""
        options, cast = self.options(state), list(self.votes.values())
        most = max(map(cast.count, options), default=0)
        return [option for option in options if cast.count(option) == most]


def voters(state: State) -> set[str]:
    """The seats that have a character in play, alive or not."""
    return {state.owners[one.id] for one in state.figures() if one.id in state.owners}


def living(state: State) -> list[str]:
    return [one.id for one in state.figures() if not (one.is_foe or one.dead)]
