"""Making a fight harder or easier."""

from zorome.core.text import Text
from zorome.games.fantasy.model.encounters import Entrant, lineup
from zorome.games.fantasy.model.pack import HIGHEST
from zorome.games.fantasy.model.state import State
from zorome.kit.tuning import Retuning


class RetuneFoes(Retuning[State]):
    sharpened = Text("STR, DEX and MEP", "筋力・器用度・精神力")

    def more_like(self, state: State, foe: str, count: int) -> Entrant:
        (entry,) = lineup(state, [state.actor(foe)])
        return Entrant.model_validate(entry | {"count": count})

    def sharpen(self, state: State, foe: str) -> None:
        abilities = state.actor(foe).abilities
        for ability in ("STR", "DEX", "MEP"):
            abilities[ability] = min(max(abilities[ability] + self.edge, 1), HIGHEST)
