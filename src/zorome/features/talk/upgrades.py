"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def name_dice(draws: list[Json], command: Json, events: list[Json]) -> None:
    """Version 1 knew a die by its label alone, and a `choice` had none. A game names its own commands' dice first."""
    if command.get("type", "say") == "say":
        for need in (draw["need"] for draw in draws):
            need.setdefault("purpose_id", "typed" if need["purpose"]["en"] else "choice")


UPGRADES = (Upgrade(to=2, dice=name_dice),)
