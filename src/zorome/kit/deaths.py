"""A foe dies when the rules say so. A character's death waits for whoever leads the table."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from pydantic import model_validator

from zorome.core.commands import Sender
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.kit.actors import Actor
from zorome.kit.commands import OnActor, announce
from zorome.kit.state import S, State


def die(state: State, actor: Actor) -> None:
    actor.at_deaths_door = False
    actor.die()
    state.excuse(actor)


def meet_death(state: State, actor: Actor) -> None:
    """The rules have killed it."""
    if actor.is_foe:
        die(state, actor)
    else:
        actor.at_deaths_door = True
        state.excuse(actor)


def announce_death(play: Play[S], actor: Actor) -> None:
    headline = Text("{who} has died.", "{who}は命を落としました。")
    if actor.at_deaths_door:
        headline = Text("{who} is at death’s door.", "{who}は死の淵にいます。")
    announce(play, actor, headline, *play.state.wording.death_rules)


class ConfirmDeath(OnActor[Any]):
    type: Literal["confirm_death"] = "confirm_death"
    sender: ClassVar[Sender] = "host"
    spared: bool = False

    @model_validator(mode="before")
    @classmethod
    def _also_takes_dies(cls, data: Any) -> Any:
        """Released programs for Kult say the opposite of `spared`."""
        if not (isinstance(data, dict) and isinstance(data.get("dies"), bool)):
            return data
        return {key: value for key, value in data.items() if key != "dies"} | {"spared": not data["dies"]}

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        actor = state.actor(self.who, viewer)
        if not actor.at_deaths_door:
            raise Refused(Text("{who} is not at death’s door.", "{who}は死の淵にはいません。").format(who=actor.label))
        return ()

    def run(self, play: Play[State]) -> None:
        actor = play.state.actor(self.who)
        if self.spared:
            actor.at_deaths_door = False
            actor.survive()
            spared = Text("{who} clings to life, fatally wounded.", "{who}は致命傷ながら、一命を取りとめました。")
            announce(play, actor, spared, *play.state.wording.death_rules)
        else:
            die(play.state, actor)
            announce_death(play, actor)
