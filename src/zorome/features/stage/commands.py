"""Going to a new scene, and editing the present one."""

from typing import Any, Literal

from zorome.core.commands import Command, WritingCommand
from zorome.core.model import Id, Prose, ProseText, Remark
from zorome.core.play import Play
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.transfers import Brought, Intake
from zorome.features.stage.state import SCENES, Scene, Stage, present_scene

State = GameState[Any]


def _announce(play: Play[State], before: Scene, scene: Scene) -> None:
    if scene.title and scene.title != before.title:
        play.note(Text("Scene: {title}", "シーン：{title}"), title=scene.title)
    else:
        play.note(Text("The scene was edited.", "シーンを編集しました。"), gm_only=True)


class SetScene(Command[Any]):
    """Go to a new scene."""

    type: Literal["set_scene"] = "set_scene"
    title: ProseText = BLANK
    words: ProseText = BLANK
    gm_note: ProseText = BLANK
    picture: Id = ""

    def run(self, play: Play[State]) -> None:
        scene = Scene(title=self.title, words=self.words, gm_note=self.gm_note, picture=self.picture)
        _announce(play, present_scene(play.state), scene)
        play.state.writing.add(SCENES, play.id, scene)
        play.state.parts[Stage].scene = play.id


def _retyped(before: Text, typed: str | None) -> Text:
    """Words that were left as they stood keep their translation."""
    unchanged = typed is None or typed.strip() in {words.strip() for words in (before.en, before.ja) if words}
    return before if unchanged else Text.same(typed)


class EditScene(WritingCommand[Any]):
    """Change the parts of the present scene that are given, and leave the rest."""

    type: Literal["edit_scene"] = "edit_scene"
    title: Remark | None = None
    words: Prose | None = None
    gm_note: Prose | None = None
    picture: Id | None = None

    def run(self, play: Play[State]) -> None:
        before = present_scene(play.state)
        scene = Scene(
            title=_retyped(before.title, self.title),
            words=_retyped(before.words, self.words),
            gm_note=_retyped(before.gm_note, self.gm_note),
            picture=before.picture if self.picture is None else self.picture,
        )
        _announce(play, before, scene)
        play.state.writing.put(SCENES, play.state.parts[Stage].scene, scene)


def scene_picture(brought: Brought) -> Intake:
    return Intake(EditScene(picture=brought.picture))
