"""A game with no table around it, for testing rules with every die scripted."""

from itertools import count

from zorome import games
from zorome.core.dice import KnownDice
from zorome.core.panels import ViewContext
from zorome.core.play import Play
from zorome.core.rulings import RULINGS
from zorome.core.seats import REFEREE, Person, Viewer
from zorome.core.serialising import copy_of, read_one_of, restore

GM = Viewer("gm", "gm")
ANN = Viewer("ann", "player")
BEN = Viewer("ben", "player")
TV = Viewer("tv", "spectator")
PEOPLE = {viewer.seat: Person(viewer.seat, viewer.seat.title(), viewer.role, True) for viewer in (GM, ANN, BEN, TV)}


class Bench:
    def __init__(self, game_id):
        self.game = games.load(game_id)
        self.state = restore(self.game, {}, self.game.default_pack)
        self._seeds = count()

    def do(self, viewer, command, faces=(), overrule=False):
        """Run a command (a model or a dict) and its follow-ups on exactly these faces, and return the events."""
        if isinstance(command, dict):
            command = read_one_of((*self.game.commands, *RULINGS), command)
        dice = KnownDice(faces)
        state = copy_of(self.state)
        events = []
        while command is not None:
            play = Play(state, viewer, dice, str(next(self._seeds)))
            command.perform(play, overrule)
            events += play.events
            viewer, overrule, command = REFEREE, False, self.game.follow_up(state)
        dice.finish()
        self.state = state
        return events

    def look(self, viewer, arg="", draft=None):
        return ViewContext(self.state, viewer, PEOPLE, draft or {}, arg)

    def view(self, viewer, panel, arg="", draft=None):
        return self.game.panels[panel].view(self.look(viewer, arg, draft))

    def prompts(self, viewer):
        return self.game.prompts(self.look(viewer))

    def lines(self, viewer, events):
        return [line for event in events if (line := event.tell(self.state, viewer))]
