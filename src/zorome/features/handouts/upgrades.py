"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def words_part_from_who_has_them(document: Json) -> None:
    handouts = document["writing"]["handouts"] = document["record"].pop("handouts")
    held = {key: (handout.pop("given"), handout.pop("seats")) for key, handout in handouts.items()}
    document["play"]["handouts"] = {"to": {key: seats for key, (given, seats) in held.items() if given}}


UPGRADES = (Upgrade(to=2, document=words_part_from_who_has_them),)
