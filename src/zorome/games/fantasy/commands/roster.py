"""Adventurers coming to the table, leaving it and dying."""

import random
from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.dice import Purpose
from zorome.core.guide import if_must_wait
from zorome.core.model import Id, Name, Prose
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import nobody
from zorome.core.text import SPACE, Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.commands import wounds
from zorome.games.fantasy.commands.base import ByFighter, OnFighter, if_fighting
from zorome.games.fantasy.model import drafts, legality
from zorome.games.fantasy.model.encounters import KIT_WEAPONS
from zorome.games.fantasy.model.events import GoldRolled
from zorome.games.fantasy.model.fighters import Fighter
from zorome.games.fantasy.model.sheets import Sheet
from zorome.games.fantasy.model.state import MOST_ADVENTURERS, MOST_FOES, State


def _require_room(state: State, is_foe: bool = False) -> None:
    side, most = (state.foes, MOST_FOES) if is_foe else (state.adventurers, MOST_ADVENTURERS)
    if len(side) >= most:
        raise Refused(
            Text("There is room for {n}. Remove someone first.", "上限は{n}人です。先に誰かを外してください。").format(
                n=most
            )
        )


class _Enlisting(Command[State]):
    sender: ClassVar[Sender] = "player"
    uses_draft: ClassVar[bool] = True

    @abstractmethod
    def made(self, play: Play[State]) -> Sheet: ...

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        _require_room(state)
        yield from if_must_wait(state)
        if not viewer.leads and any(state.owns(viewer, one.id) for one in state.living()):
            reason = Text(
                "You have an adventurer already. Retire that one on its sheet, or ask the GM for a second.",
                "すでに冒険者がいます。シートから引退させるか、2人目をGMに頼んでください。",
            )
            yield Objection("second_character", reason, "F1")

    def run(self, play: Play[State]) -> None:
        state, sheet = play.state, self.made(play)
        adventurer = sheet.embody(play.new_id(), sheet.name, is_foe=False)
        state.adventurers.append(adventurer)
        state.owners[adventurer.id] = play.viewer.seat
        wounds.note(play, adventurer, Text("{who} joins the party.", "{who}が仲間に加わりました。"), "F1")
        if sheet.gold is None:
            (face,) = play.roll(1, 6, adventurer.id, Purpose("starting_gold", Text("Starting gold", "最初の所持金")))
            armed = any(key in adventurer.equipped or key in adventurer.items for key in KIT_WEAPONS)
            extra = 0 if armed else rules.GOLD_FOR_NO_WEAPON
            adventurer.earn((face + extra) * rules.COPPER_IN_GOLD)
            play.tell(GoldRolled(name=adventurer.name, face=face, extra=extra))
        if adventurer.wound != rules.DEAD:
            wounds.join_fight(state, adventurer)


class Enlist(_Enlisting):
    """From the builder, or from a sheet file."""

    type: Literal["enlist"] = "enlist"
    sheet: Sheet

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        state.pack.require(self.sheet, self.sheet.items or {})
        if problems := legality.problems(state.pack, self.sheet):
            reason = SPACE.join(problem.reason for problem in problems)
            yield Objection(
                "illegal_sheet", reason, *dict.fromkeys(rule for problem in problems for rule in problem.rules)
            )
        yield from super().objections(state, viewer)

    def made(self, play: Play[State]) -> Sheet:
        return self.sheet


class TakeReady(_Enlisting):
    type: Literal["take_ready"] = "take_ready"
    ready: Id

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        if self.ready not in drafts.ready():
            raise nobody()
        name = drafts.ready()[self.ready].sheet.name
        if any(adventurer.name == name for adventurer in state.adventurers):
            yield Objection(
                "ready_taken", Text("{who} is taken.", "{who}はもう選ばれています。").format(who=name), "F1"
            )
        yield from super().objections(state, viewer)

    def made(self, play: Play[State]) -> Sheet:
        return drafts.ready()[self.ready].sheet


