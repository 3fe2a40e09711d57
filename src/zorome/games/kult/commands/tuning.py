"""Making a fight harder or easier."""

from zorome.core.text import Text
from zorome.games.kult.model.encounters import Entrant, describe_foe
from zorome.games.kult.model.pack import DODGE, MOST_LEVEL
from zorome.games.kult.model.state import State
from zorome.kit.tuning import Retuning


class RetuneFoes(Retuning[State]):
    sharpened = Text("weapon skill and Dodge", "武器技能と回避")

    def more_like(self, state: State, foe: str, count: int) -> Entrant:
        entry = describe_foe(state.pack, state.actor(foe))
        return Entrant.model_validate(entry | {"count": count})

    def sharpen(self, state: State, foe: str) -> None:
        fighter = state.actor(foe)
        for skill in {state.pack.weapons[fighter.weapon].skill, DODGE} if self.edge else ():
            fighter.skills[skill] = min(max(fighter.level(state.pack, skill) + self.edge, 0), MOST_LEVEL)
