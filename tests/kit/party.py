"""A table of either game with two players, and the same few deeds in each game's own commands."""

from tests.support.parties import FOE, READY, fight_commands, ids
from tests.support.table import Sitting

_COMMANDS = {
    "fantasy": {"ask": {"type": "ask", "ability": "DEX"}, "call_off": {"type": "drop_checks"}},
    "kult": {"ask": {"type": "ask_check", "of": "AGL"}, "call_off": {"type": "withdraw_checks"}},
}
_FACES = {"fantasy": {True: [6, 5], False: [1, 2]}, "kult": {True: [2], False: [20]}}


class Party(Sitting):
    def __init__(self, folder, game_id, role="gm"):
        super().__init__(folder, game_id, role)
        self.game_id = game_id
        self.ann, self.ben = self.join("Ann"), self.join("Ben")
        for seat, ready in zip((self.ann, self.ben), READY[game_id], strict=False):
            self.do(seat, {"type": "take_ready", "ready": ready})
        self.anns, self.bens = ids(self.state, False)

    def rule(self, kind, **keys):
        return self.do(self.gm, {**_COMMANDS[self.game_id].get(kind, {"type": kind}), **keys})

    def ask(self, *who, **keys):
        """Returns the check's id."""
        self.rule("ask", who=list(who), **keys)
        return list(self.state.asked)[-1]

    def answer(self, who, passes, request=""):
        self.do(self.gm, {"type": "answer", "who": who, "request": request}, _FACES[self.game_id][passes])

    def answers_offered(self, seat):
        return [offer.command.request for offer in self.offers(seat) if offer.command.type == "answer"]

    def fight(self, *hidden):
        """A foe for each of `hidden`. Returns their ids."""
        for command in fight_commands(self.table.game, [{"foe": FOE[self.game_id], "hidden": on} for on in hidden]):
            self.do(self.gm, command)
        return ids(self.state, True)

    def write(self, seat, who, words):
        fantasy = {"type": "write_notes", "notes": words}
        kult = {"type": "write", "page": "notes", "words": words}
        return self.do(seat, {"who": who, **(fantasy if self.game_id == "fantasy" else kult)})

    def sheet(self, who):
        return self.table.game.write_sheet(self.state, who)

    def kill(self, who):
        """By the rules, and not by the GM's word."""
        if self.game_id == "kult":
            self.rule("wound", who=who, grade="fatal")
            self.rule("wound", who=who, grade="fatal")
        else:
            self.rule("set_condition", who=who, wound="fatal")
            self.do(self.gm, {"type": "pass_time", "hours": 24}, overrule=True)
