"""Encounters of either game, made up from a seed, that between them use every rule of a fight."""

import random

from zorome import games
from zorome.core.serialising import restore
from zorome.simulation.encounters import set_up, simulator_of


def _fantasy(chance, pack):
    def fighter(entry):
        entry |= {"row": chance.choice(["front", "front", "middle", "back"])}
        if chance.random() < 0.4:
            entry["spells"] = chance.sample(list(pack.spells), chance.randint(1, 3))
        if chance.random() < 0.4:
            entry["equipped"] = [chance.choice(list(pack.weapons)), chance.choice(list(pack.armour))]
            entry["equipped"] += chance.sample([key for key in pack.items if pack.slot(key)], chance.randint(0, 4))
        if chance.random() < 0.4:
            entry["items"] = {
                "potion": chance.randint(0, 2),
                chance.choice(["sling", "gossip_bow"]): chance.randint(0, 1),
            }
        return entry | {"wound": chance.choice(["none"] * 4 + ["light", "serious"])}

    keys = "foes_drop_at_fatal fatal_wounds_stack magic_specialty_bonus banish_is_attack_magic initiative_each_turn"
    return fighter, {key: chance.random() < 0.75 for key in keys.split()}


def _kult(chance, pack):
    def fighter(entry):
        if chance.random() < 0.5:
            entry["equipped"] = [chance.choice(list(pack.weapons)), chance.choice(list(pack.armour))]
            entry["carried"] = chance.sample(list(pack.weapons), 2)
        if chance.random() < 0.3:
            entry["abilities"] = {"AGL": chance.randint(4, 45), "CON": chance.randint(3, 20)}
        return entry | {"wounds": {"scratch": chance.randint(0, 2), "light": chance.randint(0, 1)}}

    return fighter, {"serious_wound_costs_action": chance.random() < 0.3}


def encounter(game_id, seed):
    game, chance = games.load(game_id), random.Random(seed)
    pack = game.default_pack
    vary, options = {"fantasy": _fantasy, "kult": _kult}[game_id](chance, pack)

    def fighter(entry):
        return vary(entry | {"tactic": "reckless" if chance.random() < 0.2 else "sensible"})

    ready = simulator_of(game).ready_party(restore(game, {}, pack))
    party = [fighter(entry) for entry in chance.sample(ready, chance.randint(1, 5))]
    foes = [
        fighter({"foe": key, "count": chance.randint(1, 2)})
        for key in chance.sample(list(pack.foes), chance.randint(1, 3))
    ]
    for foe in foes[1:]:
        foe["hidden"] = chance.random() < 0.25
    return game, set_up(game, pack, party, foes, options)
