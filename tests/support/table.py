"""A table with its journal, but no web around it."""

from itertools import count

from tests.support.sources import foreseeable
from zorome import games
from zorome.core.offers import Offer
from zorome.core.panels import ViewContext
from zorome.core.seats import REFEREE
from zorome.core.text import Text
from zorome.features.drafts.state import draft_of
from zorome.table import log
from zorome.table.commands.seating import AddSpectator, Join
from zorome.table.commands.standing_in import PATIENCE, StandIn, holdups
from zorome.table.table import Request
from zorome.table.table_store import TableStore


def as_data(command):
    return command if isinstance(command, dict) else command.model_dump(mode="json", by_alias=True)


class Sitting:
    def __init__(self, folder, game_id, role="gm", seed=0):
        folder.mkdir(parents=True, exist_ok=True)
        self.shelf = TableStore(folder, foreseeable(seed))
        self.table = self.shelf.create(games.load(game_id), Text.same("Test"), role=role)
        self.gm = self.table.viewer(self.table.record.leader())
        self._ids = count()

    @property
    def state(self):
        return self.table.state

    def _seat(self, viewer, command):
        work = self.table.prepare_command(viewer, command)
        self.table.commit(work)
        return self.table.viewer(*work.change.links)

    def join(self, name):
        return self._seat(REFEREE, Join(name=name))

    def spectator(self):
        return self._seat(self.gm, AddSpectator())

    def do(self, viewer, command, faces=(), **how):
        """Send a command, a dict or an offer, and return its entries. All the `faces` must be used."""
        if isinstance(command, Offer):
            command, how = command.command, {"at": command.at, **how}
        dice = self.shelf.sources.dice
        dice.faces = list(faces)
        how.setdefault("id", str(next(self._ids)))
        work = self.table.prepare(viewer, Request(command=as_data(command), **how))
        self.table.commit(work)
        assert not dice.faces, f"faces left over: {dice.faces}"
        return work.change.entries if work else []

    def pass_time(self, seconds=PATIENCE):
        self.shelf.sources.clock.now += seconds

    def stand_ins(self):
        """The commands with which anyone could now have the table go on, by the seat that is awaited."""
        now = self.shelf.sources.clock()
        return {one.wait.seat: StandIn(wait=one.id) for one in holdups(self.table.position) if one.due <= now}

    def look(self, viewer, arg=""):
        table = self.table
        return ViewContext(
            table.state, viewer, table.people(table.record.seats), draft_of(table.state, viewer.seat), arg
        )

    def prompts(self, viewer):
        return self.table.game.prompts(self.look(viewer))

    def offers(self, viewer):
        return [o for p in self.prompts(viewer) for g in p.groups for o in g.offers if isinstance(o, Offer)]

    def view(self, viewer, panel, arg=""):
        return self.table.game.panels[panel].view(self.look(viewer, arg))

    def cards(self, viewer):
        """The whole log, oldest first."""
        return list(log.cards(self.table, viewer))[::-1]

    def headlines(self, viewer, lang="en"):
        return [line.words(lang) for card in self.cards(viewer) if not card.undone for line in card.lines]

    def reopen(self):
        self.table.close()
        self.table = self.shelf.open(self.table.id)

    def close(self):
        self.table.close()
