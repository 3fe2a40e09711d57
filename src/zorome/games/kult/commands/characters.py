"""Characters joining and leaving, and what their owners look after: gear, notes and the particulars of a secret."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from zorome.core.commands import Command, Sender
from zorome.core.guide import if_must_wait
from zorome.core.model import Id, Prose
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Forbidden, Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.state import nobody
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.commands.base import ByFighter, OnFighter, out_of_turn, spend_action, tell_of
from zorome.games.kult.commands.fights import take_out
from zorome.games.kult.commands.wounds import meet_death
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import Fighter
from zorome.games.kult.model.pack import MOST_GEAR, UNARMED
from zorome.games.kult.model.state import State

MOST_CHARACTERS = 30
MOST_REMOVED = 20


def _check_room(state: State) -> None:
    if len(state.characters) >= MOST_CHARACTERS:
        raise Refused(
            Text("A table holds at most {n} characters.", "キャラクターは{n}人までです。").format(n=MOST_CHARACTERS)
        )


def _join(play: Play[State], sheet: sheets.Sheet, source: str = "") -> None:
    character = sheets.character_of(play.state.pack, sheet, play.new_id())
    character.source = source
    play.state.fighters.append(character)
    play.state.owners[character.id] = play.viewer.seat
    joins = Text("{who} joins the story: {archetype}.", "{who}（{archetype}）が物語に加わりました。")
    tell_of(play, character, joins, "K6", archetype=character.archetype_name(play.state.pack))


class Enlist(Command[State]):
    type: Literal["enlist"] = "enlist"
    sender: ClassVar[Sender] = "player"
    uses_draft: ClassVar[bool] = True
    sheet: sheets.Sheet

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        _check_room(state)
        look_up(state.pack.archetypes, self.sheet.archetype)
        yield from if_must_wait(state)
        # Only the GM waives the lists, whatever a player's file says.
        waived = state.waive_lists or (viewer.is_gm and self.sheet.waive_lists)
        if faults := sheets.sheet_faults(state.pack, self.sheet, waived):
            yield Objection(
                "illegal_sheet",
                Text(" ", "").join(fault.words for fault in faults),
                *dict.fromkeys(fault.rule for fault in faults),
            )

    def run(self, play: Play[State]) -> None:
        character = sheets.character_of(play.state.pack, self.sheet)
        off_list = any(fault.rule in ("K6", "K7") for fault in sheets.faults(play.state.pack, character))
        _join(play, self.sheet.model_copy(update={"waive_lists": self.sheet.waive_lists or off_list}))


class TakeReady(Command[State]):
    type: Literal["take_ready"] = "take_ready"
    sender: ClassVar[Sender] = "player"
    uses_draft: ClassVar[bool] = True
    ready: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        _check_room(state)
        ready = look_up(state.pack.ready, self.ready)
        yield from if_must_wait(state)
        if any(character.source == self.ready and not character.dead for character in state.characters):
            yield Objection(
                "ready_taken", Text("{who} is already in play.", "{who}はすでに使われています。").format(who=ready.name)
            )

    def run(self, play: Play[State]) -> None:
        _join(play, sheets.ready_sheet(play.state.pack.ready[self.ready]), self.ready)


class Remove(OnFighter):
    """Take a character or a foe off the table. A character can be brought back."""

    type: Literal["remove"] = "remove"

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, play.state.get(self.who)
        tell_of(play, fighter, Text("{who} leaves the scene.", "{who}は退場しました。"))
        take_out(state, fighter)
        if not fighter.is_foe:
            state.removed = [*state.removed, fighter][-MOST_REMOVED:]


class BringBack(Command[State]):
    type: Literal["bring_back"] = "bring_back"
    who: Id

    def _character(self, state: State) -> Fighter:
        for character in state.removed:
            if character.id == self.who:
                return character
        raise nobody()

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        self._character(state)
        _check_room(state)
        return ()

    def run(self, play: Play[State]) -> None:
        character = self._character(play.state)
        play.state.removed.remove(character)
        play.state.fighters.append(character)
        tell_of(play, character, Text("{who} is back.", "{who}が戻ってきました。"))
        if rules.is_killed(character.wounds.fatal) and not character.dead:
            meet_death(play, character)


def _lacks(fighter: Fighter, state: State, gear: str) -> Iterable[Objection]:
    if gear not in (*fighter.carried, fighter.weapon, fighter.armour, UNARMED, ""):
        missing = Text("{who} is not carrying that: {gear}.", "{who}は{gear}を持っていません。")
        yield Objection(f"not_carried/{fighter.id}", missing.format(who=fighter.title, gear=state.pack.gear(gear).name))


def _swap(fighter: Fighter, old: str, new: str) -> None:
    if old not in (UNARMED, ""):
        fighter.carried.append(old)
    if new in fighter.carried:
        fighter.carried.remove(new)


class Draw(ByFighter):
    """K18: draw or change a weapon, which in a fight takes an action."""

    type: Literal["draw"] = "draw"
    on_turn: ClassVar[bool] = True
    weapon: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.fighter(viewer, self.who)
        look_up(state.pack.weapons, self.weapon)
        yield from _lacks(fighter, state, self.weapon)
        if state.fight:
            yield from out_of_turn(state, fighter)

    def run(self, play: Play[State]) -> None:
        state, fighter = play.state, play.state.get(self.who)
        headline = Text("{who} reaches for a weapon: {weapon}", "{who}は{weapon}に手を伸ばしました。")
        if state.fight is None or spend_action(play, fighter, f"draw:{self.weapon}", state.pack.tables.draw_actions):
            _swap(fighter, fighter.weapon, self.weapon)
            fighter.weapon = self.weapon
            headline = Text("{who} takes up a weapon: {weapon}", "{who}は{weapon}を構えました。")
            if self.weapon == UNARMED:
                headline = Text("{who} is now empty-handed.", "{who}は武器をしまいました。")
        tell_of(play, fighter, headline, "K18", weapon=state.pack.weapons[self.weapon].name)


def _in_a_fight(state: State, viewer: Viewer) -> Iterable[Objection]:
    if state.fight and not viewer.is_gm:
        yield Objection(
            "fighting", Text("There is no time for that in a fight.", "戦闘中にそんな余裕はありません。"), "K18"
        )


def _note_gear(play: Play[State], fighter: Fighter, headline: Text, gear: str) -> None:
    name, secret_of = play.state.pack.gear(gear).name, fighter.id if fighter.is_foe else ""
    play.note(headline, secret_of=secret_of, gm_only=play.state.unseen(fighter), who=fighter.title, gear=name)


class Wear(ByFighter):
    """K27: one armour, or with "" none."""

    type: Literal["wear"] = "wear"
    armour: Id = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter = state.fighter(viewer, self.who)
        if self.armour:
            look_up(state.pack.armour, self.armour)
        elif not fighter.armour:
            raise Refused(Text("There is no armour to take off.", "脱ぐ防具がありません。"))
        yield from _lacks(fighter, state, self.armour)
        yield from _in_a_fight(state, viewer)

    def run(self, play: Play[State]) -> None:
        fighter = play.state.get(self.who)
        on, off = (
            Text("{who} puts on: {gear}", "{who}は{gear}を身につけました。"),
            Text("{who} takes off: {gear}", "{who}は{gear}を脱ぎました。"),
        )
        _note_gear(play, fighter, on if self.armour else off, self.armour or fighter.armour)
        _swap(fighter, fighter.armour, self.armour)
        fighter.armour = self.armour


class Gain(ByFighter):
    type: Literal["gain"] = "gain"
    gear: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        fighter, gear = state.fighter(viewer, self.who), state.pack.gear(self.gear)
        if self.gear == UNARMED or (getattr(gear, "natural", False) and not viewer.is_gm):
            raise Refused(Text("That is not something to carry.", "それは持ち運べるものではありません。"))
        # Two places are kept for putting away the weapon and the armour.
        if len(fighter.carried) >= MOST_GEAR - 2:
            raise Refused(Text("Nobody can carry any more than that.", "これ以上は持てません。"))
        return _in_a_fight(state, viewer)

    def run(self, play: Play[State]) -> None:
        fighter = play.state.get(self.who)
        fighter.carried.append(self.gear)
        _note_gear(play, fighter, Text("{who} now has: {gear}", "{who}は{gear}を手に入れました。"), self.gear)


class Discard(ByFighter):
    type: Literal["discard"] = "discard"
    gear: Id

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if self.gear not in state.fighter(viewer, self.who).carried:
            raise Refused(Text("That is not among what is carried.", "それは所持品にありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        fighter = play.state.get(self.who)
        fighter.carried.remove(self.gear)
        _note_gear(play, fighter, Text("{who} no longer has: {gear}", "{who}は{gear}を手放しました。"), self.gear)


class Write(ByFighter):
    """The sheet's free text: `notes`, `belongings`, or the particulars of the dark secret with that id (K6)."""

    type: Literal["write"] = "write"
    page: Id
    words: Prose = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not (viewer.is_gm or state.owns(viewer, self.who)):
            raise Forbidden(
                Text("Only its player or the GM writes on a sheet.", "シートに書き込めるのは本人とGMだけです。")
            )
        if self.page not in ("notes", "belongings", *sheets.past_of(state.fighter(viewer, self.who)).secrets):
            raise Refused(Text("The sheet has no such page.", "シートにその欄はありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        fighter = play.state.get(self.who)
        if self.page == "notes":
            fighter.notes = self.words
        elif self.page == "belongings":
            fighter.belongings = self.words
        else:
            sheets.past_of(fighter).secrets[self.page] = Text.same(self.words)
        written = Text("{who}’s sheet was written on.", "{who}のシートに書き込みました。")
        play.note(written, secret_of=self.who, gm_only=fighter.is_foe, who=fighter.title)


CHARACTERS: tuple[type[Command[State]], ...] = (Enlist, TakeReady, Remove, BringBack, Draw, Wear, Gain, Discard, Write)
