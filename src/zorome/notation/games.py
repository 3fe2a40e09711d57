"""What a game's `notation` module gives: `SYSTEM`, and in `COMMANDS` an entry for each two-letter word."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Protocol

from zorome import games
from zorome.core.dice import Dice, Purpose
from zorome.core.text import Text

if TYPE_CHECKING:
    from zorome.core.lines import Sum


class GameThrow(Protocol):
    @property
    def outcome(self) -> str: ...

    @property
    def details(self) -> dict[str, Any]: ...

    @property
    def flags(self) -> tuple[bool, bool, bool]:
        """Of the first roll alone: success, critical, fumble."""

    def steps(self) -> Sequence[Text]:
        """The working and the outcome, as BCDice would put them between arrows."""

    def sums(self) -> Sequence[Sum]:
        """The same for the table's log."""


class GameCommand(Protocol):
    @property
    def echo(self) -> str: ...

    def roll(self, dice: Dice, by: str, purpose: Purpose) -> GameThrow: ...

    def weights(self) -> Mapping[str, int]:
        """In how many equally likely ways each outcome happens, from the roller's worst to best."""

    def name(self, outcome: str) -> Text: ...


class Maker(Protocol):
    def __call__(
        self, value: int, target: int | None, bracket: Sequence[int], at: int | None, pack: Any
    ) -> GameCommand | None:
        """The command `value>=target[bracket]@at`, or None if those parts do not fit. No pack means the default one."""


@cache
def speaking() -> tuple[str, ...]:
    """The games that have dice commands of their own."""
    return tuple(game_id for game_id in games.PACKAGES if games.has_part(game_id, "notation"))


@cache
def words(game_id: str) -> Mapping[str, tuple[Maker, str, Text]]:
    """A game's commands, each with an example, and what the example's parts mean."""
    commands: Mapping[str, tuple[Maker, str, Text]] = (
        games.part(game_id, "notation").COMMANDS if games.has_part(game_id, "notation") else {}
    )
    return commands


def chosen(game_id: str | None) -> tuple[str, ...] | None:
    """The games to read commands for, when a user names one or none. An unknown game is refused."""
    if game_id is None:
        return None
    words(game_id)
    return (game_id,)
