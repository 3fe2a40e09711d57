"""The map's letters and locks, in the vote on what to do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from zorome.core.offers import Link, Offer, Prompt
from zorome.core.panels import ViewContext
from zorome.core.text import DOT, Text
from zorome.features.adventure.commands import LOCKED, Vote
from zorome.features.adventure.story import Story, survey


def prompts(context: ViewContext[Any], asked: Sequence[Prompt]) -> Sequence[Prompt]:
    story = Story.running(context.state)
    if not (story and story.narrated and story.stage == "choosing" and story.adventure.cover.maps):
        return asked
    exits = {str(one.choice): one for one in survey(context.state).exits(story.scene_id)}

    def lettered(one: Offer | Link) -> Offer | Link:
        if isinstance(one, Offer) and isinstance(one.command, Vote) and (way := exits.pop(one.command.option, None)):
            return replace(one, letter=way.letter, hint=DOT.join(filter(None, [way.hint, one.hint])))
        return one

    def with_ways(ballot: Prompt) -> Prompt:
        (group,) = ballot.groups
        offers = list(map(lettered, group.offers))
        for option, way in exits.items():
            vote = Vote(step=story.step, scene=story.scene_id, option=option)
            why = DOT.join(filter(None, [Text("Locked", "鍵がかかっている"), way.hint])) if way.hint else LOCKED
            offers.append(Offer(vote, way.label, refusal=why, letter=way.letter))
        return replace(ballot, groups=[replace(group, offers=offers)])

    return [with_ways(one) if one.key == f"story/{story.step}" else one for one in asked]
