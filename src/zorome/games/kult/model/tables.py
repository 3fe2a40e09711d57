"""A pack's numbers and tables in the plain form that `rules` takes. It needs only the standard library."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from zorome.games.kult.rules import DamageBands


class Tables(NamedTuple):
    one_bonus: int
    bad_failure: int
    ability_points: int
    ability_least: int
    dear_above: int
    dear_cost: int
    ceiling_allowance: int
    skill_points: int
    basic_level: int
    initiative_low: int
    initiative_high: int
    draw_actions: int
    free_parry_penalty: int
    scratch_days: int
    light_days: int
    serious_days: int
    care_days: int
    shaken_penalty: int
    evening_least: int
    evening_most: int
    skill_experience: int
    ability_experience: int
    trait_experience: int

    grade_starts: tuple[int, ...]
    hint_starts: tuple[int, ...]
    action_starts: tuple[int, ...]
    action_counts: tuple[int, ...]
    modifier_starts: tuple[int, ...]
    modifiers: tuple[int, ...]
    wound_starts: tuple[int, ...]
    carry_starts: tuple[int, ...]
    carry_scratches: tuple[int, ...]
    carry_light: tuple[int, ...]
    carry_serious: tuple[int, ...]

    @property
    def damage_bands(self) -> DamageBands:
        return DamageBands(self.modifier_starts, self.modifiers, self.wound_starts)


def read_tables(sections: Mapping[str, Any]) -> Tables:
    """`sections` is shaped like pack/tables.toml."""

    def column(section: str, table: str, key: str) -> tuple[int, ...]:
        return tuple(row[key] for row in sections[section][table]["rows"])

    return Tables(
        **{key: number["value"] for key, number in sections["numbers"].items()},
        grade_starts=column("grades", "success", "least"),
        hint_starts=column("grades", "balance", "least"),
        action_starts=column("scales", "actions", "least"),
        action_counts=column("scales", "actions", "value"),
        modifier_starts=column("scales", "damage_modifier", "least"),
        modifiers=column("scales", "damage_modifier", "value"),
        wound_starts=column("wounds", "by_damage", "least"),
        carry_starts=column("carries", "by_constitution", "least"),
        carry_scratches=column("carries", "by_constitution", "scratches"),
        carry_light=column("carries", "by_constitution", "light"),
        carry_serious=column("carries", "by_constitution", "serious"),
    )


@cache
def default_sections(file: str = "tables") -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "data" / "pack" / f"{file}.toml").read_text("utf-8"))


@cache
def default_tables() -> Tables:
    return read_tables(default_sections())
