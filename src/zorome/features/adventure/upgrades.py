"""Bringing what earlier releases stored up to date."""

import json
from hashlib import blake2s

from zorome.core.upgrades import Json, Upgrade
from zorome.kit.upgrades import AWAITED


def script_parts_from_progress(document: Json) -> None:
    state = document["state"]
    story = state.pop("story") or None
    state["scripted"] = story is not None
    state["newcomers_wait"] = story is not None and story["narrated"] and story["stage"] == "fighting"
    document["play"]["adventure"] = {"story": story}
    if story:
        for told in ("lead_in", "telling"):
            story[told] = [{"words": words} for words in story[told]]
        script = story.pop("script")
        key, cover = blake2s(script.encode(), digest_size=6).hexdigest(), json.loads(script)
        scenes = enumerate(cover.pop("scenes").items(), 1)
        document["writing"]["scenes"] = {f"{key}/{name}": scene | {"rank": rank} for rank, (name, scene) in scenes}
        document["writing"]["adventures"] = {key: cover}
        said: Json = {name: [] for name in story["visited"]}
        document["play"]["present"] = {"adventure": key, "scene": story["scene_id"] or "_opening_", "said": said}


def name_what_is_awaited(document: Json) -> None:
    story, fight = document["play"]["adventure"]["story"], document["state"].get("fight")
    if story and story["stage"] in ("checking", "fighting"):
        story["awaited"] = fight.get("id", AWAITED) if fight and story["stage"] == "fighting" else AWAITED


UPGRADES = (Upgrade(to=2, document=script_parts_from_progress), Upgrade(to=2, document=name_what_is_awaited))
