"""Writing scenes, their lines and their exits. Each command takes an `adventure`, by default the running one."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from zorome.core.art import BACKDROPS
from zorome.core.commands import WritingCommand
from zorome.core.faces import Expression
from zorome.core.files import OneOf, parse
from zorome.core.model import NAME_LIMIT, Id, Prose, Remark
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.core.transfers import Brought, Intake
from zorome.features.adventure.cast import say
from zorome.features.adventure.held import NOWHERE, SCENES, Held, HeldScene, Present, held
from zorome.features.adventure.script import MOST_CHOICES, MOST_LINES, MOST_PRESENT, MOST_SCENES, Choice, ScriptLine
from zorome.features.adventure.story import State
from zorome.features.stage.going import NO_SUCH_LINE

K = TypeVar("K")
T = TypeVar("T")
Backdrop = Annotated[str, OneOf({"": Text("none", "なし"), **{key: one.name for key, one in BACKDROPS.items()}})]


def retyped(before: Text, typed: str | None) -> Text:
    return before if typed is None else before.retyped(typed)


def require_room(count: int, most: int, what: Text) -> None:
    if count >= most:
        full = Text(
            "There is room for {n} {what}. Delete one first.",
            "{what}は{n}件までです。先に不要なものを削除してください。",
        )
        raise Refused(full.format(n=most, what=what))


def new_line_id(play: Play[State]) -> int:
    """Never that of a line or an exit that was deleted, which play may still remember."""
    return int(play.new_id(), 16)


def moved(items: Mapping[K, T], key: K, before: K | None) -> dict[K, T]:
    order = [other for other in items if other != key]
    order.insert(order.index(before) if before in order else len(order), key)
    return {each: items[each] for each in order}


class InAdventure(WritingCommand[Any]):
    adventure: Id = ""

    def held(self, state: State) -> Held:
        return held(state, self.adventure)


class AddScene(InAdventure):
    """At the end of the list. Its id is the command's."""

    type: Literal["add_scene"] = "add_scene"
    title: Remark = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        require_room(len(self.held(state).scenes), MOST_SCENES, Text("scenes", "シーン"))
        return ()

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        scene = HeldScene(title=Text.same(self.title), rank=adventure.next_rank)
        play.state.writing.put(SCENES, adventure.place(play.id), scene)


class OnAScene(InAdventure):
    scene: Id = ""  # left out, the present one

    def key(self, state: State) -> str:
        return self.scene or state.parts[Present].scene

    def is_present(self, state: State) -> bool:
        present = state.parts[Present]
        return (self.held(state).id, self.key(state)) == (present.adventure, present.scene)

    def before(self, state: State) -> HeldScene:
        """The present scene can be written in even if nothing is kept of it yet."""
        adventure, key = self.held(state), self.key(state)
        if self.is_present(state) and key not in adventure.scenes:
            return NOWHERE.model_copy(update={"rank": adventure.next_rank})
        return adventure.scene(key)

    @abstractmethod
    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]: ...

    def run(self, play: Play[State]) -> None:
        state, scene = play.state, self.before(play.state)
        changed = scene.model_copy(update=self.changes(play, scene))
        state.writing.put(SCENES, self.held(state).place(self.key(state)), changed)


class EditScene(OnAScene):
    """Change the parts that are given, and leave the rest."""

    type: Literal["edit_scene"] = "edit_scene"
    title: Remark | None = None
    subtitle: Remark | None = None
    words: Prose | None = None
    gm_note: Prose | None = None
    picture: Id | None = None
    backdrop: Backdrop | None = None  # it takes the place of a picture
    present: Annotated[list[Id], Field(max_length=MOST_PRESENT)] | None = None

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        texts = ("title", "subtitle", "words", "gm_note")
        changes: dict[str, Any] = {name: retyped(getattr(scene, name), getattr(self, name)) for name in texts}
        if self.backdrop is not None:
            changes |= {"backdrop": self.backdrop, "picture": ""}
        if self.picture is not None:
            changes["picture"] = self.picture
        if self.present is not None:
            cast = self.held(play.state).cast
            # Those who were there keep their places on the stage.
            changes["present"] = [
                key for key in dict.fromkeys(scene.present + self.present) if key in self.present and key in cast
            ]
        if self.is_present(play.state):
            self._announce(play, scene, scene.model_copy(update=changes))
        return changes

    def _announce(self, play: Play[State], before: HeldScene, after: HeldScene) -> None:
        """The log says what the players have been shown."""
        if after.title and after.title != before.title:
            play.note(Text("Scene: {title}", "シーン：{title}"), title=after.title)
        if after.picture and after.picture != before.picture:
            play.note(Text("The scene has a new picture.", "シーンの画像が変わりました。"))
        if after.words and after.words != before.words:
            say(play, "", after.words)


