"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def scene_becomes_writing(document: Json) -> None:
    document["writing"]["scenes"] = {"first": document["state"].pop("scene")}


UPGRADES = (Upgrade(to=2, document=scene_becomes_writing),)
