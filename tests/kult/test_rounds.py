import pytest

from tests.kult.scene import GUN, KNIFE, Scene, foe, hero
from tests.support.bench import ANN, BEN
from tests.support.parties import last_result
from zorome.core.refusal import Objection, Refused
from zorome.games.kult import rules
from zorome.games.kult.model.tables import default_tables

TABLES = default_tables()


def agile(agility):
    return {"abilities": {"AGL": agility}}


def test_k15_field_case_20_ties_go_to_agility_then_to_characters():
    assert [rules.initiative_bonus(n, 8, 12) for n in (5, 8, 12, 16)] == [-3, 0, 0, 4]
    scene = Scene(foe("X"), hero("A"), foe("Y", **agile(13)), initiative=(10, 10, 9))
    assert [place.who for place in scene.state.fight.order] == ["Y", "A", "X"]


def test_k16_agility_gives_actions():
    counts = [rules.actions(n, TABLES.action_starts, TABLES.action_counts) for n in (1, 15, 16, 19, 20, 29, 30, 40)]
    assert counts == [2, 2, 3, 3, 4, 4, 5, 6]


def test_k17_three_phases_with_extra_actions_where_their_owner_puts_them():
    scene = Scene(hero("A", **agile(20)), foe("X"))
    scene.do(ANN, {"type": "place_action", "who": "A", "source": 0, "phase": 2})
    turns = []
    while sum(scene.left("A")) > 1:
        turns.append(tuple(scene.state.fight.turn()))
        scene.act("wait")
    assert turns == [("A", 0), ("X", 0), ("A", 1), ("X", 1), ("A", 2)]


def test_k17_a_human_takes_at_most_two_actions_in_a_phase():
    scene = Scene(hero("A", **agile(30)), foe("X", human=False, **agile(30)))
    with pytest.raises(Objection, match="at most twice"):
        scene.gm("place_action", who="A", source=1, phase=0)
    scene.gm("place_action", who="X", source=1, phase=0)
    assert scene.left("X") == [3, 1, 1]


def test_k18_a_long_deed_resolves_on_its_last_action():
    scene = Scene(hero("A", equipped=["shotgun"]), foe("X"))
    assert [event.type for event in scene.act("attack", targets=["X"])] == ["noted"]
    scene.act("wait")
    assert scene.act("attack", 19, targets=["X"])[0].type == "attacked"


def test_k24_a_free_parry_is_at_minus_5_and_costs_nothing():
    outcomes = []
    for die in (5, 6):
        scene = Scene(foe("X", **KNIFE), hero("A", **KNIFE))
        scene.act("attack", 10, targets=["A"])
        outcomes.append((scene.act("defend", die, defence="free_parry")[0].stopped, scene.left("A")))
    assert outcomes == [(True, [1, 1, 0]), (False, [1, 1, 0])]


def test_k25_a_defence_spends_the_next_action_and_a_shot_cannot_be_parried():
    scene = Scene(foe("X", **GUN, **agile(20)), hero("A", skills={"dodge": 18}))
    for left in ([0, 1, 0], [0, 0, 0]):
        scene.act("attack", 13, targets=["A"])
        with pytest.raises(Objection, match="not parried"):
            scene.act("defend", defence="parry")
        scene.act("defend", 2, defence="dodge")
        assert scene.left("A") == left
    scene.act("attack", 13, targets=["A"])
    with pytest.raises(Objection, match="No action is left"):
        scene.act("defend", defence="dodge")


def test_a_wrong_or_late_answer_is_refused_with_the_reason():
    scene = Scene(foe("X", **KNIFE), hero("A"))
    take = {"type": "defend", "who": "A", "defence": "take"}
    scene.act("attack", 13, targets=["A"])
    with pytest.raises(Refused, match="not your character"):
        scene.do(BEN, take)
    scene.do(ANN, take)
    with pytest.raises(Refused, match="No attack is waiting"):
        scene.do(ANN, take)
    assert scene["A"].wounds == (1, 0, 0, 0)


def test_a_foe_can_defend_by_itself():
    scene = Scene(hero("A", **GUN), foe("X", skills={"dodge": 18}), foes_defend_themselves=True)
    assert [event.type for event in scene.act("attack", 5, 2, targets=["X"])] == ["attacked", "defended"]


def test_k28_fleeing_a_melee_takes_a_check():
    scene = Scene(foe("X", **KNIFE), hero("A"))
    scene.act("attack", 19, targets=["A"])
    scene.act("flee", 11)
    scene.act("wait")
    scene.act("flee", 10)
    assert last_result(scene.state) == "flight"


@pytest.mark.parametrize(("on", "actions"), [(False, 2), (True, 1)])
def test_k32_a_serious_wound_may_cost_an_action(on, actions):
    assert sum(Scene(hero("A", wounds={"serious": 1}), foe("X"), serious_wound_costs_action=on).left("A")) == actions


def test_field_case_19_removing_the_actor_adding_a_faster_one_and_removing_everyone():
    scene = Scene(hero("A"), hero("B"), foe("X"))
    scene.gm("remove", who="A")
    scene.gm("add_foes", 20, foes=[{"foe": "guard_dog"}])
    dog = scene.state.foes[-1].id
    assert (scene.state.awaited(), scene.left(dog)) == (["B"], [0, 1, 1])
    scene.gm("remove", who="B")
    assert scene.state.fight is None
