"""The GM's steps of play on the stage: going to a scene, and saying its lines."""

from collections.abc import Iterator
from typing import Any, Literal

from zorome.core.commands import Command
from zorome.core.model import Id, ProseText
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import BLANK, Text
from zorome.features.adventure.cast import say
from zorome.features.adventure.commands import MOVED_ON, Jump
from zorome.features.adventure.held import SCENES, HeldScene, Present, held, present_scene
from zorome.features.adventure.script import ScriptLine
from zorome.features.adventure.story import State, Story, story_so_far, survey, take_up, with_who
from zorome.features.adventure.telling import show_scene
from zorome.kit.commands import if_fighting

NO_SUCH_LINE = Text("That line is not in the scene.", "そのセリフは、このシーンにありません。")


class SetScene(Command[Any]):
    """Add a scene to the adventure that is running, and go there."""

    type: Literal["set_scene"] = "set_scene"
    title: ProseText = BLANK
    words: ProseText = BLANK
    gm_note: ProseText = BLANK
    picture: Id = ""

    def run(self, play: Play[State]) -> None:
        adventure = held(play.state)
        scene = HeldScene(**self.model_dump(exclude={"type"}), rank=adventure.next_rank)
        if not scene.is_blank:
            play.state.writing.add(SCENES, adventure.place(play.id), scene)
        show_scene(play, play.id, self.words)


class GoToScene(Command[Any]):
    """A script keeps its place while the GM shows a scene in which it has nothing to do."""

    type: Literal["go_to_scene"] = "go_to_scene"
    scene: Id

    def _moves_the_script(self, state: State) -> bool:
        story, scene = Story.running(state), held(state).scene(self.scene)
        is_scripted = scene.is_scripted or survey(state).is_place(self.scene)
        return self.scene != story.scene_id and is_scripted if story else scene.has_effects

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        held(state).scene(self.scene)
        if self.scene == state.parts[Present].scene:
            raise Refused(Text("That scene is on the stage already.", "そのシーンは、すでに表示されています。"))
        if self._moves_the_script(state):
            yield from if_fighting(state)

    def run(self, play: Play[State]) -> None:
        state = play.state
        if self._moves_the_script(state):
            if not state.scripted:
                take_up(state, state.parts[Present].scene)
            Jump(scene=self.scene).run(play)
        else:
            first = self.scene not in state.parts[Present].said
            show_scene(play, self.scene, held(state).scene(self.scene).words if first else BLANK)


def lines_to_say(state: State) -> dict[int, ScriptLine]:
    """Those of the present scene that suit what has happened so far."""
    story = story_so_far(state)
    lines = {key: one for key, one in present_scene(state).lines.items() if story.allows(state, one)}
    return {key: one.model_copy(update={"words": with_who(one.words, story.who)}) for key, one in lines.items()}


class SayLine(Command[Any]):
    type: Literal["say_line"] = "say_line"
    scene: Id
    line: int

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        present = state.parts[Present]
        if self.scene != present.scene:
            raise Refused(MOVED_ON)
        if self.line not in lines_to_say(state):
            raise Refused(NO_SUCH_LINE)
        if self.line in present.said.get(self.scene, ()):
            yield Objection("said", Text("That line has been said already.", "そのセリフは、もう話しました。"))

    def run(self, play: Play[State]) -> None:
        line, said = lines_to_say(play.state)[self.line], play.state.parts[Present].said.setdefault(self.scene, [])
        if self.line not in said:
            said.append(self.line)
        say(play, line.speaker, line.words, line.expression)


COMMANDS = (SetScene, GoToScene, SayLine)