class MoveScene(OnAScene):
    type: Literal["move_scene"] = "move_scene"
    above: Id = ""  # the scene that it goes before; left out, it goes last

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        adventure = self.held(play.state)
        if not self.above:
            return {"rank": adventure.next_rank}
        high = adventure.scene(self.above).rank
        low = max((one.rank for one in adventure.scenes.values() if one.rank < high), default=high - 2)
        if low < (low + high) / 2 < high:
            return {"rank": (low + high) / 2}
        # The gap has been halved as often as a number can be.
        for rank, (key, one) in enumerate(adventure.in_order().items()):
            play.state.writing.put(SCENES, adventure.place(key), one.model_copy(update={"rank": rank}))
        return self.changes(play, scene)


class DeleteScene(InAdventure):
    """The exits that lead to it stay, and lead there again if it is put back."""

    type: Literal["delete_scene"] = "delete_scene"
    scene: Id

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        adventure.scene(self.scene)
        play.state.writing.drop(SCENES, adventure.place(self.scene))


class WriteLine(OnAScene):
    """With no `line`, it adds one."""

    type: Literal["write_line"] = "write_line"
    line: int | None = None
    speaker: Id = ""
    expression: Expression = "calm"
    words: Prose

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        if not self.words.strip():
            raise Refused(Text("A line needs some words.", "セリフを入力してください。"))
        if self.speaker and self.speaker not in self.held(play.state).cast:
            raise Refused(Text("That person is not in the cast.", "その人物は、登場人物にいません。"))
        if self.line is None:
            require_room(len(scene.lines), MOST_LINES, Text("lines in a scene", "1シーンのセリフ"))
            key, line = new_line_id(play), ScriptLine(words=Text.same(self.words))
        elif self.line in scene.lines:
            key, line = self.line, scene.lines[self.line]
        else:
            raise Refused(NO_SUCH_LINE)
        typed = {"speaker": self.speaker, "expression": self.expression, "words": retyped(line.words, self.words)}
        return {"lines": scene.lines | {key: line.model_copy(update=typed)}}


class MoveLine(OnAScene):
    type: Literal["move_line"] = "move_line"
    line: int
    above: int | None = None  # the line that it goes before; left out, it goes last

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        if self.line not in scene.lines:
            raise Refused(NO_SUCH_LINE)
        return {"lines": moved(scene.lines, self.line, self.above)}


class DeleteLine(OnAScene):
    type: Literal["delete_line"] = "delete_line"
    line: int

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        return {"lines": {key: line for key, line in scene.lines.items() if key != self.line}}


class AddExit(OnAScene):
    """A choice that only leads to another scene."""

    type: Literal["add_exit"] = "add_exit"
    to: Id
    label: Annotated[Remark, Field(max_length=NAME_LIMIT)] = ""

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        self.held(play.state).scene(self.to)
        require_room(len(scene.choices), MOST_CHOICES, Text("choices in a scene", "1シーンの選択肢"))
        choice = Choice(label=Text.same(self.label) or Text("Go on", "先へ進む"), to=self.to)
        return {"choices": scene.choices | {new_line_id(play): choice}, "ending": False}


class DeleteChoice(OnAScene):
    type: Literal["delete_choice"] = "delete_choice"
    choice: int

    def changes(self, play: Play[State], scene: HeldScene) -> dict[str, Any]:
        return {"choices": {key: choice for key, choice in scene.choices.items() if key != self.choice}}


def scene_picture(brought: Brought) -> Intake:
    return Intake(parse(EditScene, {"scene": brought.params.get("scene", ""), "picture": brought.picture}))


COMMANDS = (AddScene, EditScene, MoveScene, DeleteScene, WriteLine, MoveLine, DeleteLine, AddExit, DeleteChoice)
