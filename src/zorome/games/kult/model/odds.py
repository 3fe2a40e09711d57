"""Exact odds, by putting each face of the die through the rules."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from zorome.core.lines import Tone
from zorome.core.offers import Chance
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model import endings
from zorome.games.kult.model.endings import FACES
from zorome.games.kult.model.names import BAD_FAILURE, FAILURE, WOUND_SHORT, WOUND_TONES
from zorome.games.kult.model.tables import Tables

UNKNOWN_WOUND = rules.FATAL + 1
_OUTCOMES: dict[int, tuple[Text, Tone]] = {
    rules.MISSED: (Text("Miss", "外れ"), "plain"),
    rules.STOPPED: (Text("Stopped", "防ぐ"), "good"),
    rules.SAVED: (Text("Armour", "防具"), "magic"),
    **dict(enumerate(zip(WOUND_SHORT, WOUND_TONES, strict=True))),
    UNKNOWN_WOUND: (Text("Hit", "被弾"), "bad"),
}


def _share(faces: int) -> Fraction:
    return Fraction(faces, rules.SIDES)


def of_success(target: int) -> Fraction:
    return _share(sum(rules.check(face, target, 0).success for face in FACES))


@lru_cache(maxsize=1024)
def check_bar(tables: Tables, target: int) -> tuple[Chance, ...]:
    success = of_success(target)
    bad = _share(sum(rules.bad_failure(face, target, tables.bad_failure) for face in FACES))
    stretches: tuple[tuple[Text, Tone, Fraction], ...] = (
        (Text("Success", "成功"), "good", success),
        (FAILURE, "plain", 1 - success - bad),
        (BAD_FAILURE, "bad", bad),
    )
    return tuple(Chance(name, tone, float(share)) for name, tone, share in stretches if share)


def _bar(ways: Counter[int]) -> tuple[Chance, ...]:
    return tuple(Chance(*_OUTCOMES[ending], count / ways.total()) for ending, count in sorted(ways.items()))


@lru_cache(maxsize=4096)
def attack_bar(tables: Tables, target: int, weapon: int, save: int) -> tuple[Chance, ...]:
    """How an attack ends if it is not defended against."""
    return _bar(endings.of_attack(tables, target, weapon, save))


def defence_bar(ways: Counter[int], wound_is_known: bool) -> tuple[Chance, ...]:
    told: Counter[int] = Counter()
    for ending, count in ways.items():
        told[ending if wound_is_known or ending < rules.NONE else UNKNOWN_WOUND] += count
    return _bar(told)