class TakeRandom(_Enlisting):
    type: Literal["take_random"] = "take_random"

    def made(self, play: Play[State]) -> Sheet:
        # Not from the dice: these choices are no rolls, and do not belong on the table's chart of them.
        pack, chance = play.state.pack, random.Random(play.new_id())
        name = drafts.random_name(chance, [adventurer.name for adventurer in play.state.adventurers])
        return drafts.suggest(pack, drafts.Draft(), "", chance).sheet(pack, name)


class Remove(ByFighter):
    """Take someone off the table. The GM can bring them back."""

    type: Literal["remove"] = "remove"

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> Iterator[Objection]:
        if not viewer.leads:
            yield from if_fighting(state)

    def do(self, play: Play[State], fighter: Fighter) -> None:
        state = play.state
        (state.foes if fighter.is_foe else state.adventurers).remove(fighter)
        state.removed = [*state.removed, fighter][-(MOST_ADVENTURERS + MOST_FOES) :]
        wounds.excuse(state, fighter)
        wounds.note(play, fighter, Text("{who} leaves the table.", "{who}が退場しました。"))


class BringBack(Command[State]):
    type: Literal["bring_back"] = "bring_back"
    sender: ClassVar[Sender] = "host"
    who: Id

    def removed(self, state: State, viewer: Viewer) -> Fighter:
        for fighter in state.removed:
            if fighter.id == self.who and (viewer.is_gm or not fighter.is_foe):
                return fighter
        raise nobody()

    def objections(self, state: State, viewer: Viewer) -> tuple[Objection, ...]:
        _require_room(state, self.removed(state, viewer).is_foe)
        return ()

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, self.removed(play.state, play.viewer)
        state.removed.remove(fighter)
        (state.foes if fighter.is_foe else state.adventurers).append(fighter)
        if not fighter.hidden:
            wounds.join_fight(state, fighter)
        wounds.note(play, fighter, Text("{who} is back.", "{who}が戻ってきました。"))


class ConfirmDeath(OnFighter):
    """The last word on an adventurer's death. One who is spared has a fatal wound instead."""

    type: Literal["confirm_death"] = "confirm_death"
    sender: ClassVar[Sender] = "host"
    spared: bool = False

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        if fighter.id not in state.dying:
            raise Refused(Text("No such death waits to be confirmed.", "確認待ちの死亡はありません。"))
        return ()

    def do(self, play: Play[State], fighter: Fighter) -> None:
        play.state.dying.remove(fighter.id)
        headline = Text("{who} has died.", "{who}は命を落としました。")
        if self.spared:
            wounds.set_wound(play.state, fighter, rules.FATAL)
            headline = Text("{who} clings to life, fatally wounded.", "{who}は致命傷ながら、一命を取りとめました。")
        wounds.note(play, fighter, headline, "F30")


def reads_notes(state: State, viewer: Viewer, fighter: Fighter) -> bool:
    return viewer.is_gm or state.owns(viewer, fighter.id)


class WriteNotes(ByFighter):
    """Notes are for the owner and the GM, and no reveal opens them."""

    type: Literal["write_notes"] = "write_notes"
    notes: Prose = ""

    def stands_in_the_way(self, state: State, viewer: Viewer, fighter: Fighter) -> tuple[Objection, ...]:
        if not reads_notes(state, viewer, fighter):
            raise Forbidden(Text("Those notes are private.", "ほかの人のメモは書き換えられません。"))
        return ()

    def do(self, play: Play[State], fighter: Fighter) -> None:
        fighter.notes = self.notes
        headline = Text("{who}’s notes were saved.", "{who}のメモを保存しました。")
        play.note(headline, secret_of=fighter.id, gm_only=fighter.is_foe, who=fighter.label)


class NameFighter(ByFighter):
    type: Literal["name_fighter"] = "name_fighter"
    name: Name

    def do(self, play: Play[State], fighter: Fighter) -> None:
        before = fighter.label
        if self.name not in (fighter.name.en, fighter.name.ja):
            fighter.name, fighter.letter = Text.same(self.name), ""
        wounds.note(
            play, fighter, Text("{before} is now called {who}.", "{before}の名前を{who}にしました。"), before=before
        )
