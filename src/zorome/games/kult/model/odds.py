"""Exact odds, by putting each face of the die through the rules."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from zorome.core.lines import Tone
from zorome.core.offers import Chance
from zorome.core.text import Text
from zorome.games.kult import rules
from zorome.games.kult.model.names import BAD_FAILURE, FAILURE, WOUND_SHORT, WOUND_TONES
from zorome.games.kult.model.tables import Tables

FACES = range(1, rules.SIDES + 1)

# Beside the wounds, the other ways in which an attack can end.
MISSED, STOPPED, SAVED, UNKNOWN_WOUND = -3, -2, -1, rules.FATAL + 1
_OUTCOMES: dict[int, tuple[Text, Tone]] = {
    MISSED: (Text("Miss", "外れ"), "plain"),
    STOPPED: (Text("Stopped", "防ぐ"), "good"),
    SAVED: (Text("Armour", "防具"), "magic"),
    **dict(enumerate(zip(WOUND_SHORT, WOUND_TONES, strict=True))),
    UNKNOWN_WOUND: (Text("Hit", "被弾"), "bad"),
}


def _share(faces: int) -> Fraction:
    return Fraction(faces, rules.SIDES)


def of_success(target: int) -> Fraction:
    return _share(sum(rules.check(face, target, 0).success for face in FACES))


def _of_saving(save: int) -> Fraction:
    return _share(sum(rules.saved(face, save) for face in FACES))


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


def of_attack(tables: Tables, target: int, weapon: int, save: int) -> dict[int, Fraction]:
    """How an attack ends if it is not defended against."""
    checks = (rules.check(face, target, tables.one_bonus) for face in FACES)
    damages = (rules.damage(weapon, c.effect, tables.modifier_starts, tables.modifiers) for c in checks if c.success)
    wounds = Counter(rules.wound(points, tables.wound_starts) for points in damages)
    hit, saved = _share(wounds.total()), _of_saving(save)
    return {MISSED: 1 - hit, SAVED: hit * saved, **{wound: _share(n) * (1 - saved) for wound, n in wounds.items()}}


def of_defence(defending_faces: int, save: int, wound: int) -> dict[int, Fraction]:
    """How a hit ends, when so many faces would stop it."""
    through, saved = 1 - _share(defending_faces), _of_saving(save)
    return {STOPPED: 1 - through, SAVED: through * saved, wound: through * (1 - saved)}


def _bar(outcomes: Mapping[int, Fraction]) -> tuple[Chance, ...]:
    return tuple(Chance(*_OUTCOMES[outcome], float(share)) for outcome, share in sorted(outcomes.items()) if share)


@lru_cache(maxsize=4096)
def attack_bar(tables: Tables, target: int, weapon: int, save: int) -> tuple[Chance, ...]:
    return _bar(of_attack(tables, target, weapon, save))


@lru_cache(maxsize=1024)
def defence_bar(defending_faces: int, save: int, wound: int) -> tuple[Chance, ...]:
    return _bar(of_defence(defending_faces, save, wound))
