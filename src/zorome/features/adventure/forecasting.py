"""An adventure's fight, laid out for the simulator."""

from collections.abc import Sequence
from typing import Any

from zorome.core.files import Data
from zorome.core.game import Game
from zorome.core.packs import Pack
from zorome.features.adventure.own_pack import own_pack
from zorome.features.adventure.proofreading import guide_of
from zorome.features.adventure.script import Cover, Fight
from zorome.simulation.encounters import set_up, simulator_of, state_after


def about_to_begin(game: Game[Any], pack: Pack, cover: Cover, fight: Fight, party: Sequence[Data]) -> Any:
    """The state in which `party`, unhurt and grown to the adventure's level, meets the foes for its size."""
    foes, edge = fight.against(len(party))
    encounter = set_up(game, own_pack(game, pack, cover.pack).pack, party, foes, {})
    state = state_after(game, encounter, simulator_of(game).retune(edge=edge))
    for hero in guide_of(game).able(state):
        guide_of(game).bring_to_level(state, hero, cover.level)
    return state
