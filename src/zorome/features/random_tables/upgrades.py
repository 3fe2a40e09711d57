"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade


def tables_become_writing(document: Json) -> None:
    tables = document["record"].pop("random_tables")
    document["writing"]["random_tables"] = {name: {"source": source} for name, source in tables.items()}


UPGRADES = (Upgrade(to=2, document=tables_become_writing),)
