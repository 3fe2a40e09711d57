"""Making a fight harder or easier."""

from zorome.core.play import Play
from zorome.core.retune import Retune
from zorome.core.text import Text
from zorome.games.kult.commands.fights import MOST_FOES, AddFoes
from zorome.games.kult.commands.roster import Remove
from zorome.games.kult.model.encounters import Entrant, describe_foe
from zorome.games.kult.model.pack import DODGE, MOST_LEVEL
from zorome.games.kult.model.state import State


class RetuneFoes(Retune[State]):
    sharpened = Text("weapon skill and Dodge", "武器技能と回避")
    most_foes = MOST_FOES

    @staticmethod
    def groups(state: State) -> dict[Text, list[str]]:
        groups: dict[Text, list[str]] = {}
        for foe in state.foes:
            if not (foe.down or state.has_fled(foe)):
                groups.setdefault(foe.name, []).append(foe.id)
        return groups

    def recruit(self, play: Play[State], like: str, count: int) -> None:
        described = describe_foe(play.state.pack, play.state.actor(like))
        AddFoes(foes=[Entrant.model_validate(described | {"count": count})]).run(play)

    def dismiss(self, play: Play[State], foe: str) -> None:
        Remove(who=foe).run(play)

    def sharpen(self, state: State, foe: str) -> None:
        fighter = state.actor(foe)
        for skill in {state.pack.weapons[fighter.weapon].skill, DODGE} if self.edge else ():
            fighter.skills[skill] = min(max(fighter.level(state.pack, skill) + self.edge, 0), MOST_LEVEL)
