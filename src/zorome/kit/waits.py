"""Whom a party's play waits for, and the step that the table would take for each."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from zorome.core.commands import Command
from zorome.core.text import Text
from zorome.core.waits import THE_HOST, Wait
from zorome.kit.checks import Answering
from zorome.kit.deaths import ConfirmDeath
from zorome.kit.state import S

_DEATH = Text("Confirms {who}’s death, as the rules have it", "ルールどおり、{who}の死亡を確定します")
_CHECK = Text("Rolls {who}’s check", "{who}の判定を振ります")
_MOVE = Text("{who} does the sensible thing", "{who}の行動は、おまかせになります")


def party_waits(state: S, answer: type[Answering[S]], move: Callable[[S, str], Command[Any]]) -> Iterator[Wait]:
    """`move` is what a character whom a fight awaits does when nobody chooses for it."""
    for one in state.deaths:
        yield Wait(f"death/{one.id}", THE_HOST, _DEATH.format(who=one.label), partial(ConfirmDeath, who=one.id))
    for one in map(state.actor, state.awaited()):
        if one.at_deaths_door or one.id not in state.owners or state.is_automatic(one.id):
            continue
        seat = state.owners[one.id]
        if owed := state.owed_by(one.id):
            roll = partial(answer, who=one.id, request=owed[0].id)
            yield Wait(f"check/{one.id}/{owed[0].id}", seat, _CHECK.format(who=one.label), roll)
        else:
            key = f"move/{one.id}/{state.moment()}"
            yield Wait(key, seat, _MOVE.format(who=one.label), partial(move, state, one.id))
