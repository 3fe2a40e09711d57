"""Characters joining, and what is typed on their sheets."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from zorome.core.model import Id, Prose
from zorome.core.packs import look_up
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.games.kult.model import sheets
from zorome.games.kult.model.fighters import BELONGINGS, secret_page, trait_page
from zorome.games.kult.model.state import State
from zorome.kit.commands import announce
from zorome.kit.pages import NOTES, WriteOnSheet
from zorome.kit.roster import Enlisting, TakingReady, enlist


def _join(play: Play[State], sheet: sheets.Sheet, source: str = "") -> None:
    character = sheets.character_of(play.state.pack, sheet, play.new_id())
    character.source = source
    enlist(play.state, character, sheet.pages(), play.viewer.seat, sheet.face)
    joins = Text("{who} joins the story: {archetype}.", "{who}（{archetype}）が物語に加わりました。")
    announce(play, character, joins, "K6", archetype=character.archetype_name(play.state.pack))


class Enlist(Enlisting[State]):
    type: Literal["enlist"] = "enlist"
    uses_draft: ClassVar[bool] = True
    sheet: sheets.Sheet

    def objections(self, state: State, viewer: Viewer) -> Iterator[Objection]:
        look_up(state.pack.archetypes, self.sheet.archetype)
        # Only the GM waives the lists, whatever a player's file says.
        waived = state.waive_lists or (viewer.is_gm and self.sheet.waive_lists)
        if faults := sheets.sheet_faults(state.pack, self.sheet, waived):
            yield Objection(
                "illegal_sheet",
                Text(" ", "").join(fault.words for fault in faults),
                *dict.fromkeys(fault.rule for fault in faults),
            )
        yield from super().objections(state, viewer)

    def run(self, play: Play[State]) -> None:
        character = sheets.character_of(play.state.pack, self.sheet)
        off_list = any(fault.rule in ("K6", "K7") for fault in sheets.faults(play.state.pack, character))
        _join(play, self.sheet.model_copy(update={"waive_lists": self.sheet.waive_lists or off_list}))


class TakeReady(TakingReady[State]):
    def ready_name(self, state: State) -> Text:
        return look_up(state.pack.ready, self.ready).name

    def run(self, play: Play[State]) -> None:
        _join(play, sheets.ready_sheet(play.state.pack.ready[self.ready]), self.ready)


class Write(WriteOnSheet[State]):
    """Free text: `notes`, `belongings`, or the particulars of a dark secret (its id) or of a trait (`trait/ID`)."""

    type: Literal["write"] = "write"
    page: Id
    words: Prose = ""

    def written(self, state: State) -> tuple[str, str]:
        if self.page in (NOTES, BELONGINGS):
            return self.page, self.words
        past = sheets.past_of(state.actor(self.who))
        if self.page in map(trait_page, (*past.advantages, *past.disadvantages)):
            return self.page, self.words
        if self.page not in past.secrets:
            raise Refused(Text("The sheet has no such page.", "シートにその欄はありません。"))
        return secret_page(self.page), self.words
