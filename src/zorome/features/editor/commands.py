"""What the editor's controls send. Each names a place by its `path`, so a new key of the format needs no command."""

from abc import abstractmethod
from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue

from zorome.core.faces import Face, face_for
from zorome.core.files import OneOf, Ref, fold, parse
from zorome.core.model import PROSE_LIMIT, Id, Name, printable
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.speakers import colour_of
from zorome.core.text import COMMA, Lang, Text
from zorome.core.transfers import Brought, Intake
from zorome.features.adventure.held import CAST, SCENES, HeldScene
from zorome.features.adventure.script import MOST_CAST, MOST_PRESENT, CastMember, Outcome
from zorome.features.adventure.story import State
from zorome.features.editor.options import HOMES, Known, kind_of
from zorome.features.editor.rewriting import Change, Rewriter, as_name
from zorome.features.editor.shapes import GONE, TYPED, UNNAMED, Path, Shape, parts_of
from zorome.features.editor.state import SLIPS, Slip, id_at, slips_of, stored_at
from zorome.features.editor.uses import face_at, uses_of
from zorome.features.faces.maker import FaceChange, uploaded
from zorome.features.packs.commands import as_id
from zorome.features.packs.guests import FOES
from zorome.features.pasting.scenery import backdrop_for
from zorome.features.stage.scene_writing import AddScene, InAdventure, moved, new_line_id, require_room

LONGEST_SLIP = 5 * PROSE_LIMIT
MOST_NAMED = 5


class AtPlace(InAdventure):
    path: Annotated[list[Id], Field(min_length=1, max_length=16)]

    def known(self, state: State) -> Known:
        return Known(state, self.held(state))

    def rewrite(self, state: State, change: Change, path: Path | None = None) -> None:
        Rewriter(self.known(state)).rewrite(tuple(self.path) if path is None else path, change)

    def forget_slips(self, state: State, under: list[str]) -> None:
        for key, slip in slips_of(state, self.held(state)).items():
            if slip.path[: len(under)] == under:
                state.writing.drop(SLIPS, key)

    def run(self, play: Play[State]) -> None:
        self.change(play, self.known(play.state).format.at(self.path))

    @abstractmethod
    def change(self, play: Play[State], shape: Shape) -> None: ...

    def make(self, play: Play[State], home: Path, name: str, like: str = "", lang: Lang | None = None) -> str:
        """Add a scene, someone of the cast or an item of the cover. Its id is the command's."""
        state, adventure, title = play.state, self.held(play.state), Text.same(name) or UNNAMED
        if home == ("scenes",):
            AddScene(adventure=self.adventure).objections(state, play.viewer)
            here = adventure.scenes.get(self.path[1]) if self.path[1:] and self.path[0] == "scenes" else None
            backdrop = backdrop_for(state.game_id, name, "") or (here.backdrop if here else "")
            scene = HeldScene(title=title, rank=adventure.next_rank, backdrop=backdrop)
            state.writing.put(SCENES, adventure.place(play.id), scene)
            return play.id
        if home == ("cast",):
            require_room(len(adventure.cast), MOST_CAST, Text("people in the cast", "登場人物"))
            # Written down, so that typing a name does not change the face at every letter.
            look = name or play.id
            member = CastMember(name=title, face=face_for(look, state.game_id), colour=colour_of(Text.same(look)))
            state.writing.put(CAST, adventure.place(play.id), member)
            return play.id
        known, key = self.known(state), as_id(f"x{play.id}") if home[0] == "pack" else play.id
        shape = known.format.at((*home, key))
        item = Rewriter(known).starter(shape)
        if like and home[0] == "pack" and (option := known.one(Ref(home[1]), like)):
            item = getattr(known.own.pack, home[1])[like].model_dump(mode="json", exclude={"origin", "strength"})
            item |= {"face": option.face.model_dump(mode="json")} if home[1] == FOES and option.face else {}
            if lang and known.cover.title.en == known.cover.title.ja:
                # Or what the writer renames would keep its old name in the other language.
                texts = [key for key, one in shape.fields.items() if one.kind in ("name", "prose")]
                item |= {key: Text.of(item[key])(lang) for key in texts if item.get(key)}
        if name:
            item |= {"title" if "title" in shape.fields else "name": name}
        item = Rewriter(known).checked(shape, item)
        self.rewrite(state, lambda _, items: {**(items or {}), key: item}, home)
        return key

    def picked(self, play: Play[State], shape: Shape, value: Any, new: str | None) -> str:
        """The id that was chosen, or that of what is made for it."""
        kind = kind_of(shape.options)
        if new and (kind == "flag" or kind in HOMES):
            return fold(new) if kind == "flag" else self.make(play, HOMES[kind], new)
        if not (isinstance(value, str) and shape.options and self.known(play.state).has(shape.options, value)):
            raise Refused(
                Text(
                    "That cannot be chosen here. It may have been deleted.",
                    "ここでは選べません。削除された可能性があります。",
                )
            )
        return value


