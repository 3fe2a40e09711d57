"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def scene_becomes_writing(document: Json) -> None:
    """It is the opening scene of the table's own adventure."""
    document["writing"].setdefault("scenes", {})["own/_opening_"] = document["state"].pop("scene")


UPGRADES = (Upgrade(to=2, document=scene_becomes_writing),)
