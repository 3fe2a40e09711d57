"""All that a table of one game knows: the game's own commands, events and upgrades, and the features'."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from zorome import games
from zorome.core.commands import Command
from zorome.core.events import Event, Noted
from zorome.core.game import Game
from zorome.core.rulings import RULINGS
from zorome.core.serialising import read_one_of
from zorome.core.state import GameState
from zorome.core.waits import Wait
from zorome.core.writing import Collection
from zorome.features.registry import FEATURES
from zorome.storage.entries import Entry
from zorome.storage.record import Order
from zorome.storage.upgrades import Upgrader
from zorome.table.hand_over import HandOverCharacter


@cache
def game_commands(game: Game[Any]) -> Sequence[type[Command[Any]]]:
    return (*game.commands, *RULINGS, HandOverCharacter, *(one for feature in FEATURES for one in feature.commands))


@cache
def game_events(game: Game[Any]) -> Sequence[type[Event[Any]]]:
    return (*game.events, Noted, *(one for feature in FEATURES for one in feature.events))


def events_of(game: Game[Any], entry: Entry) -> list[Event[Any]]:
    if entry.events is None:
        entry.events = [read_one_of(game_events(game), event) for event in entry.body.events]
    return entry.events


def upgrader_of(game_id: str) -> Upgrader:
    return Upgrader((*games.load(game_id).upgrades, *(one for feature in FEATURES for one in feature.upgrades)))


def read_command(game: Game[Any], order: Order) -> Command[Any]:
    command: Command[Any] = read_one_of(game_commands(game), order.command)
    return command


def waits(game: Game[Any], state: GameState[Any]) -> list[Wait]:
    return [*game.waits(state), *(wait for feature in FEATURES if feature.waits for wait in feature.waits(state))]


def next_step(game: Game[Any], state: GameState[Any]) -> Command[Any] | None:
    """What follows by itself. The rules come before any feature."""
    of_features = (feature.follow_up(state) for feature in FEATURES if feature.follow_up)
    return game.follow_up(state) or next(filter(None, of_features), None)


@cache
def collections(game: Game[Any]) -> Mapping[str, Collection[Any]]:
    return {one.name: one for one in (*game.writing, *(one for feature in FEATURES for one in feature.writing))}
