"""In how many ways an attack can end, for the odds on screens and of dice commands. It loads quickly.

The count is over every face of the defence's die and the save's, whether or not they come to be rolled.
"""

from collections import Counter

from zorome.games.kult import rules
from zorome.games.kult.model.tables import Tables
from zorome.games.kult.rules import SIDES

FACES = range(1, SIDES + 1)


def _saving_faces(save: int) -> int:
    return sum(rules.saved(face, save) for face in FACES)


def _count(tables: Tables, attack: rules.Check, weapon: int, stopping: int, saving: int) -> Counter[int]:
    ways: Counter[int] = Counter()
    for stopped, defences in ((True, stopping), (False, SIDES - stopping)):
        for held, saves in ((True, saving), (False, SIDES - saving)):
            if defences and saves:
                ways[rules.strike(attack, weapon, tables.damage_bands, stopped, held).ending] += defences * saves
    return ways


def of_hit(tables: Tables, effect: int, weapon: int, defending_faces: int, save: int) -> Counter[int]:
    return _count(tables, rules.hit(effect), weapon, defending_faces, _saving_faces(save))


def of_attack(tables: Tables, target: int, weapon: int, save: int, defence: int | None = None) -> Counter[int]:
    """`defence` is the defender's target, if they defend."""
    ways: Counter[int] = Counter()
    saving = _saving_faces(save)
    for attack in (rules.check(face, target, tables.one_bonus) for face in FACES):
        stopping = 0 if defence is None else rules.defending_faces(defence, attack.effect, tables.one_bonus)
        ways.update(_count(tables, attack, weapon, stopping, saving))
    return ways
