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
        script = story.pop("script")
        story["adventure_id"] = blake2s(script.encode(), digest_size=6).hexdigest()
        document["writing"]["adventures"] = {story["adventure_id"]: json.loads(script)}


def name_what_is_awaited(document: Json) -> None:
    story, fight = document["play"]["adventure"]["story"], document["state"].get("fight")
    if story and story["stage"] in ("checking", "fighting"):
        story["awaited"] = fight.get("id", AWAITED) if fight and story["stage"] == "fighting" else AWAITED


UPGRADES = (Upgrade(to=2, document=script_parts_from_progress), Upgrade(to=2, document=name_what_is_awaited))
