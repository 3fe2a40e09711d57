"""Adventurers coming to the table, and the notes on their sheets."""

import random
from collections.abc import Iterator
from typing import ClassVar, Literal

from zorome.core.dice import Purpose
from zorome.core.model import Prose
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.state import nobody
from zorome.core.text import SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import drafts, legality
from zorome.games.fantasy.model.encounters import KIT_WEAPONS
from zorome.games.fantasy.model.events import GoldRolled
from zorome.games.fantasy.model.sheets import Sheet
from zorome.games.fantasy.model.state import State
from zorome.kit.commands import announce
from zorome.kit.pages import NOTES, WriteOnSheet
from zorome.kit.roster import Enlisting, TakingReady, enlist


def _welcome(play: Play[State], sheet: Sheet) -> None:
    adventurer = sheet.embody(play.new_id(), sheet.name, is_foe=False)
    enlist(play.state, adventurer, sheet.pages(), play.viewer.seat, sheet.face)
    announce(play, adventurer, Text("{who} joins the party.", "{who}が仲間に加わりました。"), "F1")
    if sheet.gold is None:
        (face,) = play.roll(1, 6, adventurer.id, Purpose("starting_gold", Text("Starting gold", "最初の所持金")))
        armed = any(key in adventurer.equipped or key in adventurer.items for key in KIT_WEAPONS)
        extra = 0 if armed else rules.GOLD_FOR_NO_WEAPON
        adventurer.earn((face + extra) * rules.COPPER_IN_GOLD)
        play.tell(GoldRolled(name=adventurer.label, face=face, extra=extra))


class Enlist(Enlisting[State]):
    """From the builder, or from a sheet file."""

    type: Literal["enlist"] = "enlist"
    uses_draft: ClassVar[bool] = True
    sheet: Sheet

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        state.pack.require(self.sheet, self.sheet.items or {})
        if problems := legality.problems(state.pack, self.sheet):
            reason = SPACE.join(problem.reason for problem in problems)
            yield Objection(
                "illegal_sheet", reason, *dict.fromkeys(rule for problem in problems for rule in problem.rules)
            )
        yield from super().objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        _welcome(play, self.sheet)


class TakeReady(TakingReady[State]):
    def ready_name(self, state: State) -> Text:
        if self.ready not in drafts.ready():
            raise nobody()
        return drafts.ready()[self.ready].sheet.name

    def run(self, play: Play[State]) -> None:
        _welcome(play, drafts.ready()[self.ready].sheet)


class TakeRandom(Enlisting[State]):
    type: Literal["take_random"] = "take_random"

    def run(self, play: Play[State]) -> None:
        # Not from the dice: these choices are no rolls, and do not belong on the table's chart of them.
        pack, chance = play.state.pack, random.Random(play.new_id())
        name = drafts.random_name(chance, [adventurer.name for adventurer in play.state.characters])
        _welcome(play, drafts.suggest(pack, drafts.Draft(), "", chance).sheet(pack, name))


class WriteNotes(WriteOnSheet[State]):
    type: Literal["write_notes"] = "write_notes"
    notes: Prose = ""

    def written(self, state: State) -> tuple[str, str]:
        return NOTES, self.notes
