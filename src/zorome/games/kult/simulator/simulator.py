"""Kult in the simulator."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from zorome.core.battles import StartingBoard
from zorome.core.files import Data, FileModel, parse
from zorome.core.refusal import Refused
from zorome.core.simulator import Simulator
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.tuning import RetuneFoes
from zorome.games.kult.model import names
from zorome.games.kult.model.encounters import Entrant, fighter_from
from zorome.games.kult.model.state import State
from zorome.games.kult.simulator import battle, battle_board
from zorome.kit.state import MOST_CHARACTERS


class Options(FileModel):
    serious_wound_costs_action: bool = False


class Party(FileModel):
    party: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_CHARACTERS)]
    options: Options


class KultSimulator(Simulator[State]):
    battle = battle.BATTLE
    fates = {**dict(zip(rules.WOUNDS, names.WOUND_SHORT, strict=True)), "dead": names.CONDITIONS["dead"]}
    marks = {"fainted": names.CONDITIONS["fainted"]}
    retune = RetuneFoes

    def lay_out(self, state: State) -> StartingBoard:
        return battle_board.lay_out(state)

    def seat_party(self, state: State, party: Sequence[Data], options: Data) -> None:
        file = parse(Party, {"party": party, "options": options}, state.pack.lists)
        entrants = [entrant for entrant in file.party for _ in range(entrant.count)]
        if len(entrants) > MOST_CHARACTERS:
            raise Refused(Text("A party has at most {n}.", "パーティーは{n}人までです。").format(n=MOST_CHARACTERS))
        state.serious_wound_costs_action = file.options.serious_wound_costs_action
        state.actors = {f"hero{n}": fighter_from(state.pack, one, f"hero{n}", False) for n, one in enumerate(entrants)}

    def ready_party(self, state: State) -> list[dict[str, Any]]:
        return [{"ready": key} for key in state.pack.ready]
