"""A check as a scenario's text writes it, in this game's words or in those that its author brings from another."""

import re
from typing import Any

from zorome.core.files import Names
from zorome.core.letters import searchable
from zorome.core.mentions import mentioned, spelled
from zorome.games.kult.model import names

_TERROR = "terror,fear,sanity,san,恐怖,正気度"
_SKILLS = {
    "search": "目星,探索,spot hidden,spot",
    "information_retrieval": "図書館,library use,research",
    "diplomacy": "説得,言いくるめ,信用,persuade,persuasion,fast talk",
    "interrogation": "威圧,intimidate",
    "burglary": "鍵開け,locksmith",
    "sneak": "隠密,stealth",
    "occultism": "occult",
    "humanities": "歴史,考古学,history",
    "shadowing": "追跡,track",
}
_ABILITIES = {
    "AGL": "dex,敏捷",
    "CHA": "魅惑,charm",
    "COM": "app",
    "EDU": "知識,know",
    "EGO": "アイデア,pow,int,意志,idea,willpower",
    "PER": "聞き耳,心理学,知覚,listen,psychology",
}
_MODIFIER = re.compile(r"(?<![\d/])([+-]) ?(\d{1,2})(?![\dd%])")


def _by_word(others: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in others.items() for word in words.split(",")}


def read_check(skills: Names, words: str) -> dict[str, Any] | None:
    skill_of = {word: key for word, key in _by_word(_SKILLS).items() if key in skills} | spelled(skills)
    known: dict[str, dict[str, Any]] = {
        **{word: {"terror": True} for word in _TERROR.split(",")},
        **{word: {"ability": key} for word, key in (_by_word(_ABILITIES) | spelled(names.ABILITIES)).items()},
        **{word: {"skill": key} for word, key in skill_of.items()},
    }
    if not (found := mentioned(words, known)):
        return None
    modifier = _MODIFIER.search(searchable(words).replace("−", "-"))
    return found[0] | ({"modifier": int(modifier[1] + modifier[2])} if modifier else {})