class SetValue(AtPlace):
    """With no `value` the key is left out. `new` is the name of something to make, and to put there."""

    type: Literal["set_value"] = "set_value"
    value: JsonValue = None
    new: Name | None = None

    def change(self, play: Play[State], shape: Shape) -> None:
        if shape.kind in TYPED or shape.kind == "sizes":
            self._type(play.state, shape)
        elif shape.kind == "choice":
            key = self.picked(play, shape, self.value, self.new) if self.value or self.new else None
            self.rewrite(play.state, lambda *_: key)
            self._follow_from(play.state, key)
        elif shape.kind in ("switch", "maybe", "picture"):
            self.rewrite(play.state, lambda *_: self.value)
        else:
            raise Refused(Text("This is not a single value.", "ここには、値を直接入力できません。"))

    def _type(self, state: State, shape: Shape) -> None:
        value, path, adventure = self.value, tuple(self.path), self.held(state)
        pair = value if isinstance(value, dict) else dict.fromkeys(("en", "ja"), value)
        typed = Text(*(printable(str(pair.get(lang) or "")) for lang in ("en", "ja")))
        if max(len(typed.en), len(typed.ja)) > LONGEST_SLIP:
            raise Refused(Text("Use at most {n} characters.", "{n}文字以内にしてください。").format(n=PROSE_LIMIT))
        if not typed and value != 0:
            # Where every key has a box, as abilities and bonuses do, an empty box is a key left out.
            is_optional = shape.kind == "whole" and isinstance(self.known(state).format.at(path[:-1]).options, OneOf)
            value = "" if shape.required and not is_optional else None
        try:
            self.rewrite(state, lambda *_: as_name(value) if shape.kind == "name" and value is not None else value)
        except Refused as refusal:
            if refusal.reason == GONE:
                raise
            slip = Slip(path=self.path, typed=typed, problem=refusal.reason)
            state.writing.put(SLIPS, adventure.place(id_at(path)), slip)
        else:
            self.forget_slips(state, self.path)
            self._guess_backdrop(state, typed)

    def _guess_backdrop(self, state: State, typed: Text) -> None:
        scene = self.held(state).scenes[self.path[1]] if self.path[::2] == ["scenes", "title"] else None
        if scene and not (scene.backdrop or scene.picture):
            guess = backdrop_for(state.game_id, typed.en or typed.ja, "")
            self.rewrite(state, lambda *_: guess, (*self.path[:2], "backdrop"))

    def _complete_check(self, state: State, key: str) -> None:
        """A specialty brings its usual ability, unless the writer has picked another."""
        known, path = self.known(state), tuple(self.path[:-1])
        starter, usual = Rewriter(known).starter(known.format.at(path)), known.game.read_check(known.own.pack, key)
        if usual and usual.get(self.path[-1]) == key:
            self.rewrite(
                state, lambda _, old: old | {k: v for k, v in usual.items() if old.get(k) == starter.get(k)}, path
            )

    def _follow_from(self, state: State, key: str | None) -> None:
        """What a writer would do next."""
        adventure, scene = self.held(state), tuple(self.path[:2])
        match self.path:
            case ["scenes", _, "backdrop"]:
                self.rewrite(state, lambda *_: None, (*scene, "picture"))
            case ["scenes", at, "lines", _, "speaker"] if key:
                there = adventure.scenes[at].present
                if key not in there and len(there) < MOST_PRESENT:
                    self.rewrite(state, lambda *_: [*there, key], (*scene, "present"))
            case ["scenes", at, "choices", choice, "defeat", "to"] if key:
                if adventure.scenes[at].choices[int(choice)].defeat == Outcome(to=key):
                    self.rewrite(state, lambda *_: True, (*self.path[:-1], "mend"))
            case [*_, "check", _] if key:
                self._complete_check(state, key)
            case ["scenes", at, "choices", choice, "to"] if key:
                if adventure.scenes[at].choices[int(choice)].label == UNNAMED:
                    title = stored_at(state, adventure, ("scenes", key, "title"))
                    self.rewrite(state, lambda _, label: title or label, (*scene, "choices", choice, "label"))


