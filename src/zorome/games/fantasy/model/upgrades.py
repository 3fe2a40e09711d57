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


_PURPOSES = {"Initiative": "initiative", "Attack": "attack", "Spell": "spell", "Starting gold": "starting_gold"}


def name_dice(draws: list[Json], command: Json, events: list[Json]) -> None:
    """Version 1 knew a die by its label alone. Those of the chat are left to the chat's upgrade."""
    if command.get("type", "say") == "say":
        return
    for need in (draw["need"] for draw in draws):
        need["purpose_id"] = _PURPOSES.get(need["purpose"]["en"], "check")
    told = [one for event in events if event["type"] == "initiative_rolled" for one in event["rolls"]]
    kit.give_foes_their_initiative(draws, [(one["who"]["id"], one["dice"]) for one in told if one["who"]["is_foe"]])


def give_penalties_their_rules(event: Json) -> None:
    for penalty in event["throw"]["attempt"]["penalties"] if "throw" in event else ():
        of_wound = "F38" if penalty["value"] == 5 else "F37"
        penalty["rule"] = of_wound if penalty["label"]["en"] == "own wound" else "F22"


UPGRADES = (
    *(
        Upgrade(to=2, document=step)
        for step in (key_fighters, move_notes, queue_checks, part_spoils, kit.key_fight_result)
    ),
    Upgrade(to=2, dice=name_dice, event=give_penalties_their_rules),
)
