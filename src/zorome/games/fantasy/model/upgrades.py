"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade
from zorome.kit import upgrades as kit


def key_fighters(document: Json) -> None:
    state = document["state"]
    kit.key_actors(state, "adventurers", "foes")
    kit.mark_deaths(state, state.pop("dying"))


def move_notes(document: Json) -> None:
    kit.move_pages(document, "notes")


def queue_checks(document: Json) -> None:
    kit.queue_checks(document["state"], kit.story_in(document), document["state"]["asked"])


def part_spoils(document: Json) -> None:
    state = document["state"]
    spoils = state.pop("spoils") or {"experience": 0, "foes": []}
    state["experience_due"], state["last_foes"] = spoils["experience"], spoils["foes"]


UPGRADES = tuple(
    Upgrade(to=2, document=step) for step in (key_fighters, move_notes, queue_checks, part_spoils, kit.key_fight_result)
)
