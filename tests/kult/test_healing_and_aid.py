import random

import pytest

from tests.kit.party import Party
from tests.kult.scene import KNIFE, Scene, foe, hero
from tests.support.bench import ANN
from zorome.core.refusal import Objection
from zorome.games.kult import rules
from zorome.games.kult.model import drafts, sheets


def test_k28_the_dying_neither_roll_nor_are_asked_nor_take_up_a_weapon():
    scene = Scene(hero("A", carried=["knife"]), hero("B", wounds={"fatal": 1}))
    scene.gm("ask_check", of="AGL")
    assert scene.state.to_roll() == ["A"]
    scene.gm("wound", who="A", grade="fatal")
    assert scene.state.asked == {}
    for deed in (
        {"type": "check", "of": "AGL"},
        {"type": "first_aid", "patient": "B"},
        {"type": "draw", "weapon": "knife"},
    ):
        with pytest.raises(Objection, match="is down"):
            scene.do(ANN, {"who": "A", **deed})


def test_k22_a_lower_constitution_carries_the_wounds_that_no_longer_fit():
    scene = Scene(hero("A", abilities={"CON": 18}, wounds={"scratch": 4, "light": 3}))
    scene.gm("adjust", who="A", abilities={"CON": 5}, wounds={"scratch": 4, "light": 3})
    assert scene["A"].wounds == (1, 0, 0, 1) and scene["A"].dying


def test_k22_a_lowered_table_carries_at_once_and_what_the_gm_sets_stands(tmp_path):
    party = Party(tmp_path, "kult")
    party.rule("adjust", who=party.anns, wounds={"scratch": 3})
    table = party.state.pack.model_dump(mode="json", by_alias=True)["carries"]["by_constitution"]
    table["rows"] = [row | {"scratches": 2} for row in table["rows"]]
    party.rule("put_entries", entries={"carries": {"by_constitution": table}})
    party.rule("adjust", who=party.bens, wounds={"scratch": 9})
    assert [one.wounds for one in party.state.characters] == [(1, 1, 0, 0), (9, 0, 0, 0)]
    party.close()


def test_k22_a_wound_on_a_track_that_is_too_full_leaves_it_short_of_its_carry():
    assert rules.take_wound(rules.Wounds(4, 0, 0, 0), rules.SCRATCH, (2, 3, 3)) == ((1, 2, 0, 0), rules.LIGHT)


def test_k31_a_second_light_wound_does_not_hold_up_the_first():
    scene = Scene(hero("A", wounds={"light": 1}))
    scene.gm("pass_time", days=5)
    scene.gm("wound", who="A", grade="light")
    assert [days for _, days in scene.view(ANN, "time").patients[0].healing] == [2, 7]
    seen = []
    for days in (1, 1, 4, 1):
        scene.gm("pass_time", days=days)
        seen.append(scene["A"].wounds.light)
    assert seen == [2, 1, 1, 0]


def test_k31_a_sheet_file_keeps_each_wounds_days():
    scene = Scene()
    scene.do(ANN, {"type": "take_ready", "ready": "mara"})
    (who,), game = scene.state.actors, scene.game
    for _ in range(2):
        scene.gm("wound", who=who, grade="light")
        scene.gm("pass_time", days=2)
    data = game.write_sheet(scene.state, who)
    assert data["days_rested"] == {"light": [4, 2]}
    assert sheets.character_of(scene.state.pack, sheets.read(scene.state.pack, data)).rested == scene[who].rested


def test_k31_out_of_a_fight_each_helper_has_one_try_at_first_aid():
    scene = Scene(hero("A"), hero("B", skills={"first_aid": 9}), hero("C", wounds={"fatal": 1}))
    scene.gm("first_aid", 20, who="A", patient="C")
    with pytest.raises(Objection, match="all they can"):
        scene.gm("first_aid", 1, who="A", patient="C")
    scene.gm("first_aid", 9, who="B", patient="C")
    assert scene["C"].steadied


def test_k31_in_a_fight_every_try_costs_an_action_and_leaves_the_one_afterwards():
    scene = Scene(hero("A"), foe("X"), hero("C", wounds={"fatal": 1}), initiative=[20, 1])
    scene.act("first_aid", 20, patient="C")
    scene.act("wait")
    scene.act("first_aid", 20, patient="C")
    scene.gm("end_fight")
    scene.gm("first_aid", 20, who="A", patient="C")
    assert scene["C"].aid_failed == ["A"]


@pytest.mark.parametrize("seed", range(5))
def test_k14_spending_the_rest_leaves_the_skills_that_were_set(seed):
    pack, chance = Scene().state.pack, random.Random(seed)
    draft = drafts.suggest(pack, drafts.Draft(), "", chance)
    draft.skills = chosen = {"dodge": 4, "search": 5, pack.archetypes[draft.archetype].skills[0]: 4}
    spent = drafts.suggest(pack, draft, "skills", chance)
    assert {key: spent.skills[key] for key in chosen} == chosen
    assert sheets.skill_points_left(pack, spent.character(pack, waived=False)) == 0


def test_a_group_attack_spends_an_action_and_a_roll_of_each_foe_of_that_name():
    scene = Scene(foe("X", **KNIFE), foe("Y", **KNIFE), foe("Z", **KNIFE), hero("A"))
    scene["Y"].name = scene["X"].name
    scene.gm("group_attack", 5, 20, who="X", target="A")
    assert [scene.left(who)[0] for who in "XYZ"] == [0, 0, 1]
    assert [(blow.attacker, blow.effect) for blow in scene.state.fight.blows] == [("X", 8)]
