"""A free action in a fight, which the GM allows or calls a check for. The fight does not wait for their word."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, Literal

from zorome.core.offers import Group, Link, Prompt, offer
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.kit.actors import Actor
from zorome.kit.commands import OnActor, announce, fight_of
from zorome.kit.state import State


def propose(play: Play[Any], actor: Actor, what: str) -> None:
    """With no GM it is only told."""
    if not play.viewer.is_gm and any(member.role == "gm" for member in play.state.seats.values()):
        fight_of(play.state).proposals[actor.id] = Text.same(what)


class Allow(OnActor[Any]):
    type: Literal["allow_action"] = "allow_action"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        state.actor(self.who)
        if self.who not in fight_of(state).proposals:
            raise Refused(Text("That has been settled already.", "その行動は、すでに裁定済みです。"))
        return ()

    def run(self, play: Play[State]) -> None:
        del fight_of(play.state).proposals[self.who]
        allowed = Text("The GM allows what {who} tried.", "GMは、{who}の行動を認めました。")
        announce(play, play.state.actor(self.who), allowed)
        play.alert(self.who)


def prompts(state: State, viewer: Viewer, ask: Link) -> Iterator[Prompt]:
    """`ask` opens the game's form for asking a check."""
    proposals = state.fight.proposals if state.fight and viewer.is_gm else {}
    for who in filter(state.actors.__contains__, proposals):
        allow = offer(state, viewer, Allow(who=who), Text("Allow it", "そのまま認める"))
        check = replace(ask, label=Text("Call for a check", "判定を求める"), arg=who)
        title = Text("{who} tries something else", "{who}のその他の行動").format(who=state.actor(who).label)
        yield Prompt(f"proposal/{who}", title, [Group(BLANK, [allow, check])], proposals[who], urgent=True)
