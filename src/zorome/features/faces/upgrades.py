"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def portraits_become_faces(document: Json) -> None:
    portraits = document["state"].pop("portraits", {}).items()
    document["writing"]["faces"] = {who: {"pictures": {"calm": picture}} for who, picture in portraits}


UPGRADES = (Upgrade(to=2, document=portraits_become_faces),)
