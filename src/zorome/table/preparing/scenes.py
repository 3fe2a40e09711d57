"""Editing the scene, and portraits. Both are part of the game, so they can be undone."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.model import Id, Prose, Remark
from zorome.core.play import Play
from zorome.core.refusal import Objection, not_yours
from zorome.core.rulings import SetScene
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text

State = GameState[Any]


def _retyped(before: Text, typed: str | None) -> Text:
    """Words that were left as they stood keep their translation."""
    unchanged = typed is None or typed.strip() in {words.strip() for words in (before.en, before.ja) if words}
    return before if unchanged else Text.same(typed)


class EditScene(Command[Any]):
    """Change the parts that are given, and leave the rest."""

    type: Literal["edit_scene"] = "edit_scene"
    title: Remark | None = None
    words: Prose | None = None
    gm_note: Prose | None = None
    picture: Id | None = None

    def run(self, play: Play[State]) -> None:
        scene = play.state.scene
        SetScene(
            title=_retyped(scene.title, self.title),
            words=_retyped(scene.words, self.words),
            gm_note=_retyped(scene.gm_note, self.gm_note),
            picture=scene.picture if self.picture is None else self.picture,
        ).run(play)


class SetPortrait(Command[Any]):
    """With no picture, the portrait is taken away."""

    type: Literal["set_portrait"] = "set_portrait"
    sender: ClassVar[Sender] = "player"
    who: Id
    picture: Id = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not (viewer.is_gm or state.owns(viewer, self.who)):
            raise not_yours()
        state.figure(viewer, self.who)
        return ()

    def run(self, play: Play[State]) -> None:
        figure = play.state.figure(play.viewer, self.who)
        play.state.portraits.pop(self.who, None)
        if self.picture:
            play.state.portraits[self.who] = self.picture
        changed = Text("{who}’s portrait was changed.", "{who}の顔画像を変更しました。")
        play.note(changed, gm_only=figure.is_foe, who=figure.name)
