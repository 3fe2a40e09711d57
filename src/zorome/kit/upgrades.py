"""Changes of format that are alike in every game. They are frozen: see `core/upgrades.py`."""

import json
from collections.abc import Iterable
from hashlib import blake2s
from typing import Any

from zorome.core.upgrades import Json

# Version 1 knew neither which check an adventure waited for, nor which fight.
AWAITED = "awaited"


def key_actors(state: Json, *lists: str) -> None:
    """Those in the named lists become `actors`, and they and the removed are keyed by id."""
    state["actors"] = {actor["id"]: actor for name in lists for actor in state.pop(name)}
    state["removed"] = {actor["id"]: actor for actor in state["removed"]}


def all_actors(state: Json) -> list[Json]:
    return [*state["actors"].values(), *state["removed"].values()]


def mark_deaths(state: Json, ids: Iterable[str]) -> None:
    waiting = set(ids)
    for actor in all_actors(state):
        actor["at_deaths_door"] = actor["id"] in waiting


def move_page(document: Json, who: str, name: str, words: Any) -> None:
    """From a sheet to the table's writing. `words` is a string, or a pair of them."""
    if isinstance(words, dict) and words["en"] == words["ja"]:
        words = words["en"]
    if words:
        document["writing"].setdefault("sheet_pages", {})[f"{who}/{name}"] = {"words": words}


def move_pages(document: Json, *names: str) -> None:
    for actor in all_actors(document["state"]):
        for name in names:
            move_page(document, actor["id"], name, actor.pop(name))


def queue_checks(state: Json, story: Json, asked: list[Json]) -> None:
    """Version 1 had an entry for each roller, and one set of `answers` for whatever was last asked."""
    awaited = story["attempters"] if story.get("stage") == "checking" else []
    given = state.pop("answers").items()
    answers = {who: "success" if passed else "failure" for who, passed in given if who in awaited}
    state["asked"], state["answered"] = {}, {}
    for entry in asked:
        who, question = entry["who"], {key: value for key, value in entry.items() if key not in ("id", "who")}
        digest = blake2s(json.dumps(question, sort_keys=True).encode(), digest_size=6).hexdigest()
        check_id = AWAITED if who in awaited else digest
        check = {"id": check_id, "question": question, "to_roll": [], "answers": {}, "keeps_answers": who in awaited}
        state["asked"].setdefault(check_id, check)["to_roll"].append(who)
    if AWAITED in state["asked"]:
        state["asked"][AWAITED]["answers"] = answers
    elif answers:
        state["answered"][AWAITED] = answers


def answer_the_oldest(command: Json) -> None:
    """Its `request` named one roller's entry, and each roller had only one."""
    if command["type"] == "answer":
        command.pop("request", None)


def story_in(document: Json) -> Json:
    """The adventure's progress, or nothing. A game's upgrades run before the features' move it."""
    story: Json = document["state"]["story"]
    return story


def key_fight_result(document: Json) -> None:
    """Only an adventure read it."""
    state, story = document["state"], story_in(document)
    result = state.pop("fight_result")
    state["fought"] = {AWAITED: result} if result and story.get("stage") == "fighting" else {}


def give_foes_their_initiative(draws: list[Json], told: list[tuple[str, list[int]]]) -> None:
    """Version 1 rolled it for nobody, but `told` each foe's faces. Equal faces can go to either foe.

    A step that still waits has told nothing. Nobody has seen its foes' dice, and they are rolled anew.
    """
    for who, faces in told:
        if draw := next((one for one in draws if not one["need"]["by"] and one["faces"] == faces), None):
            draw["need"]["by"] = who
