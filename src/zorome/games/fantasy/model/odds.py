"""Exact odds, by putting all 36 throws through the rules."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from zorome.core.offers import Chance
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.model.roll_terms import Mark, RollTerms

THROWS = tuple(product(range(1, 7), repeat=2))
MISS = -1  # beside the wounds, as the outcome of an attack


@lru_cache(maxsize=1024)
def of_success(bonus: int, tn: int) -> Fraction:
    return Fraction(sum(rules.check(a, b, bonus, tn).success for a, b in THROWS), len(THROWS))


@lru_cache(maxsize=64)
def of_drain(drain_number: int) -> Fraction:
    return Fraction(sum(rules.drains(a, b, drain_number) for a, b in THROWS), len(THROWS))


def of_wounds(bonus: int, tn: int, power: int, armour: int, life: int) -> Counter[int]:
    """How many of the 36 throws give `MISS` and each wound."""
    strikes = (rules.strike(a, b, bonus, tn, power, armour, life) for a, b in THROWS)
    return Counter(strike.wound if strike.check.success else MISS for strike in strikes)


def percent(share: Fraction) -> int:
    return round(share * 100)


@lru_cache(maxsize=1024)
def _bar(bonus: int, tn: int) -> tuple[Chance, ...]:
    share = of_success(bonus, tn)
    return Chance(names.SUCCESS, "good", float(share)), Chance(names.FAILURE, "plain", float(1 - share))


def check_bar(attempt: RollTerms, tn: int) -> tuple[Chance, ...]:
    return _bar(attempt.bonus, attempt.tn(tn))


def harm_bar(attempt: RollTerms, marks: Sequence[Mark]) -> tuple[Chance, ...]:
    """With several targets, the odds for one of them taken at random."""
    blows = []
    for mark in marks:
        if mark.power is None:
            return check_bar(attempt, mark.defence.value)
        blows.append((attempt.bonus, attempt.tn(mark.defence.value), mark.power.value, mark.armour.value, mark.life))
    return _wounds_bar(*blows)


@lru_cache(maxsize=4096)
def _wounds_bar(*blows: tuple[int, int, int, int, int]) -> tuple[Chance, ...]:
    throws: Counter[int] = Counter()
    for blow in blows:
        throws.update(of_wounds(*blow))
    total = throws.total()
    return tuple(
        Chance(names.MISS, "plain", count / total)
        if outcome == MISS
        else Chance(names.BLOW_NAMES[outcome], names.WOUND_TONES[outcome], count / total)
        for outcome, count in sorted(throws.items())
    )
