"""A table of either game with people at it, for tests that hold for both."""

READY = {
    "fantasy": ["swordswoman", "mage", "scout", "priest", "thief"],
    "kult": ["mara", "ren", "tess", "ito", "nadia"],
}
FOE = {"fantasy": "zombie", "kult": "thug"}
GAMES = list(READY)


def ids(state, foes):
    return [figure.id for figure in state.figures() if figure.is_foe == foes]


def check(game_id, who, **more):
    """A check, and the faces on which it succeeds."""
    if game_id == "fantasy":
        return {"type": "roll_check", "who": who, "ability": "DEX", **more}, [5, 4]
    return {"type": "check", "who": who, "of": "AGL", **more}, [4]


def ask_check(game_id):
    """The GM's request for a check from everyone, in a game that has one."""
    return {"fantasy": {"type": "ask", "ability": "DEX"}, "kult": {"type": "ask_check", "of": "AGL"}}.get(game_id)


def attack(game_id, who, target):
    return {"type": "attack", "who": who, **({"target": target} if game_id == "fantasy" else {"targets": [target]})}


def fight_commands(game, foes):
    """What the GM sends to get a fight going."""
    return [game.muster(game.default_pack, foes), *[{"type": "next_turn"}] * (game.id == "fantasy")]


def seat_party(site, game_id, players=2, live=True):
    """The GM and the players, each with a ready character."""
    gm = site.open(game_id)
    party = [gm.invite(f"P{n}", "ja" if n % 2 else "en") for n in range(players)]
    for seat in (gm, *party) if live else ():
        seat.connect()
    for seat, ready in zip(party, READY[game_id], strict=False):
        seat.send({"type": "take_ready", "ready": ready})
    return gm, party


def start_fight(gm, foes=None, first=None):
    """Returns the characters' ids and the foes'. `first` is the place of the character who is to act."""
    game = gm.table.game
    for command in fight_commands(game, foes or [{"foe": FOE[game.id], "count": 2}]):
        gm.send(command)
    heroes = ids(gm.table.state, False)
    if first is not None:
        gm.send({"type": "give_turn", "who": heroes[first]})
    return heroes, ids(gm.table.state, True)


def last_result(state):
    """How the last fight went, if one has ended."""
    return next(reversed(state.fought.values()), None)
