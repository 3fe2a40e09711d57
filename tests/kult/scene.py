"""Fighters written out for one test, in a fight whose order is the order in which they are given."""

from tests.support.bench import ANN, GM, Bench
from zorome.games.kult.model.encounters import Entrant, fighter_from


def hero(name, **keys):
    return {"name": name, **keys}


def foe(name, **keys):
    return {"name": name, "is_foe": True, **keys}


GUN = {"skills": {"handguns": 13}, "equipped": ["handgun"]}
KNIFE = {"skills": {"daggers": 13}, "equipped": ["knife"]}


class Scene(Bench):
    """Each fighter's id is its name."""

    def __init__(self, *fighters, initiative=None, **options):
        super().__init__("kult")
        state = self.state
        for keys in fighters:
            is_foe = keys.pop("is_foe", False)
            state.actors[keys["name"]] = fighter_from(state.pack, Entrant.model_validate(keys), keys["name"], is_foe)
            if not is_foe:
                state.owners[keys["name"]] = ANN.seat
        for option, on in options.items():
            self.gm("set_option", option=option, on=on)
        if state.foes:
            self.gm("start_fight", *(initiative or range(20, 20 - 4 * len(fighters), -4)))

    def __getitem__(self, name):
        return self.state.actor(name)

    def gm(self, kind, *faces, overrule=False, **keys):
        return self.do(GM, {"type": kind, **keys}, faces, overrule)

    def act(self, kind, *faces, **keys):
        """For whoever is awaited."""
        return self.gm(kind, *faces, who=self.state.awaited()[0], **keys)

    def left(self, name):
        return self.state.fight.place(name).left
