"""Bringing what earlier releases stored up to date."""

import json
from hashlib import blake2s

from zorome.core.upgrades import Json, Upgrade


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


UPGRADES = (Upgrade(to=2, document=script_parts_from_progress),)
