"""A small adventure of either game that uses every key for things, traps, clues and counters."""

from copy import deepcopy

from tests.support.parties import FOE

CHECK = {"fantasy": {"ability": "DEX"}, "kult": {"ability": "CON"}}
FACES = {
    "fantasy": {"critical": [6, 6], "success": [6, 5], "failure": [1, 2], "bad_failure": [1, 1]},
    "kult": {"critical": [1], "success": [2], "failure": [16], "bad_failure": [20]},
}
_CLAW = {"fantasy": {"power": 1, "price": 5}, "kult": {"skill": "daggers", "damage": 4}}
SEARCH, UNLOCK, BRIDGE, WAIT, FIGHT, LEAVE, DARTS = map(str, range(7))


def vault(game_id, **changes):
    check = CHECK[game_id]
    choices = [
        {
            "label": "Search",
            "once": False,
            "check": {**check, **({"modifier": -4} if game_id == "kult" else {})},
            "critical": {"words": "Both at once.", "clue": "ledger", "reward": {"items": ["Iron key"]}},
            "success": {"words": "A key.", "reward": {"items": ["iron_key"]}},
            "failure": {"words": "Dust.", "count": {"alarm": "1D6"}},
            "bad_failure": {"words": "A needle.", "trap": {"name": "Needle", "damage": 1}},
        },
        {"label": "Unlock", "spends": "iron_key", "to": "vault"},
        {"label": "Cross", "trap": {"name": "Rotten bridge", "damage": "1D6", "check": check}},
        {"label": "Wait", "once": False, "words": "Drip.", "count": {"tide": -1}},
        {
            "label": "Fight",
            "fight": {"foes": [{"foe": "The Warden"}, {"foe": FOE[game_id]}]},
            "victory": "vault",
            "flight": "outside",
            "defeat": "outside",
        },
        {"label": "Leave", "needs": "ledger", "at_least": {"tide": 2}, "to": "outside"},
        {"label": "Darts", "trap": {"damage": "1D4-1", "hits": "one"}},
    ]
    script = {
        "title": "The Vault",
        "clues": {"ledger": {"title": "The ledger", "words": "Two sets of books."}},
        "counters": {
            "tide": {"name": "Tide", "start": 2, "shown": True, "at_zero": {"words": "The sea!", "to": "flooded"}},
            "alarm": {"name": "Alarm"},
        },
        "pack": {
            "items": {"iron_key": {"name": "Iron key"}},
            "weapons": {"claw": {"name": "Brass claw", **_CLAW[game_id]}},
            "foes": {"warden": {"name": "The Warden", "equipped": ["claw"], "face": "ogre"}},
        },
        "scenes": {
            "hall": {"title": "Hall", "words": "A hall.", "choices": choices},
            **{key: {"title": key, "words": key, "ending": True} for key in ("vault", "outside", "flooded")},
        },
    }
    return deepcopy(script | changes)
