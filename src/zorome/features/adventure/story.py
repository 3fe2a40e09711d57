"""An adventure under way. Its script is writing, and how far the party has come is play."""

from typing import Any, ClassVar, Literal

from pydantic import PrivateAttr

from zorome import games
from zorome.core.faces import Expression
from zorome.core.game import Game
from zorome.core.guide import Guide
from zorome.core.model import Model
from zorome.core.parts import Part
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.features.adventure.held import NOWHERE, OPENING, OWN, Held, Present, held
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import Choice, Page, Scene
from zorome.kit.state import PartyState

State = PartyState[Any, Any, Any, Any]
Stage = Literal["gathering", "choosing", "casting", "checking", "fighting", "ended"]


SOMEONE = Text("someone", "誰か")


def with_who(words: Text, who: Text) -> Text:
    return Text(words.en.replace("{who}", who.en), words.ja.replace("{who}", who.ja))


class Told(Model):
    """A passage or a line, as the party was told it."""

    words: Text
    speaker: str = ""
    expression: Expression = "calm"


_DELETED = Choice(label=Text("…", "…"))


class Story(Model):
    game_id: str
    narrated: bool  # there is no GM
    stage: Stage = "gathering"
    step: int = 0  # counts the questions put to the party, so that a late vote is known for one
    scene_id: str = ""  # where the script has got to, which it keeps while the GM shows a scene of their own
    choice_at: int = 0
    aside: bool = False  # the GM has left the script for now
    votes: dict[str, str] = {}  # by seat
    attempters: list[str] = []
    who: Text = SOMEONE  # those whose attempt led to this scene
    awaited: str = ""  # the id of the check or the fight that the choice began
    flags: list[str] = []
    spent: list[str] = []  # "scene/id" of each choice that can be taken only once, and was
    called_off: list[str] = []  # the same, of each that is offered again: what led up to it has happened already
    visited: list[str] = []
    lead_in: list[Told] = []  # what brought the party here
    telling: list[Told] = []  # the scene, and what has happened in it
    news: int = 0  # how many of the last of those the latest choice brought
    private: dict[str, list[Text]] = {}  # by character, for this scene
    handouts: list[str] = []
    to_hand_out: list[str] = []  # these wait for the GM
    taught: list[str] = []
    fresh_lessons: list[str] = []
    recap: list[Text] = []

    _adventure: Held = PrivateAttr()

    @classmethod
    def running(cls, state: State) -> "Story | None":
        if story := state.parts[Progress].story:
            story._adventure = held(state)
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
    def adventure(self) -> Held:
        return self._adventure

    @property
    def scene(self) -> Scene:
        return self.adventure.scenes.get(self.scene_id, NOWHERE)

    @property
    def choice(self) -> Choice:
        return self.scene.choices.get(self.choice_at, _DELETED)

    @property
    def choice_key(self) -> str:
        return f"{self.scene_id}/{self.choice_at}"

    def pages(self, keys: list[str]) -> dict[str, Page]:
        """Those of these handouts that have not been deleted since."""
        written = self.adventure.cover.handouts
        return {key: written[key] for key in keys if key in written}

    def is_on_stage(self, state: State) -> bool:
        return state.parts[Present].scene == self.scene_id

    def is_waiting(self, state: State) -> bool:
        """Whether its own check or fight is still under way."""
        return self.awaited in state.asked or (state.fight is not None and state.fight.id == self.awaited)

    def check_of(self, choice: Choice) -> Any:
        return self.guide.check.model_validate(choice.check)

    def open_choices(self) -> list[int]:
        """A scene that has run dry offers its spent choices again, or failing that its last."""
        choices = self.scene.choices
        allowed = [key for key, choice in choices.items() if choice.holds(self.flags)]
        return [key for key in allowed if f"{self.scene_id}/{key}" not in self.spent] or allowed or list(choices)[-1:]

    def options(self, state: State) -> list[str]:
        """What can be voted for now: the ids of choices, or the characters who could attempt a check."""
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


def begin(state: State, adventure_id: str, narrated: bool) -> None:
    state.parts[Present].turn_to(adventure_id, OPENING)
    state.parts[Progress].story = Story(game_id=state.game_id, narrated=narrated)
    state.scripted, state.newcomers_wait = True, False


def put_away(state: State, blank_scene: str) -> None:
    state.parts[Present].turn_to(OWN, blank_scene)
    state.parts[Progress].story = None
    state.scripted = state.newcomers_wait = False


def voters(state: State) -> set[str]:
    """The seats that have a character in play, alive or not."""
    return {state.owners[one.id] for one in state.figures() if one.id in state.owners}


def living(state: State) -> list[str]:
    return [one.id for one in state.figures() if not (one.is_foe or one.dead)]
