"""A foe dies when the rules say so. A character's death waits for whoever leads the table."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from pydantic import model_validator

from zorome.core.commands import Sender
from zorome.core.model import Id
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused, not_yours
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.kit.actors import Actor
from zorome.kit.commands import OnActor, announce, if_fighting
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
    if actor.is_dead and not actor.is_foe:
        play.remember("death")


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


def looks_after(state: State, viewer: Viewer, who: str) -> bool:
    """Its player, or if it has none at the table, whoever leads."""
    return state.owns(viewer, who) or (viewer.leads and state.owners.get(who) not in state.seats)


class PassOn(OnActor[Any]):
    """All that a dead character had goes to a living one."""

    type: Literal["pass_on"] = "pass_on"
    sender: ClassVar[Sender] = "player"
    to: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not (viewer.is_gm or looks_after(state, viewer, self.who)):
            raise not_yours()
        dead, heir = state.actor(self.who, viewer), state.actor(self.to, viewer)
        if dead.is_foe or heir.is_foe or not dead.is_dead or heir.is_dead:
            raise Refused(
                Text(
                    "Things pass from a dead character to a living one.",
                    "遺品は、死亡したキャラクターから、生きている仲間へ渡します。",
                )
            )
        if not dead.has_things:
            raise Refused(Text("Nothing is left to pass on.", "渡せる遺品は、もうありません。"))
        return if_fighting(state)

    def run(self, play: Play[State]) -> None:
        dead, heir = play.state.actor(self.who), play.state.actor(self.to)
        dead.leave_things_to(heir)
        announce(
            play, heir, Text("{who} takes {dead}’s things.", "{who}は、{dead}の遺品を受け取りました。"), dead=dead.label
        )
