"""Taking a pasted text into the adventure that is being written."""

from collections.abc import Mapping
from typing import Any, Literal

from zorome.core.play import Play
from zorome.core.text import Text
from zorome.features.adventure.held import CAST, COVERS, SCENES, Held, HeldScene
from zorome.features.adventure.proofreading import playable
from zorome.features.adventure.script import MOST_CAST, MOST_SCENES, Adventure
from zorome.features.adventure.story import State
from zorome.features.editor.options import Known, kind_of
from zorome.features.editor.rewriting import Rewriter
from zorome.features.editor.shapes import UNNAMED, Shape
from zorome.features.pasting.state import FLIPS, PASTED, reading_of
from zorome.features.stage.scene_writing import InAdventure, require_room

NewIds = Mapping[str, Mapping[str, str]]  # by what they name, then by the id in the pasted adventure


def _renamed(shape: Shape, value: Any, ids: NewIds) -> Any:
    if isinstance(value, str):
        return ids.get(kind_of(shape.options), {}).get(value, value)
    if isinstance(value, list) and shape.item:
        return [_renamed(shape.item, one, ids) for one in value]
    if isinstance(value, dict) and (shape.item or shape.fields):
        return {key: _renamed(shape.inner(key), one, ids) for key, one in value.items()}
    return value


def _new_ids(pasted: Adventure, adventure: Held, prefix: str) -> NewIds:
    """Someone who is in the cast already is the same person. All else is new."""
    people = {member.name(lang): key for key, member in adventure.cast.items() for lang in ("en", "ja")}
    flags = dict.fromkeys([*pasted.clues, *(flag for _, _, one in pasted.happenings() for flag in one.set)])
    scenes, cast, marks = (
        {key: f"{prefix}{letter}{n}" for n, key in enumerate(keys)}
        for letter, keys in (("s", pasted.scenes), ("p", pasted.cast), ("f", flags))
    )
    # A flag goes by its id on the screen, so that stays readable.
    marks |= {key: f"{key[:60]}_{prefix[:4]}" if adventure.scenes else key for key in flags if key not in pasted.clues}
    cast |= {key: people[one.name.en] for key, one in pasted.cast.items() if one.name.en in people}
    return {"scene": scenes, "speaker": cast, "clue": marks, "flag": marks}


class AddPasted(InAdventure):
    """Its scenes follow those that are there, and the first has the command's id with "s0" after it."""

    type: Literal["add_pasted"] = "add_pasted"

    def _drop_if_untouched(self, state: State) -> None:
        adventure = self.held(state)
        for key, scene in list(adventure.scenes.items()) if len(adventure.scenes) == 1 else ():
            if scene.title == UNNAMED and scene.model_copy(update={"title": Text.same("")}).is_blank:
                state.writing.drop(SCENES, adventure.place(key))

    def run(self, play: Play[State]) -> None:
        state, seat, adventure = play.state, play.viewer.seat, self.held(play.state)
        known = Known(state, adventure)
        pasted = playable(known.game, state.pack, reading_of(state, seat).data)
        self._drop_if_untouched(state)
        ids = _new_ids(pasted, adventure, play.id)
        require_room(len(adventure.scenes) + len(pasted.scenes) - 1, MOST_SCENES, Text("scenes", "シーン"))
        for rank, (key, scene) in enumerate(pasted.scenes.items(), int(adventure.next_rank) + 1):
            data = _renamed(known.format.at(("scenes", key)), scene.model_dump(mode="json", exclude_defaults=True), ids)
            state.writing.put(SCENES, adventure.place(ids["scene"][key]), HeldScene(**data, rank=rank))
        for key, member in pasted.cast.items():
            state.writing.add(CAST, adventure.place(ids["speaker"][key]), member)
        require_room(len(adventure.cast) - 1, MOST_CAST, Text("people in the cast", "登場人物"))
        cover = adventure.cover
        title, backdrop = pasted.title if cover.title == UNNAMED else cover.title, cover.backdrop or pasted.backdrop
        # A pasted foe's or thing's id comes from its name, so one that is there already is the same.
        pack = {name: pasted.pack.get(name, {}) | cover.pack.get(name, {}) for name in cover.pack | pasted.pack}
        changes = {"title": title, "backdrop": backdrop, "pack": pack}
        state.writing.put(COVERS, adventure.id, cover.model_copy(update=changes))
        clues = {ids["clue"][key]: clue.model_dump(mode="json") for key, clue in pasted.clues.items()}
        Rewriter(Known(state, adventure)).rewrite(("clues",), lambda _, old: {**(old or {}), **clues})
        state.writing.drop(PASTED, seat)
        state.writing.drop(FLIPS, seat)
