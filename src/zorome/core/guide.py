"""What a game gives an adventure: the few things that a script can make happen, in the game's own terms."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Generic

from zorome.core.commands import Command
from zorome.core.events import S
from zorome.core.files import FileModel, Names
from zorome.core.offers import Chance, Offer
from zorome.core.packs import Pack
from zorome.core.play import Play
from zorome.core.refusal import Objection
from zorome.core.seats import Viewer
from zorome.core.state import GameState
from zorome.core.text import Text


def if_must_wait(state: GameState[Any]) -> Iterator[Objection]:
    """With no GM to say when, a new character does not walk into the middle of a fight."""
    if state.newcomers_wait:
        yield Objection(
            "join_next_scene",
            Text("Someone new can join at the next scene.", "新しいキャラクターは、次のシーンから参加できます。"),
        )


class Guide(ABC, Generic[S]):
    # A script's words for these are the game's. Each is what `parse` makes of that key in a scene or an outcome.
    check: type[FileModel]
    reward: type[FileModel]
    trap: type[FileModel]
    rests: Names
    wounds: Names
    open_sheets: bool  # every player may know every character's numbers

    @abstractmethod
    def known_tags(self, pack: Pack) -> Names:
        """What private words can be addressed to."""

    @abstractmethod
    def tags(self, state: S, who: str) -> Collection[str]: ...

    @abstractmethod
    def ready(self, pack: Pack) -> Names:
        """The ready characters, the most useful companions first."""

    @abstractmethod
    def take_ready(self, ready: str) -> Command[S]: ...

    @abstractmethod
    def able(self, state: S) -> list[str]:
        """The characters who can attempt a check or stand in a fight."""

    @abstractmethod
    def describe(self, state: S, check: Any) -> Text: ...

    @abstractmethod
    def odds(self, state: S, check: Any, who: str) -> Sequence[Chance]: ...

    @abstractmethod
    def ask(self, play: Play[S], check: Any, who: list[str]) -> str:
        """Queue the check, and return the id under which its answers will be kept."""

    @abstractmethod
    def answer(self, who: str) -> Command[S]: ...

    @abstractmethod
    def give(self, play: Play[S], reward: Any) -> None: ...

    @abstractmethod
    def hurt(self, play: Play[S], who: str, wound: str) -> None:
        """It never kills."""

    @abstractmethod
    def mend(self, play: Play[S]) -> None:
        """Get whoever is down or dying back on their feet."""

    @abstractmethod
    def rest(self, play: Play[S], rest: str) -> None: ...

    def share_spoils(self, play: Play[S], reward: Any) -> None:
        """With no GM to do it, hand out what a fight has earned, unless the script's `reward` for it does."""
        return

    def tend(self, state: S) -> Command[S] | None:
        """What a companion does for itself between fights."""
        return None

    def care(self, state: S, viewer: Viewer) -> Sequence[Offer]:
        """What a player would be wise to do before going on."""
        return ()
