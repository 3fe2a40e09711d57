"""A check as a scenario's text writes it, in this game's words or in those that its author brings from another."""

import re
from typing import Any

from zorome.core.letters import searchable
from zorome.core.mentions import mentioned, spelled
from zorome.games.fantasy.model import names

# For each specialty, the ability that it usually goes with, and what else it is called.
_SPECIALTIES = {
    "swordsmanship": ("STR", "fencing"),
    "archery": ("DEX", "射撃"),
    "martial_arts": ("STR", "格闘,組みつき,grapple,brawl"),
    "stealth": ("PER", "探索,捜索,目星,聞き耳,危険感知,罠感知,足跡追跡,追跡,尾行,search,spot,listen,tracking,sneak"),
    "athletics": ("DEX", "登攀,跳躍,軽業,水泳,受け身,罠回避,climb,jump,swim,acrobatics,dodge"),
    "devices": ("DEX", "解除,解錠,鍵開け,lockpicking,disarm"),
    "negotiation": ("INT", "聞き込み,説得,言いくるめ,真偽,心理学,persuasion,persuade,deception,insight"),
    "lore": ("INT", "見識,知識,文献,文明鑑定,宝物鑑定,薬品学,図書館,history,arcana,religion,nature"),
    "attack_magic": ("MEP", ""),
    "healing_magic": ("MEP", "応急手当,medicine"),
}
_ABILITIES = {
    "STR": "腕力",
    "DEX": "器用,敏捷,agility",
    "PER": "知覚,wisdom,wis",
    "LIF": "生命抵抗,体力,constitution,con",
    "MEP": "精神抵抗,意志,willpower",
    "INT": "知性,アイデア,investigation",
}
_ABILITY_OF = {word: key for key, words in _ABILITIES.items() for word in words.split(",")} | spelled(names.ABILITIES)
_SPECIALTY_OF = {word: key for key, (_, words) in _SPECIALTIES.items() for word in words.split(",")}
_SPECIALTY_OF |= spelled(names.SPECIALTIES)
_TARGET = re.compile(r"(?:目標値?|難易度|\b(?:tn|dc|target|difficulty))\D{0,9}([1-9]\d?)(?!\d)")
_ANY_NUMBER = re.compile(r"(?<![\da-z+-])([1-9]\d?)(?![\dd人回体])")


def read_check(words: str) -> dict[str, Any] | None:
    specialties = mentioned(words, _SPECIALTY_OF)[:1]
    abilities = mentioned(words, _ABILITY_OF) or [_SPECIALTIES[key][0] for key in specialties]
    if not abilities:
        return None
    check: dict[str, Any] = {"ability": abilities[0]}
    if specialties:
        check["specialty"] = specialties[0]
    if target := _TARGET.search(searchable(words)) or _ANY_NUMBER.search(searchable(words)):
        check["tn"] = int(target[1])
    return check
