"""The six ready adventurers, and a random one."""

from collections.abc import Sequence
from dataclasses import dataclass

from zorome.core.faces import Face
from zorome.core.lines import Term
from zorome.core.offers import Offer, offer
from zorome.core.panels import ViewContext
from zorome.core.text import DOT, Text
from zorome.games.fantasy.commands.roster import TakeRandom, TakeReady
from zorome.games.fantasy.model import drafts, names
from zorome.games.fantasy.model.state import State


@dataclass(slots=True)
class Candidate:
    id: str
    face: Face
    role: Text
    specialties: Text
    numbers: Sequence[Term]
    take: Offer


@dataclass(slots=True)
class Gallery:
    candidates: Sequence[Candidate]
    random: Offer


def gallery(context: ViewContext[State]) -> Gallery:
    state, viewer = context.state, context.viewer
    candidates = [
        Candidate(
            key,
            state.usual_face(one.sheet.name),
            one.role,
            DOT.join(names.SPECIALTIES[specialty] for specialty in one.sheet.specialties),
            [Term(score, names.SHORT_ABILITIES[ability]) for ability, score in one.sheet.abilities.items()],
            offer(state, viewer, TakeReady(ready=key), one.sheet.name, one.about),
        )
        for key, one in drafts.ready().items()
    ]
    return Gallery(candidates, offer(state, viewer, TakeRandom(), Text("Surprise me", "ランダムにつくる")))
