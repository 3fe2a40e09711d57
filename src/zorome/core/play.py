"""One command being carried out, on a copy of the state that is thrown away if the command is refused."""

from collections.abc import Callable
from hashlib import blake2s
from typing import Any, Generic, Literal, NamedTuple

from zorome.core.dice import UNNAMED, Dice, Purpose
from zorome.core.events import Event, Noted, S
from zorome.core.seats import Viewer
from zorome.core.state import Modifier
from zorome.core.text import BLANK, Text

# "private": the roller and the GM see it. "blind": the GM alone does. The GM can show either later.
Secrecy = Literal["open", "private", "blind"]
# Gives the modifier that an amendment has put on the dice that were rolled last.
Amendment = Callable[[], Modifier | None]


Memorable = Literal["fight", "treasure", "death"]


class Memory(NamedTuple):
    """An event that is worth a place in the chronicle."""

    kind: Memorable
    event: Event[Any]
    title: Text


def short_id(seed: str) -> str:
    """An id that follows from its seed. A counter would betray how many things were made in secret."""
    return blake2s(seed.encode(), digest_size=6).hexdigest()


class Play(Generic[S]):
    def __init__(self, state: S, viewer: Viewer, dice: Dice, seed: str, amendment: Amendment = lambda: None) -> None:
        self.state = state
        self.viewer = viewer
        self._dice = dice
        self.amendment = amendment
        self.events: list[Event[S]] = []
        self.secrecy: Secrecy = "open"
        self.heard_by: list[str] | None = None  # the seats whose log has it, if `secrecy` does not say
        self.overruled: list[str] = []  # the ids of the objections that it went past
        self.memories: list[Memory] = []
        self.id = seed
        self._ids = 0

    def new_id(self) -> str:
        self._ids += 1
        return short_id(f"{self.id}/{self._ids}")

    def roll(self, count: int, sides: int, by: str = "", purpose: Purpose = UNNAMED) -> tuple[int, ...]:
        """Dice for the figure `by`. Nobody is asked for the faces of a blind roll, since they would then know them."""
        if self.secrecy == "blind":
            purpose = purpose._replace(by_hand=False)
        return self._dice.roll(count, sides, by, purpose)

    def tell(self, event: Event[S]) -> None:
        self.events.append(event)

    def note(
        self, headline: Text, *rules: str, secret_of: str = "", gm_only: bool = False, **names: Text | str | int
    ) -> None:
        """Log a plain fact. Whatever a user typed goes in `names`, never in the headline."""
        filled = {key: Text.same(name) for key, name in names.items()}
        self.tell(Noted(headline=headline, names=filled, rules=rules, secret_of=secret_of, gm_only=gm_only))

    def alert(self, *figures: str) -> None:
        """The fact just noted is news for these figures' players, unless it is their own doing."""
        noted = self.events[-1]
        assert isinstance(noted, Noted)
        noted.news_for = tuple(figure for figure in figures if not self.state.owns(self.viewer, figure))

    def remember(self, kind: Memorable, title: Text = BLANK) -> None:
        """What was just told goes in the chronicle, if everyone heard it. `title` must hold no secret."""
        self.memories.append(Memory(kind, self.events[-1], title))

    def modifier(self, figure_id: str) -> Modifier | None:
        """For the check that this figure has just rolled: what the GM set beforehand, and has added since.

        A positive one helps the roller.
        """
        waiting, added = self.state.modifiers.pop(figure_id, None), self.amendment()
        return waiting.plus(added) if waiting else added
