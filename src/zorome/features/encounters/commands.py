"""Saving an encounter, and changing one."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from zorome import games
from zorome.core.commands import WritingCommand
from zorome.core.files import Data
from zorome.core.model import NAME_LIMIT, Id, one_line
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.features.encounters.state import MOST_BANDS, SAVED, Encounter, Foes, checked, find

State = GameState[Any]
# An encounter with no name goes by its foes.
Title = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(one_line)]


def _keep(state: State, key: str, name: str, foes: Sequence[Data]) -> None:
    tidy = checked(games.load(state.game_id), state.pack, foes) if foes else []
    state.writing.put(SAVED, key, Encounter(name=name, foes=tidy))


class SaveEncounter(WritingCommand[Any]):
    """Its id is the one in the answer. With `from_play`, the foes are those now on the board, unhurt."""

    type: Literal["save_encounter"] = "save_encounter"
    name: Title = ""
    foes: Annotated[Foes, Field(max_length=MOST_BANDS)] = Field(default_factory=list)
    from_play: bool = False

    def run(self, play: Play[State]) -> None:
        state = play.state
        foes = games.load(state.game_id).lineup(state) if self.from_play else self.foes
        if self.from_play and not foes:
            raise Refused(Text("There are no foes on the board.", "盤上に敵がいません。"))
        _keep(state, play.id, self.name, foes)


class NameEncounter(WritingCommand[Any]):
    type: Literal["name_encounter"] = "name_encounter"
    encounter: Id
    name: Title

    def run(self, play: Play[State]) -> None:
        named = find(play.state, self.encounter).model_copy(update={"name": self.name})
        play.state.writing.put(SAVED, self.encounter, named)


class AddToEncounter(WritingCommand[Any]):
    """One more of a foe from the pack."""

    type: Literal["add_to_encounter"] = "add_to_encounter"
    encounter: Id
    foe: Id

    def run(self, play: Play[State]) -> None:
        saved = find(play.state, self.encounter).model_copy(deep=True)
        for entry in saved.foes:
            if entry.get("foe") == self.foe and entry.keys() <= {"foe", "count", "hidden"} and not entry.get("hidden"):
                entry["count"] = entry.get("count", 1) + 1
                break
        else:
            saved.foes.append({"foe": self.foe})
        _keep(play.state, self.encounter, saved.name, saved.foes)


class ChangeEncounter(WritingCommand[Any]):
    """Change the entry at `place`, counted from 0. A count of 0 takes it out."""

    type: Literal["change_encounter"] = "change_encounter"
    encounter: Id
    place: Annotated[int, Field(ge=0)]
    count: Annotated[int, Field(ge=0)]
    hidden: bool = False

    def run(self, play: Play[State]) -> None:
        saved = find(play.state, self.encounter).model_copy(deep=True)
        if self.place >= len(saved.foes):
            raise Refused(Text("That foe has been taken out already.", "その敵は、すでに外されています。"))
        saved.foes[self.place] |= {"count": self.count, "hidden": self.hidden}
        _keep(play.state, self.encounter, saved.name, [entry for entry in saved.foes if entry.get("count") != 0])


class DropEncounter(WritingCommand[Any]):
    type: Literal["drop_encounter"] = "drop_encounter"
    encounter: Id

    def run(self, play: Play[State]) -> None:
        find(play.state, self.encounter)
        play.state.writing.drop(SAVED, self.encounter)


COMMANDS = (SaveEncounter, NameEncounter, AddToEncounter, ChangeEncounter, DropEncounter)
