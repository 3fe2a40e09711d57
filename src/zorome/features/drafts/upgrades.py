"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def drafts_become_writing(document: Json) -> None:
    seats = document["record"]["seats"].items()
    document["writing"]["drafts"] = {
        f"{key}/0": {"values": draft} for key, seat in seats if (draft := seat.pop("draft"))
    }


UPGRADES = (Upgrade(to=2, document=drafts_become_writing),)
