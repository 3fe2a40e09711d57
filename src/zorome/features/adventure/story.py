"""An adventure under way. Its script is writing, and how far the party has come is play."""

from typing import Any, ClassVar, Literal

from pydantic import PrivateAttr

from zorome import games
from zorome.core.game import Game
from zorome.core.guide import Guide
from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.play import short_id
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.writing import Collection
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import Adventure, Choice, Scene
from zorome.kit.state import PartyState

State = PartyState[Any, Any, Any, Any]
Stage = Literal["gathering", "choosing", "casting", "checking", "fighting", "ended"]


SCRIPTS = Collection("adventures", Adventure)


class Story(Model):
    game_id: str
    adventure_id: str
    narrated: bool  # there is no GM
    stage: Stage = "gathering"
    step: int = 0  # counts the questions put to the party, so that a late vote is known for one
    scene_id: str = ""
    choice_at: int = 0
    aside: bool = False  # the GM has left the script for now
    votes: dict[str, str] = {}  # by seat
    attempters: list[str] = []
    awaited: str = ""  # the id of the check or the fight that the choice began
    flags: list[str] = []
    spent: list[str] = []  # "scene/place" of each choice that can be taken only once, and was
    called_off: list[str] = []  # the same, of each that is offered again: what led up to it has happened already
    visited: list[str] = []
    lead_in: list[Text] = []  # what brought the party here
    telling: list[Text] = []  # the scene, and what has happened in it
    private: dict[str, list[Text]] = {}  # by character, for this scene
    handouts: list[str] = []
    to_hand_out: list[str] = []  # these wait for the GM
    taught: list[str] = []
    fresh_lessons: list[str] = []
    recap: list[Text] = []

    _adventure: Adventure = PrivateAttr()

    @classmethod
    def running(cls, state: State) -> "Story | None":
        if story := state.parts[Progress].story:
            story._adventure = state.writing[SCRIPTS][story.adventure_id]
        return story

    @classmethod
    def of(cls, state: State) -> "Story":
        if (story := cls.running(state)) is None:
            raise Refused(Text("No adventure is being played.", "進行中のシナリオはありません。"))
        return story

    @property
    def game(self) -> Game[Any]:
        return games.load(self.game_id)

    @property
    def guide(self) -> Guide[Any]:
        return guide_of(self.game)

    @property
    def adventure(self) -> Adventure:
        return self._adventure

    @property
    def scene(self) -> Scene:
        return self.adventure.scenes[self.scene_id]

    @property
    def choice(self) -> Choice:
        return self.scene.choices[self.choice_at]

    @property
    def choice_key(self) -> str:
        return f"{self.scene_id}/{self.choice_at}"

    def is_waiting(self, state: State) -> bool:
        """Whether its own check or fight is still under way."""
        return self.awaited in state.asked or (state.fight is not None and state.fight.id == self.awaited)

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
        options, cast = self.options(state), [vote for seat, vote in self.votes.items() if seat in state.seats]
        most = max(map(cast.count, options), default=0)
        return [option for option in options if cast.count(option) == most]


class Progress(Part):
    key: ClassVar[str] = "adventure"
    story: Story | None = None


def begin(state: State, adventure: Adventure, narrated: bool) -> None:
    # Named by what it says, so that opening it again stores nothing.
    key = short_id(adventure.model_dump_json(exclude_defaults=True))
    state.writing.add(SCRIPTS, key, adventure)
    state.parts[Progress].story = Story(game_id=state.game_id, adventure_id=key, narrated=narrated)
    state.scripted, state.newcomers_wait = True, False


def put_away(state: State) -> None:
    state.parts[Progress].story = None
    state.scripted = state.newcomers_wait = False


def voters(state: State) -> set[str]:
    """The seats that have a character in play, alive or not."""
    return {state.owners[one.id] for one in state.figures() if one.id in state.owners}


def living(state: State) -> list[str]:
    return [one.id for one in state.figures() if not (one.is_foe or one.dead)]
