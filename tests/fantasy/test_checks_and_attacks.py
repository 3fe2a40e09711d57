import tomllib
from pathlib import Path

import pytest

from tests.fantasy.scene import SWORD, Scene, foe, hero
from tests.support.bench import ANN, GM
from zorome.core.refusal import Objection
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import names
from zorome.games.fantasy.rules import DEAD, FATAL, LIGHT, NONE, SERIOUS

EXAMPLES = tomllib.loads(Path(__file__).with_name("examples.toml").read_text("utf-8"))
TARGET = {"abilities": {"DEX": 8, "LIF": 7}, "equipped": ["leather_armour"]}
WALL = {"abilities": {"LIF": 99}}


@pytest.mark.parametrize("case", EXAMPLES["checks"])
def test_f15_f16_f17_f18_the_worked_checks(case):
    scene = Scene(hero("A", abilities={"STR": case["ability"]}))
    (event,) = scene.gm("roll_check", *case["dice"], who="A", ability="STR", tn=case["tn"])
    for key in ("total", "success", "degree", "critical"):
        assert getattr(event.result, key) == case[key]


@pytest.mark.parametrize("case", EXAMPLES["attacks"])
def test_f29_f37_the_worked_attacks(case):
    scene = Scene(hero("A", wound=case["attacker"], **SWORD), foe("X", **TARGET), foe("Y"))
    (effect,) = scene.act("attack", *case["dice"], target="X")[0].effects
    assert (effect.result.total, effect.result.degree, effect.damage) == (case["total"], case["degree"], case["damage"])
    assert names.WOUND_IDS[scene["X"].wound] == case["wound"]


def test_f14_the_gm_asks_and_the_target_is_15_unless_named():
    scene = Scene(hero("A"), hero("B"))
    scene.gm("ask", ability="PER")
    assert [prompt.urgent for prompt in scene.prompts(ANN)] == [True, True]
    (passed,) = scene.do(ANN, {"type": "answer", "who": "A"}, [3, 5])
    (failed,) = scene.do(ANN, {"type": "answer", "who": "B"}, [3, 4])
    assert (passed.result.success, failed.result.success) == (True, False)


def test_f19_field_case_9_the_degree_and_the_odds_wait_until_the_gm_reveals_the_foe():
    scene = Scene(hero("A", **SWORD), foe("X", **TARGET))
    odds = [bool(scene.prompts(viewer)[0].groups[0].offers[0].odds) for viewer in (ANN, GM)]
    events = scene.act("attack", 3, 4, target="X")
    before = repr(scene.lines(ANN, events))
    scene.gm("reveal", who="X")
    assert odds == [False, True]
    assert "17" in before and "Evasion" not in before and "egree" not in before
    assert "Evasion" in repr(scene.lines(ANN, events))


def test_f30_wounds_by_damage_with_half_not_rounded():
    assert [rules.wound_from(n, 7) for n in (0, 1, 3, 4, 6, 7, 13, 14)] == [
        NONE,
        LIGHT,
        LIGHT,
        SERIOUS,
        SERIOUS,
        FATAL,
        FATAL,
        DEAD,
    ]


def test_f31_a_wall_shield_takes_one_off_and_a_crossbow_shoots_every_other_turn():
    scene = Scene(hero("A", equipped=["crossbow"]), foe("X", equipped=["spear", "wall_shield"], **WALL))
    assert scene["X"].attack_bonus(scene.state.pack) == 6
    scene.act("attack", 1, 2, target="X")
    scene.act("wait")
    with pytest.raises(Objection, match="reloaded"):
        scene.act("attack", 1, 2, target="X")
    scene.act("wait")
    scene.act("wait")
    assert scene.act("attack", 1, 2, target="X")


def test_f32_two_hands_exclude_a_shield_and_changing_weapons_takes_the_action():
    scene = Scene(hero("A", equipped=["dagger", "shield"], items={"greatsword": 1}), foe("X"))
    scene.act("equip", item="greatsword")
    assert (scene["A"].equipped, scene.state.acting().id) == (["greatsword"], "X")
    assert scene["X"].weapon(scene.state.pack).power == -1


def test_f36_a_civilian_may_panic_at_a_light_wound():
    scene = Scene(hero("A", **SWORD), foe("X", civilian=True, **WALL), foe("Y"))
    scene.act("attack", 2, 3, 3, 4, target="X")
    assert scene.state.fight.left == {"X": "panicked"}


def test_f37_f39_one_track_keeps_the_worse_and_two_serious_wounds_are_fatal():
    pairs = [(LIGHT, LIGHT), (SERIOUS, LIGHT), (LIGHT, SERIOUS), (SERIOUS, SERIOUS)]
    assert [rules.worsened(old, new, True) for old, new in pairs] == [LIGHT, SERIOUS, SERIOUS, FATAL]


def test_f38_a_fatal_wound_adds_5_and_not_7_to_the_target():
    scene = Scene(hero("A", wound="fatal", abilities={"STR": 10}))
    assert [scene.gm("roll_check", 4, face, who="A", ability="STR")[0].result.success for face in (5, 6)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("options", "boss", "stands"), [({}, False, False), ({}, True, True), ({"foes_drop_at_fatal": False}, False, True)]
)
def test_f44_a_foe_drops_at_a_fatal_wound(options, boss, stands):
    scene = Scene(hero("A", **SWORD), foe("X", fights_on=boss, **TARGET), foe("Y"), **options)
    scene.act("attack", 4, 5, target="X")
    assert (scene["X"].wound, scene.state.stands(scene["X"])) == (FATAL, stands)


@pytest.mark.parametrize(("stack", "wound"), [(True, DEAD), (False, FATAL)])
def test_f45_a_serious_wound_on_a_fatal_one_kills(stack, wound):
    scene = Scene(foe("X", **SWORD), hero("A", wound="fatal", **TARGET), fatal_wounds_stack=stack)
    scene.act("attack", 2, 4, target="A")
    assert scene["A"].wound == wound


def test_a_heros_death_waits_for_the_gm_and_the_player_can_bring_another_at_once():
    scene = Scene(foe("X", **SWORD), hero("A"), hero("B"))
    scene.state.owners["B"] = "ben"
    scene.act("attack", 6, 6, target="A")
    assert scene.state.deaths == [scene["A"]]
    scene.gm("confirm_death", who="A")
    scene.do(ANN, {"type": "take_ready", "ready": "monk"})
    scene.do(ANN, scene.prompts(ANN)[0].groups[0].offers[0].command, [1, 1])
    assert len(scene.state.standing(False)) == 2
