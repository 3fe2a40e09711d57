import tomllib
from pathlib import Path

import pytest

from tests.kult.scene import GUN, Scene, foe, hero
from tests.support.bench import ANN
from zorome.core.refusal import Refused
from zorome.games.kult import rules
from zorome.games.kult.model.tables import default_tables

EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))
TABLES = default_tables()


def roll(skill, die, modifier=0):
    return Scene(hero("A", skills={"dance": skill})).gm("check", die, who="A", of="dance", modifier=modifier)[0].roll


@pytest.mark.parametrize("case", EXAMPLES["checks"])
def test_k1_k2_k3_the_worked_checks(case):
    rolled = roll(case["skill"], case["die"], case["modifier"])
    assert (rolled.success, rolled.effect if rolled.success else None) == (case["success"], case.get("effect"))


def test_k4_the_effect_sets_the_grade():
    assert [rules.grade(n, TABLES.grade_starts) for n in (0, 1, 4, 5, 15, 16, 21, 26, 29, 30)] == [
        0,
        1,
        1,
        2,
        2,
        3,
        4,
        5,
        5,
        6,
    ]
    assert roll(12, 12).grade.en == "Barely"


def test_k5_ten_over_is_a_bad_failure():
    assert [roll(5, die).bad for die in (14, 15)] == [False, True]


@pytest.mark.parametrize("case", EXAMPLES["shots"])
def test_k19_k23_k26_the_worked_shots(case):
    scene = Scene(foe("X", **GUN), hero("A", skills={"dodge": 12}, equipped=case["armour"]))
    scene.act("attack", 5, targets=["A"])
    scene.act("defend", *case["dice"], defence=case["defence"])
    assert scene["A"].wounds == (0, 0, case["wounds"], 0)


def test_k20_the_effect_moves_the_damage_but_never_below_0():
    damages = [rules.damage(3, n, TABLES.modifier_starts, TABLES.modifiers) for n in (0, 2, 3, 4, 5, 7, 8, 9, 10, 40)]
    assert damages == [0, 0, 1, 1, 3, 3, 5, 5, 8, 8]


def test_k21_damage_becomes_a_wound():
    assert [rules.wound(n, TABLES.wound_starts) for n in (0, 1, 5, 6, 10, 11, 15, 16)] == [0, 1, 1, 2, 2, 3, 3, 4]


def test_k22_the_worked_chain_of_carries_is_shown_step_by_step():
    scene = Scene(hero("A", abilities={"CON": 8}, wounds={"scratch": 3, "light": 2, "serious": 1}))
    harmed = scene.gm("wound", who="A", grade="scratch")[0]
    assert scene["A"].wounds == (0, 0, 0, 1)
    assert [(carry.grade, carry.count) for carry in harmed.carries] == [(1, 4), (2, 3), (3, 2)]


@pytest.mark.parametrize(
    ("save", "faces", "wounds"), [("heat", [16], 0), ("heat", [17], 1), ("ranged", [], 1), ("radiation", [2], 0)]
)
def test_k26_k27_each_harm_has_its_own_save_and_a_save_of_0_is_not_rolled(save, faces, wounds):
    scene = Scene(hero("A", equipped=["fire_suit"]))
    scene.gm("harm", *faces, who="A", damage=6, save=save)
    assert scene["A"].wounds.light == wounds


def test_k27_a_20_fails_any_save_and_armour_does_not_layer():
    assert not rules.saved(20, 25)
    with pytest.raises(Refused, match="does not layer"):
        Scene(hero("A", equipped=["fire_suit", "riot_gear"]))


def test_k28_a_serious_wound_may_fell_a_fatal_one_does_and_a_second_kills():
    scene = Scene(hero("A"), hero("B"))
    scene.gm("wound", 11, who="A", grade="serious")
    scene.gm("wound", who="B", grade="fatal")
    assert (scene["A"].fainted, scene["B"].dying, scene.state.deaths) == (True, True, [])
    scene.gm("wound", who="B", grade="fatal")
    scene.gm("confirm_death", who="B")
    assert scene["B"].dead


def test_k29_terror_is_an_ego_check_for_all():
    scene = Scene(hero("A", abilities={"EGO": 14}), hero("B"))
    scene.gm("ask_check", terror=True, modifier=-3)
    checks = [scene.do(ANN, {"type": "answer", "who": who}, [11])[0] for who in "AB"]
    assert [check.roll.success for check in checks] == [True, False]
    with pytest.raises(Refused, match="no longer"):
        scene.do(ANN, {"type": "answer", "who": "A"})


def test_k31_wounds_heal_in_their_own_time_and_first_aid_steadies_the_dying():
    scene = Scene(
        hero("A", wounds={"scratch": 2, "light": 1, "serious": 1}, skills={"first_aid": 9}),
        hero("B", wounds={"fatal": 1}),
    )
    scene.gm("first_aid", 9, who="A", patient="B")
    seen = []
    for days in (1, 6, 23):
        scene.gm("pass_time", days=days)
        seen.append((scene["A"].wounds, scene["B"].wounds))
    assert seen == [((0, 1, 1, 0), (0, 0, 0, 1)), ((0, 0, 1, 0), (0, 0, 1, 0)), ((0, 0, 0, 0), (0, 0, 1, 0))]


def test_k28_the_dying_do_not_last_an_hour():
    scene = Scene(hero("A", wounds={"fatal": 1}))
    scene.gm("pass_time")
    assert scene.state.deaths == [scene["A"]]
