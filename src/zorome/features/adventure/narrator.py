"""What a running adventure does by itself."""

from typing import Any

from zorome.core.commands import Command
from zorome.core.files import fold
from zorome.core.play import Play
from zorome.core.seats import ONLOOKER
from zorome.features.adventure.commands import Conclude, Decide, has_all_votes
from zorome.features.adventure.events import Narrated
from zorome.features.adventure.story import State, Story, living


def next_step(state: State) -> Command[Any] | None:
    if not state.scripted or state.moment():
        return None
    story = Story.of(state)
    for who in state.to_roll():
        if who in state.automatic:
            return story.guide.answer(who)
    if story.aside:
        return None
    if story.stage in ("checking", "fighting"):
        return None if story.is_waiting(state) else Conclude()
    if story.stage == "casting" and not story.options(state):
        return Conclude()
    if living(state) and has_all_votes(state, story) and len(leading := story.leading(state)) == 1:
        return Decide(step=story.step, scene=story.scene_id, option=leading[0])
    return story.guide.tend(state)


def teach(play: Play[Any], command: Command[Any]) -> None:
    """Add the adventure's lesson on each rule that has just come up in the open for the first time."""
    state = play.state
    if not state.scripted or play.secrecy != "open":
        return
    story = Story.of(state)
    lessons = story.adventure.lessons
    if len(story.taught) == len(lessons) or story.stage == "gathering":
        return
    lines = (event.tell(state, ONLOOKER) for event in play.events)
    for rule in [fold(rule) for line in lines if line for rule in line.rules]:
        if rule in lessons and rule not in story.taught:
            story.taught.append(rule)
            story.fresh_lessons.append(rule)
            play.tell(Narrated(kind="lesson", title=lessons[rule].title, words=lessons[rule].words))
