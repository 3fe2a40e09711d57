"""What a player writes about a character for everyone to read."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender, WritingCommand
from zorome.core.model import Id, Prose
from zorome.core.play import Play
from zorome.core.refusal import Objection, Refused, not_yours
from zorome.core.seats import Viewer
from zorome.core.sheets import Section, Summary
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.core.writing import Collection
from zorome.kit.pages import Page, keeps_sheet

State = GameState[Any]
PROFILE = Text("Profile", "プロフィール")


def _home(state: State, who: str, seat: str) -> str:
    """The profile of a character that was undone goes to the one that its player has made since."""
    return who if who in state.owners else next((one.id for one in reversed(state.characters_of(seat))), "")


PROFILES = Collection(
    "profiles",
    Page,
    label=PROFILE,
    title=lambda state, who: next((one.name for one in state.figures() if one.id == who), BLANK),
    owner=lambda state, who: state.owners.get(who, ""),
    home=_home,
)


def profile_of(state: State, who: str) -> Text:
    return Text.same(state.writing[PROFILES].get(who, Page()).words)


def with_profile(summary: Summary, profile: Text) -> Summary:
    if not profile:
        return summary
    sections = [Section(PROFILE, [(BLANK, profile)]), *summary.sections]
    return replace(summary, sections=sections, facts={**summary.facts, "profile": profile.en})


class WriteProfile(WritingCommand[Any]):
    type: Literal["write_profile"] = "write_profile"
    sender: ClassVar[Sender] = "player"
    who: Id
    words: Prose = ""

    def objections(self, state: State, viewer: Viewer) -> Iterable[Objection]:
        if not keeps_sheet(state, viewer, self.who):
            raise not_yours()
        if state.figure(viewer, self.who).is_foe:
            raise Refused(Text("Only a character has a profile.", "プロフィールがあるのは、キャラクターだけです。"))
        return ()

    def run(self, play: Play[State]) -> None:
        play.state.writing.put(PROFILES, self.who, Page.of(profile_of(play.state, self.who).retyped(self.words)))
