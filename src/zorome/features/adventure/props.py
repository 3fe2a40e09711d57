"""What a GM sets off in a tap: a check, a trap, treasure, a clue or a counter. None of it needs a script."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from zorome.core.commands import Command, WritingCommand
from zorome.core.files import parse
from zorome.core.model import Id, Model, Name
from zorome.core.packs import Label
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.adventure.commands import MOVED_ON, Decide
from zorome.features.adventure.effects import find_clue, give, move_counter
from zorome.features.adventure.held import SCENES, Present, present_scene
from zorome.features.adventure.script import HIGHEST_COUNT, MOST_CHOICES, Choice
from zorome.features.adventure.story import State, Story, story_so_far, take_up
from zorome.features.adventure.telling import Teller
from zorome.kit.commands import Ids, if_fighting
from zorome.kit.state import MOST_ASKED

Kind = Literal["check", "trap", "reward"]
KINDS: dict[Kind, Text] = {
    "check": Text("Check", "判定"),
    "trap": Text("Trap", "罠"),
    "reward": Text("Treasure", "宝物"),
}


class UseProp(Command[Any]):
    """Take a choice of the scene on the stage, when no script has led there. The story goes on from it."""

    type: Literal["use_prop"] = "use_prop"
    scene: Id
    option: Id
    who: Id = ""

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        story = story_so_far(state)
        is_late = self.scene != state.parts[Present].scene or (state.scripted and story.is_on_stage(state))
        if is_late or self.option not in map(str, present_scene(state).choices):
            raise Refused(MOVED_ON)
        if not story.guide.able(state):
            raise Refused(NOBODY)
        if self.who and self.who not in story.guide.able(state):
            raise Refused(Text("That character cannot attempt it.", "そのキャラクターは挑戦できません。"))
        if story.is_waiting(state):
            raise Refused(Text("Finish the check or the fight first.", "先に、判定か戦闘を終えてください。"))
        yield from if_fighting(state)

    def run(self, play: Play[State]) -> None:
        take_up(play.state, self.scene)
        Decide(step=0, option=self.option, who=self.who).run(play)


NOBODY = Text("There is no character who is able.", "行動できるキャラクターがいません。")


def _filled(form: Any) -> Any:
    """A form's empty fields, and a part of it of which nothing was chosen, say nothing."""
    if isinstance(form, list):
        return list(filter(None, form))
    if not isinstance(form, dict):
        return form
    kept = {key: each for key, value in form.items() if (each := _filled(value)) not in ("", None, [], {})}
    return {key: value for key, value in kept.items() if value is not False}


class _Prop(Model):
    """`form` has the keys that an adventure gives that `kind`. A trap's check counts once it names what is rolled."""

    kind: Kind
    form: dict[str, Any]
    label: Name | Literal[""] = ""  # of one that is kept
    who: Ids = Field(default_factory=list)  # of one that is used at once; else it is for the party

    def read(self, state: State) -> Any:
        story, form = story_so_far(state), _filled(self.form)
        if isinstance(check := form.get("check"), dict) and all(type(value) is int for value in check.values()):
            del form["check"]
        model = getattr(story.guide, self.kind)
        marks = ((key, mark) for key, field in model.model_fields.items() for mark in field.metadata)
        labels = {key: Text(mark.en, mark.ja) for key, mark in marks if isinstance(mark, Label)}
        prop = parse(model, form, story.own_pack(state).pack.lists, labels)
        if self.kind == "reward" and not prop.model_dump(exclude_defaults=True):
            raise Refused(Text("Choose something to give.", "渡すものを選んでください。"))
        return prop


class SpringProp(_Prop, Command[Any]):
    type: Literal["spring_prop"] = "spring_prop"

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self.read(state)
        able = story_so_far(state).guide.able(state)
        if not able or set(self.who) - set(able):
            raise Refused(NOBODY)
        if self.kind != "reward" and len(state.asked) >= MOST_ASKED:
            raise Refused(Text("Roll or call off a check first.", "先に、待っている判定を振るか、取りやめてください。"))
        return ()

    def run(self, play: Play[State]) -> None:
        story, prop, who = story_so_far(play.state), self.read(play.state), list(dict.fromkeys(self.who))
        if self.kind == "check":
            story.guide.ask(play, prop, who or story.guide.able(play.state), keeps_answers=False)
        elif self.kind == "trap":
            story.guide.spring(play, prop, who)
        else:
            give(play, story, prop.model_dump(), who)


class KeepProp(_Prop, WritingCommand[Any]):
    """Add it to the scene on the stage, as a choice."""

    type: Literal["keep_prop"] = "keep_prop"

    def run(self, play: Play[State]) -> None:
        state, scene = play.state, present_scene(play.state)
        if scene.ending or len(scene.choices) >= MOST_CHOICES:
            full = Text(
                "A scene holds {n} choices and props, and an ending none.",
                "選択肢としかけは1シーンに{n}個までで、結末のシーンには置けません。",
            )
            raise Refused(full.format(n=MOST_CHOICES))
        prop, adventure = self.read(state), story_so_far(state).adventure
        label = self.label or (prop.name if self.kind == "trap" else KINDS[self.kind])
        choice = parse(Choice, {"label": label, self.kind: prop.model_dump(mode="json", exclude_defaults=True)})
        change: dict[str, Any] = {"choices": {**scene.choices, int(play.new_id(), 16): choice}}
        if state.parts[Present].scene not in adventure.scenes:
            change["rank"] = adventure.next_rank
        state.writing.put(SCENES, adventure.place(state.parts[Present].scene), scene.model_copy(update=change))


class _ByTheGm(Command[Any]):
    def run(self, play: Play[State]) -> None:
        if not play.state.scripted:
            take_up(play.state, play.state.parts[Present].scene)
        with Teller(play) as teller:
            self.do(play, teller.story)

    @abstractmethod
    def do(self, play: Play[State], story: Story) -> None: ...


class ShowClue(_ByTheGm):
    type: Literal["show_clue"] = "show_clue"
    clue: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        story = story_so_far(state)
        if self.clue not in story.adventure.cover.clues or self.clue in story.clues:
            raise Refused(Text("There is no such clue left to find.", "その手がかりは、もう残っていません。"))
        return ()

    def do(self, play: Play[State], story: Story) -> None:
        find_clue(play, story, self.clue)


class MoveCounter(_ByTheGm):
    type: Literal["move_counter"] = "move_counter"
    counter: Id
    by: Annotated[int, Field(ge=-HIGHEST_COUNT, le=HIGHEST_COUNT)]

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        story = story_so_far(state)
        if self.counter not in story.adventure.cover.counters:
            raise Refused(Text("There is no such counter.", "そのカウンターはありません。"))
        if min(max((now := story.count_of(self.counter)) + self.by, 0), HIGHEST_COUNT) == now:
            raise Refused(Text("It goes no further.", "これ以上は動かせません。"))
        return ()

    def do(self, play: Play[State], story: Story) -> None:
        move_counter(play, story, self.counter, self.by)


COMMANDS = (UseProp, SpringProp, KeepProp, ShowClue, MoveCounter)
