"""New adventurers: the builder's draft, the ready ones and random ones."""

import random
import tomllib
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from zorome.core.model import NAME_LIMIT, Id, Model
from zorome.core.text import Text
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.encounters import KIT_WEAPONS
from zorome.games.fantasy.model.pack import USUAL_SCORE, Pack, Score
from zorome.games.fantasy.model.sheets import Sheet

_ENGLISH = "Alma Bruno Celia Dante Elsa Finn Greta Hugo Iris Karin Leon Mina Noel Olga Rolf Sara Theo Vera"
_JAPANESE = (
    "アルマ ブルーノ セリア ダンテ エルザ フィン グレタ ヒューゴ イリス "
    "カリン レオン ミーナ ノエル オルガ ロルフ サラ テオ ヴェラ"
)
_NAMES = [Text(en, ja) for en, ja in zip(_ENGLISH.split(), _JAPANESE.split(), strict=True)]
# The specialties that give something to do in a fight, and the ability that each leans on.
_CALLINGS: dict[names.Specialty, names.Ability] = {
    "swordsmanship": "STR",
    "archery": "DEX",
    "martial_arts": "DEX",
    "attack_magic": "MEP",
    "healing_magic": "MEP",
}
_GOOD_SCORE = 9


class Ready(Model):
    role: Text
    about: Text
    sheet: Sheet


@cache
def ready() -> dict[str, Ready]:
    data = tomllib.loads((Path(__file__).parents[1] / "data" / "ready.toml").read_text("utf-8"))
    return {key: Ready.model_validate(entry) for key, entry in data.items()}


class Draft(Model):
    name: Annotated[str, Field(max_length=NAME_LIMIT)] = ""
    abilities: dict[names.Ability, Score] = Field(default_factory=dict)
    specialties: list[names.Specialty] = Field(default_factory=list, max_length=len(names.SPECIALTY_IDS))
    attack_magic: Id = ""  # the spell of each school, kept while its specialty is unticked
    healing_magic: Id = ""
    weapon: Id = KIT_WEAPONS[0]  # anything else takes the gold

    @property
    def scores(self) -> dict[names.Ability, int]:
        return {key: self.abilities.get(key, USUAL_SCORE) for key in names.ABILITY_IDS}

    def sheet(self, pack: Pack, name: Text) -> Sheet:
        chosen = ((school, getattr(self, school)) for school in names.SCHOOL_IDS if school in self.specialties)
        weapon = self.weapon if self.weapon in KIT_WEAPONS else "dagger"
        brawls = "martial_arts" in self.specialties and weapon == "dagger"
        keeps_back = pack.weapons[weapon].missile or ("attack_magic" in self.specialties and weapon == "dagger")
        return Sheet(
            name=name,
            abilities=self.scores,
            specialties=self.specialties,
            spells=[spell for school, spell in chosen if spell in pack.spells_of(school)],
            equipped=[] if brawls else [weapon],
            row="middle" if keeps_back else "front",
        )


def _specialties(draft: Draft, chance: random.Random) -> list[names.Specialty]:
    """One for fighting, which suits the abilities if they are spent already, and any other."""
    callings = list(_CALLINGS)
    if draft.abilities:
        best = max(draft.scores[ability] for ability in _CALLINGS.values())
        callings = [key for key, ability in _CALLINGS.items() if draft.scores[ability] == best]
    return [chance.choice(callings), chance.choice(list(names.USUAL_ABILITIES))]


def _abilities(specialties: list[names.Specialty], chance: random.Random) -> dict[names.Ability, int]:
    scores = dict.fromkeys(names.ABILITY_IDS, rules.LEAST_ABILITY) | {"DEX": USUAL_SCORE, "LIF": USUAL_SCORE}
    for key in specialties[: rules.FIRST_SPECIALTIES]:
        scores[_CALLINGS.get(key) or names.USUAL_ABILITIES[key][0]] = _GOOD_SCORE
    while sum(scores.values()) < rules.POINTS:
        scores[chance.choice([key for key in names.ABILITY_IDS if scores[key] < rules.MOST_ABILITY])] += 1
    return {key: scores[key] for key in names.ABILITY_IDS}


def _weapon(draft: Draft) -> str:
    if "martial_arts" in draft.specialties:
        return ""
    if "swordsmanship" in draft.specialties or "healing_magic" in draft.specialties:
        return "battle_axe" if draft.scores["STR"] >= draft.scores["DEX"] else "longsword"
    return "short_bow" if {"archery", "attack_magic"} & set(draft.specialties) else "longsword"


def random_name(chance: random.Random, taken: list[Text]) -> Text:
    return chance.choice([name for name in _NAMES if name not in taken] or _NAMES)


def suggest(pack: Pack, draft: Draft, part: str, chance: random.Random) -> Draft:
    """Fill in "abilities", "specialties" or "kit"; or with "" everything but the name."""

    def change(**fields: Any) -> Draft:
        return draft.model_copy(update=fields)

    if not part:
        draft = Draft(name=draft.name)
    if part in ("", "specialties"):
        useful = {
            school: [key for key in pack.spells_of(school) if _of_general_use(pack, key)] for school in names.SCHOOL_IDS
        }
        spells = {school: chance.choice(keys or [""]) for school, keys in useful.items()}
        draft = change(specialties=_specialties(draft, chance), **spells)
    if part in ("", "abilities"):
        draft = change(abilities=_abilities(draft.specialties or _specialties(Draft(), chance), chance))
    return change(weapon=_weapon(draft)) if part in ("", "kit") else draft


def _of_general_use(pack: Pack, key: str) -> bool:
    return pack.spells[key].effect != "cure_poison" and not pack.spells[key].undead_only
