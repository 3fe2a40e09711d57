"""A game's own dice commands, such as FA and KC. They are loaded without the rest of the game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from zorome.core.dice import Dice, Purpose
from zorome.core.text import Text

if TYPE_CHECKING:
    from zorome.core.lines import Sum


class GameResult(Protocol):
    @property
    def outcome(self) -> str: ...

    @property
    def details(self) -> dict[str, Any]: ...

    @property
    def flags(self) -> tuple[bool, bool, bool]:
        """Of the first roll alone: success, critical, fumble."""

    @property
    def rule_ids(self) -> tuple[str, ...]:
        """The numbers of those that came into it."""

    def steps(self) -> Sequence[Text]:
        """The working and the outcome, as BCDice would put them between arrows."""

    def sums(self) -> Sequence[Sum]:
        """The same for the table's log."""


class GameCommand(Protocol):
    @property
    def echo(self) -> str: ...

    def roll(self, dice: Dice, by: str, purpose: Purpose) -> GameResult: ...

    def weights(self) -> Mapping[str, int]:
        """In how many equally likely ways each outcome happens, from the roller's worst to best."""

    def name(self, outcome: str) -> Text: ...


class Maker(Protocol):
    def __call__(
        self, value: int, target: int | None, bracket: Sequence[int], at: int | None, pack: Any, /
    ) -> GameCommand | None:
        """The command `value>=target[bracket]@at`, or None if those parts do not fit. No pack means the default one."""


class Word(NamedTuple):
    """The two letters that begin a command."""

    make: Maker
    example: str
    about: Text  # what the example's parts mean


class DiceCommands(NamedTuple):
    words: Mapping[str, Word]
    # How BCDice's clients list the game.
    system_id: str
    system_name: str
    sort_key: str  # the name's reading
