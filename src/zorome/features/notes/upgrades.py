"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def notes_become_writing(document: Json) -> None:
    seats = document["record"]["seats"].items()
    document["writing"]["notes"] = {key: {"notes": notes} for key, seat in seats if (notes := seat.pop("notes"))}


UPGRADES = (Upgrade(to=2, document=notes_become_writing),)
