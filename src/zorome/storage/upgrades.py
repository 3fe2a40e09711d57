"""Running the upgrades that the games and features declare, on documents and on entries."""

from collections.abc import Iterable
from copy import deepcopy

from zorome.core.upgrades import FORMAT_VERSION, Json, Upgrade
from zorome.storage.patches import Document


def version_of(data: Json) -> int:
    """Of a document, or of an entry's body."""
    version: int = data.get("version", 1)
    return version


def waiting_rolls_name_stand_ins(document: Json) -> None:
    record = document["record"]
    for waiting in record["waiting"].values():
        by_host = record["seats"].get(waiting["sender"], {}).get("role") == "host"
        waiting["stands_in_for"] = list(record["seats"]) if by_host else []


RECORD_UPGRADES = (Upgrade(to=2, document=waiting_rolls_name_stand_ins),)


class Upgrader:
    def __init__(self, upgrades: Iterable[Upgrade]) -> None:
        self._upgrades = (*RECORD_UPGRADES, *upgrades)

    def _to(self, version: int) -> list[Upgrade]:
        return [upgrade for upgrade in self._upgrades if upgrade.to == version]

    def document(self, document: Document, to: int = FORMAT_VERSION) -> Document:
        """The given one is left as it is."""
        for version in range(version_of(document) + 1, to + 1):
            document = {"play": {}, "writing": {}, **deepcopy(document), "version": version}
            for upgrade in self._to(version):
                for waiting in document["record"]["waiting"].values():
                    upgrade.dice([*waiting["draws"], {"need": waiting["need"]}], waiting["order"]["command"], [])
            for upgrade in self._to(version):
                upgrade.document(document)
                for waiting in document["record"]["waiting"].values():
                    upgrade.command(waiting["order"]["command"])
        return document

    def body(self, body: Json) -> Json:
        """It keeps its `version`, which is also that of the entry's patches."""
        for version in range(version_of(body) + 1, FORMAT_VERSION + 1):
            upgrades = self._to(version)
            for upgrade in upgrades:
                upgrade.dice(
                    body.get("draws", []), (body.get("order") or {}).get("command", {}), body.get("events", [])
                )
            for upgrade in upgrades:
                for event in body.get("events", []):
                    upgrade.event(event)
                if body.get("order"):
                    upgrade.command(body["order"]["command"])
        return body
