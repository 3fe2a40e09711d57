"""Bringing what earlier releases stored up to date."""

from zorome.core.upgrades import Json, Upgrade
from zorome.kit import upgrades as kit


def key_fighters(document: Json) -> None:
    state = document["state"]
    # A death that waited when its character was removed was met again on their return.
    unconfirmed = [one["id"] for one in state["removed"] if one["wounds"][-1] >= 2 and not one["dead"]]
    kit.key_actors(state, "fighters")
    kit.mark_deaths(state, state.pop("deaths") + unconfirmed)


def move_pages(document: Json) -> None:
    kit.move_pages(document, "notes", "belongings")
    for actor in kit.all_actors(document["state"]):
        if past := actor["past"]:
            for key, particulars in past["secrets"].items():
                kit.move_page(document, actor["id"], f"secret/{key}", particulars)
            past["secrets"] = list(past["secrets"])


def time_each_wound(document: Json) -> None:
    """Version 1 counted the days of a whole grade."""
    for actor in kit.all_actors(document["state"]):
        actor["rested"] = [
            [days] * count * bool(days) for days, count in zip(actor["rested"], actor["wounds"], strict=True)
        ]


def queue_checks(document: Json) -> None:
    kit.queue_checks(document["state"], kit.story_in(document), document["state"].pop("requests"))


def name_the_fight(document: Json) -> None:
    if fight := document["state"]["fight"]:
        fight["id"] = kit.AWAITED


_PURPOSES = {
    "roll_initiative": "initiative",
    "attack": "attack",
    "group_attack": "attack",
    "defend": "defence",
    "harm": "armour_save",
    "stay_conscious": "faint",
    "first_aid": "first_aid",
    "flee": "flight",
}
_LATER_DICE_OF_KA = {"Defence": "defence", "Armour save": "armour_save"}


def name_dice(draws: list[Json], command: Json, events: list[Json]) -> None:
    """Version 1 knew a die by its label alone. Most were a skill's name, so it takes the command to tell."""
    kind = command.get("type", "say")
    for place, need in enumerate(draw["need"] for draw in draws):
        label = need["purpose"]["en"]
        if kind != "say":
            saves = kind == "defend" and label == "Armour save"
            need["purpose_id"] = "armour_save" if saves else _PURPOSES.get(kind, "check")
        elif place and label in _LATER_DICE_OF_KA:
            need["purpose_id"] = _LATER_DICE_OF_KA[label]
    told = [one for event in events if event["type"] == "initiative_rolled" for one in event["starts"]]
    kit.give_foes_their_initiative(draws, [(one["who"]["id"], [one["face"]]) for one in told if one["who"]["secret"]])


UPGRADES = (
    *(Upgrade(to=2, document=step) for step in (key_fighters, move_pages, name_the_fight, kit.key_fight_result)),
    Upgrade(to=2, document=queue_checks, command=kit.answer_the_oldest),
    Upgrade(to=2, document=time_each_wound),
    Upgrade(to=2, dice=name_dice),
)