class AddValue(AtPlace):
    """Add an item to a list or a table, or a table that was left out. `value` and `new` are as in `set_value`."""

    type: Literal["add_value"] = "add_value"
    value: Id = ""
    new: Name | None = None
    lang: Lang | None = None  # the writer's, in which an adventure of one language takes a copied entry

    def change(self, play: Play[State], shape: Shape) -> None:
        if shape.kind == "keyed":
            self.make(play, tuple(self.path), self.new or "", self.value, self.lang)
            return
        item, key = shape.item, ""
        if source := shape if shape.kind == "map" else picked_by(shape):
            key = self.picked(play, source, self.value, self.new)
        rewriter = Rewriter(self.known(play.state))

        def added(_: Shape, data: Any) -> Any:
            data = rewriter.present(shape, data)
            if item is None:
                return data
            if shape.kind == "map":
                return data if key in data else data | {key: 1 if item.kind == "whole" else rewriter.starter(item)}
            value = (key if item.kind == "choice" else {"entry": {"foe": key}}) if key else rewriter.starter(item)
            return [*data, value] if shape.kind == "list" else data | {str(new_line_id(play)): value}

        if shape.kind not in ("row", "list", "numbered", "map"):
            raise Refused(Text("Nothing can be added here.", "ここには追加できません。"))
        rewriter.rewrite(tuple(self.path), added)


def picked_by(shape: Shape) -> Shape | None:
    """The choice with which a list's new item begins: an id, or a fight's foe."""
    item = shape.item if shape.kind == "list" else None
    if item and "entry" in item.fields:
        return item.at(("entry", "foe"))
    return item if item and item.kind == "choice" else None


class RemoveValue(AtPlace):
    """What named it is left for the proofreader to point out. A foe or a thing cannot go while it is in use."""

    type: Literal["remove_value"] = "remove_value"

    def change(self, play: Play[State], shape: Shape) -> None:
        known, path = self.known(play.state), tuple(self.path)
        if path[0] in ("scenes", "cast", "pack") and len(path) < 3:
            raise Refused(Text("This cannot be removed so.", "この方法では削除できません。"))
        if path[0] == "pack" and len(path) == 3 and (uses := uses_of(known, path)):
            used = Text(
                "It is used in: {places}. Take it out there first.",
                "次の場所で使われています：{places}。先にそちらから外してください。",
            )
            raise Refused(used.format(places=COMMA.join(use.title for use in uses[:MOST_NAMED])))
        self.rewrite(play.state, lambda *_: None)
        # The later items of a list have moved up.
        self.forget_slips(play.state, self.path[:-1] if known.format.at(path[:-1]).kind == "list" else self.path)


class MoveValue(AtPlace):
    """Move a line or a choice."""

    type: Literal["move_value"] = "move_value"
    above: Id = ""  # the one that it goes before; left out, it goes last

    def change(self, play: Play[State], shape: Shape) -> None:
        *holder, key = self.path

        def reordered(many: Shape, items: Any) -> Any:
            if many.kind != "numbered" or key not in dict(parts_of(items)):
                raise Refused(GONE)
            return moved(items, key, self.above)

        self.rewrite(play.state, reordered, tuple(holder))


class DrawFace(AtPlace):
    type: Literal["draw_face"] = "draw_face"
    tapped: FaceChange = Field(alias="change")

    def change(self, play: Play[State], shape: Shape) -> None:
        if shape.kind != "face":
            raise Refused(GONE)
        face: Face = self.tapped.applied_to(face_at(self.known(play.state), tuple(self.path)))
        self.rewrite(play.state, lambda *_: face.model_dump(mode="json"))


def _place_of(brought: Brought) -> dict[str, Any]:
    return {"adventure": brought.params.get("adventure", ""), "path": brought.params.get("path", "").split("\n")}


def picture_for(brought: Brought) -> Intake:
    return Intake(parse(SetValue, _place_of(brought) | {"value": brought.picture}))


def portrait_for(brought: Brought) -> Intake:
    return Intake(parse(DrawFace, _place_of(brought) | {"change": uploaded(brought)}))


COMMANDS = (SetValue, AddValue, RemoveValue, MoveValue, DrawFace)
