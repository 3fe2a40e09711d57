"""The map's letters, directions and locks, in the vote on what to do."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from zorome.core.faces import Face
from zorome.core.offers import Link, Offer, Prompt
from zorome.core.panels import ViewContext
from zorome.core.text import BLANK, DOT, Text
from zorome.features.adventure.commands import LOCKED, Vote
from zorome.features.adventure.script.maps import DIRECTIONS
from zorome.features.adventure.story import State, Story, survey
from zorome.features.adventure.ways import Exit
from zorome.features.map.charting import as_seen

WHICH_WAY = Text("Which way?", "どちらへ進む？")


def _drawn_towards(context: ViewContext[Any], story: Story, exits: Sequence[Exit]) -> dict[str, Text]:
    """For each way that has no direction but the one that it is drawn in, that direction."""
    maps, words = survey(context.state), {}
    unsaid = {one.route.key: one.route for one in exits if not one.route.direction_from(story.scene_id)}
    for map_id, chart in {route.map_id: route.map for route in unsaid.values()}.items():
        plan, routes, _ = as_seen(maps, map_id, context.picture_size(chart.picture) if chart.picture else None)
        for route, link in zip(routes, plan.links, strict=True):
            if route.key in unsaid and not link.end:
                name = DIRECTIONS[link.direction]
                words[route.key] = Text(f"To the {name.en.lower()}", f"{name.ja}へ")
    return words


def _backers(state: State, story: Story, option: str) -> list[Face]:
    seats = (seat for seat, vote in story.votes.items() if vote == option)
    return [state.face_of(one).showing("calm") for seat in seats for one in list(state.characters_of(seat))[:1]]


def _with_ways(context: ViewContext[Any], story: Story, ballot: Prompt) -> Prompt:
    """The ways come after the scene's other choices, in the order of their letters."""
    state, (group,) = context.state, ballot.groups
    exits = survey(state).exits(story.scene_id)
    towards = _drawn_towards(context, story, exits)
    votes: dict[str, Offer] = {}
    decisions: list[Offer | Link] = []
    for one in group.offers:
        if isinstance(one, Offer) and isinstance(one.command, Vote):
            votes[one.command.option] = one
        else:
            decisions.append(one)
    ways = []
    for way in exits:
        option, hints = str(way.choice), [towards.get(way.route.key, BLANK), way.hint]
        if offered := votes.pop(option, None):
            hint = DOT.join(filter(None, [*hints, offered.hint]))
            ways.append(replace(offered, letter=way.letter, hint=hint, backers=_backers(state, story, option)))
        elif not way.is_open:
            why = DOT.join([Text("Locked", "鍵がかかっている"), way.hint]) if way.hint else LOCKED
            vote = Vote(step=story.step, scene=story.scene_id, option=option)
            ways.append(Offer(vote, way.label, refusal=why, letter=way.letter))
    offers = [*votes.values(), *ways, *decisions]
    return replace(
        ballot, title=WHICH_WAY if ways and not votes else ballot.title, groups=[replace(group, offers=offers)]
    )


def prompts(context: ViewContext[Any], asked: Sequence[Prompt]) -> Sequence[Prompt]:
    story = Story.running(context.state)
    if not (story and story.narrated and story.stage == "choosing" and story.adventure.cover.maps):
        return asked
    return [_with_ways(context, story, one) if one.key == f"story/{story.step}" else one for one in asked]
