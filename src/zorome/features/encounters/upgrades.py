"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def encounters_become_writing(document: Json) -> None:
    document["writing"]["encounters"] = document["record"].pop("encounters")


UPGRADES = (Upgrade(to=2, document=encounters_become_writing),)
