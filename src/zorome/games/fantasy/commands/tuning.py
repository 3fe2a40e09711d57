"""Making a fight harder or easier."""

from zorome.core.play import Play
from zorome.core.retune import Retune
from zorome.core.text import Text
from zorome.games.fantasy.commands.fights import Muster
from zorome.games.fantasy.commands.roster import Remove
from zorome.games.fantasy.model.encounters import Entrant, lineup
from zorome.games.fantasy.model.pack import HIGHEST
from zorome.games.fantasy.model.state import MOST_FOES, State


class RetuneFoes(Retune[State]):
    sharpened = Text("STR, DEX and MEP", "筋力・器用度・精神力")
    most_foes = MOST_FOES

    @staticmethod
    def groups(state: State) -> dict[Text, list[str]]:
        groups: dict[Text, list[str]] = {}
        for foe in state.foes:
            if state.stands(foe) or (foe.hidden and not state.is_out(foe)):
                groups.setdefault(foe.name, []).append(foe.id)
        return groups

    def recruit(self, play: Play[State], like: str, count: int) -> None:
        (entry,) = lineup([play.state.actor(like)])
        Muster(foes=[Entrant.model_validate(entry | {"count": count})]).arrive(play)

    def dismiss(self, play: Play[State], foe: str) -> None:
        Remove(who=foe).run(play)

    def sharpen(self, state: State, foe: str) -> None:
        abilities = state.actor(foe).abilities
        for ability in ("STR", "DEX", "MEP"):
            abilities[ability] = min(max(abilities[ability] + self.edge, 1), HIGHEST)
