"""The fantasy game in the simulator."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from zorome.core.battles import StartingBoard
from zorome.core.files import Data, FileModel, parse
from zorome.core.refusal import Refused
from zorome.core.simulator import Simulator
from zorome.core.text import Text
from zorome.games.fantasy.commands.tuning import RetuneFoes
from zorome.games.fantasy.model import drafts, names
from zorome.games.fantasy.model.encounters import Entrant, fighter_from
from zorome.games.fantasy.model.state import Options, State
from zorome.games.fantasy.simulator import battle, battle_board
from zorome.kit.state import MOST_CHARACTERS


class Party(FileModel):
    party: Annotated[list[Entrant], Field(min_length=1, max_length=MOST_CHARACTERS)]
    options: Options


class FantasySimulator(Simulator[State]):
    battle = battle.BATTLE
    rounds_word = Text("turns", "ターン")
    fates = dict(zip(names.WOUND_IDS, names.WOUND_NAMES, strict=True))
    marks = {
        "poisoned": Text("Poisoned", "毒"),
        "depleted": Text("Depleted", "魔力枯渇"),
        "panicked": Text("Panicked", "パニック"),
    }
    retune = RetuneFoes

    def lay_out(self, state: State) -> StartingBoard:
        return battle_board.lay_out(state)

    def seat_party(self, state: State, party: Sequence[Data], options: Data) -> None:
        file = parse(Party, {"party": party, "options": options}, state.pack.lists)
        entrants = [entrant for entrant in file.party for _ in range(entrant.count)]
        if len(entrants) > MOST_CHARACTERS:
            raise Refused(Text("A party has at most {n}.", "パーティーは{n}人までです。").format(n=MOST_CHARACTERS))
        state.options = file.options
        state.actors = {f"hero{n}": fighter_from(state.pack, one, f"hero{n}", False) for n, one in enumerate(entrants)}

    def ready_party(self, state: State) -> list[dict[str, Any]]:
        return [one.sheet.model_dump(exclude={"game"}, exclude_none=True) for one in drafts.ready().values()]
