"""The larger edits: a new adventure, a copy of a scene, and what kind of thing a choice is."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from zorome.core.commands import WritingCommand
from zorome.core.letters import first_letters
from zorome.core.model import NAME_LIMIT, Id, Name
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.adventure import library
from zorome.features.adventure.held import COVERS, SCENES, hold
from zorome.features.adventure.script import FINER_RESULTS, RESULTS, Adventure, Scene
from zorome.features.adventure.story import State, Story
from zorome.features.editor.commands import AtPlace
from zorome.features.editor.rewriting import Rewriter, as_name
from zorome.features.editor.shapes import GONE, UNNAMED, Shape
from zorome.features.editor.state import stored_at
from zorome.features.sound.state import FIGHT_SOUNDS
from zorome.features.stage.scene_writing import AddScene, InAdventure, MoveScene, new_line_id, require_room

MOST_ADVENTURES = 50
ChoiceKind = Literal["way", "check", "fight", "trap", "reward"]
CHOICE_KINDS: dict[ChoiceKind, Text] = {
    "way": Text("Way on", "移動"),
    "check": Text("Check", "判定"),
    "fight": Text("Fight", "戦闘"),
    "trap": Text("Trap", "罠"),
    "reward": Text("Treasure", "宝物"),
}
_GOOD, _BAD = ("success", "victory"), ("failure", "defeat")
_TRIAL = ("to", "everyone", *RESULTS, *FINER_RESULTS, *RESULTS["check"], *RESULTS["fight"])


def kind_of_choice(choice: dict[str, Any]) -> ChoiceKind:
    return next((kind for kind in CHOICE_KINDS if choice.get(kind) is not None), "way")


def _as_copy(title: Text) -> Text:
    short = Text(*(first_letters(words, NAME_LIMIT - 8)[: NAME_LIMIT - 8] for words in (title.en, title.ja)))
    return (Text.same("{x} (2)") if title.en == title.ja else Text("{x} (copy)", "{x}（コピー）")).format(x=short)


class NewAdventure(WritingCommand[Any]):
    """A blank one, or a copy of a bundled one. Its id is the command's."""

    type: Literal["new_adventure"] = "new_adventure"
    like: Id = ""

    def _start(self, state: State) -> Adventure:
        if not self.like:
            return Adventure(title=UNNAMED, scenes={"start": Scene(title=UNNAMED)})
        bundled = library.bundled(self.like)
        if bundled.game.id != state.game_id:
            raise Refused(Text("That adventure is for the other game.", "そのシナリオは、別のゲーム用です。"))
        return bundled.adventure.model_copy(update={"title": _as_copy(bundled.adventure.title)})

    def run(self, play: Play[State]) -> None:
        require_room(len(play.state.writing[COVERS]), MOST_ADVENTURES, Text("adventures", "シナリオ"))
        hold(play.state.writing, self._start(play.state), play.id)


class CopyScene(InAdventure):
    """The copy follows it in the list. Its id is the command's."""

    type: Literal["copy_scene"] = "copy_scene"
    scene: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        return AddScene(adventure=self.adventure).objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        adventure = self.held(play.state)
        scene, order = adventure.scene(self.scene), [*adventure.in_order(), ""]
        copy = scene.model_copy(update={"title": _as_copy(scene.title or UNNAMED), "rank": adventure.next_rank})
        play.state.writing.put(SCENES, adventure.place(play.id), copy)
        if sound := play.state.writing[FIGHT_SOUNDS].get(adventure.place(self.scene)):
            play.state.writing.put(FIGHT_SOUNDS, adventure.place(play.id), sound)
        MoveScene(adventure=self.adventure, scene=play.id, above=order[order.index(self.scene) + 1]).run(play)


class ShapeChoice(AtPlace):
    """Change a choice's kind, or at `choices` add one. `value` or `new` is a way's scene or a fight's foe."""

    type: Literal["shape_choice"] = "shape_choice"
    kind: ChoiceKind
    value: Id = ""
    new: Name | None = None

    def _is_under_way(self, state: State) -> bool:
        story = Story.running(state)
        if story is None or story.stage not in ("casting", "checking", "fighting"):
            return False
        return (story.adventure.id, story.choice_key) == (self.held(state).id, "/".join(self.path[1::2]))

    def _reshaped(self, choice: dict[str, Any], body: Any) -> dict[str, Any]:
        """Where it led and what its results said are carried over."""
        was = kind_of_choice(choice)
        good = next((choice[key] for key in _GOOD if key in choice), {"to": choice.get("to", "")})
        bad: dict[str, Any] = next((choice[key] for key in _BAD if key in choice), {})
        kept = {key: value for key, value in choice.items() if key not in (*_TRIAL, was)}
        if self.kind == "check":
            return kept | {"check": body, "success": good, "failure": bad}
        if self.kind == "fight":
            return kept | {"fight": body, "victory": good, "flight": {}, "defeat": bad}
        return dict(good) | kept | ({"to" if self.kind == "way" else self.kind: body} if body else {})

    def _body(self, play: Play[State], choice: Shape) -> Any:
        if self.kind == "fight":
            foe = self.picked(play, choice.at(("fight", "foes", "0", "entry", "foe")), self.value, self.new)
            return {"foes": [{"entry": {"foe": foe}}]}
        if self.kind == "way":
            return self.picked(play, choice.fields["to"], self.value, self.new) if self.value or self.new else ""
        if self.kind == "reward":
            return {"items": []}
        return Rewriter(self.known(play.state)).starter(choice.fields[self.kind])

    def change(self, play: Play[State], shape: Shape) -> None:
        if self.path[::2] != ["scenes", "choices"]:
            raise Refused(GONE)
        if self._is_under_way(play.state):
            raise Refused(Text("The party is in the middle of this choice.", "この選択肢は、いま進行中です。"))
        body, scene = self._body(play, shape.item or shape), tuple(self.path[:2])
        if shape.item:
            target = self.held(play.state).scenes.get(body) if self.kind == "way" else None
            choice = self._reshaped({"label": as_name(to_jsonable_python(target.title) if target else "")}, body)
            self.rewrite(play.state, lambda *_: None, (*scene, "ending"))
            self.rewrite(play.state, lambda _, choices: {**(choices or {}), str(new_line_id(play)): choice})
        elif stored_at(play.state, self.held(play.state), tuple(self.path)) is None:
            raise Refused(GONE)
        else:
            self.rewrite(
                play.state, lambda _, old: old if kind_of_choice(old) == self.kind else self._reshaped(old, body)
            )


COMMANDS = (NewAdventure, CopyScene, ShapeChoice)
