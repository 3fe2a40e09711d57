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
from zorome.games.kult.commands.base import ByFighter, OnFighter, tell_of
from zorome.games.kult.commands.fights import take_out
from zorome.games.kult.commands.wounds import meet_death
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import Fighter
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
        state, fighter = play.state, play.state.actor(self.who)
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
        if self.page not in ("notes", "belongings", *sheets.past_of(state.actor(self.who, viewer)).secrets):
            raise Refused(Text("The sheet has no such page.", "シートにその欄はありません。"))
        return ()

    def run(self, play: Play[State]) -> None:
        fighter = play.state.actor(self.who)
        if self.page == "notes":
            fighter.notes = self.words
        elif self.page == "belongings":
            fighter.belongings = self.words
        else:
            sheets.past_of(fighter).secrets[self.page] = Text.same(self.words)
        written = Text("{who}’s sheet was written on.", "{who}のシートに書き込みました。")
        play.note(written, secret_of=self.who, gm_only=fighter.is_foe, who=fighter.label)
