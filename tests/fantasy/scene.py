"""Fighters written out for one test, in a fight whose order is the order in which they are given."""

from tests.support.bench import ANN, GM, Bench
from zorome.games.fantasy.model.encounters import Entrant, fighter_from


def hero(name, **keys):
    return {"name": name, **keys}


def foe(name, **keys):
    return {"name": name, "is_foe": True, **keys}


SWORD = {"abilities": {"STR": 9}, "specialties": ["swordsmanship"], "equipped": ["longsword"]}


class Scene(Bench):
    """Each fighter's id is its name."""

    def __init__(self, *fighters, fight=True, **options):
        super().__init__("fantasy")
        state = self.state
        for place, keys in enumerate(fighters):
            is_foe = keys.pop("is_foe", False)
            fighter = fighter_from(state.pack, Entrant.model_validate(keys), keys["name"], is_foe)
            fighter.typed_initiative = 50 - place
            fighter.hidden = is_foe
            state.actors[fighter.id] = fighter
            if not is_foe:
                state.owners[fighter.id] = ANN.seat
        if options:
            self.gm("set_options", **options)
        if state.foes:
            self.gm("show_foes")
            if fight:
                self.gm("next_turn")

    def __getitem__(self, name):
        return self.state.actor(name)

    def gm(self, kind, *faces, overrule=False, **keys):
        return self.do(GM, {"type": kind, **keys}, faces, overrule)

    def act(self, kind, *faces, **keys):
        """For whoever's turn it is."""
        return self.gm(kind, *faces, who=self.state.acting().id, **keys)
