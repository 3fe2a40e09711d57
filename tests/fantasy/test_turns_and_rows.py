import pytest

from tests.fantasy.scene import SWORD, Scene, foe, hero
from tests.support.bench import ANN
from tests.support.parties import last_result
from zorome.core.refusal import Objection, Refused
from zorome.games.fantasy.rules import BACK, FRONT

BOW = {"equipped": ["short_bow"]}


def rolling(*fighters, **options):
    scene = Scene(*fighters, fight=False, **options)
    for fighter in scene.state.everyone():
        fighter.typed_initiative = None
    return scene


def test_f20_the_middle_needs_someone_in_front():
    scene = Scene(hero("A"), hero("B"), foe("X"), fight=False)
    scene.do(ANN, {"type": "declare_row", "who": "A", "row": "back"})
    with pytest.raises(Objection, match="someone else in front"):
        scene.do(ANN, {"type": "declare_row", "who": "B", "row": "middle"})


def test_f21_hand_weapons_go_only_from_front_to_front():
    scene = Scene(hero("A", row="middle"), hero("B"), foe("X"), foe("Y", row="middle"))
    with pytest.raises(Objection, match="Only the front"):
        scene.act("attack", target="X")
    scene.act("wait")
    with pytest.raises(Objection, match="enemy’s front"):
        scene.act("attack", target="Y")


def test_f22_shooting_from_the_back_is_2_harder_and_shooting_at_it_is_not():
    scene = Scene(hero("A", row="back", **BOW), foe("X", **BOW), hero("B"))
    shots = [scene.act("attack", 2, 4, target=whom)[0].effects[0].result.success for whom in "XA"]
    assert shots == [False, True]


def test_f23_when_the_front_empties_the_middle_steps_up_and_the_back_stays():
    scene = Scene(hero("A", **SWORD), foe("X"), foe("Y", row="middle"), foe("Z", row="back"))
    scene.act("attack", 6, 6, target="X")
    assert (scene["Y"].row, scene["Z"].row) == (FRONT, BACK)


def test_f24_with_nobody_ahead_the_back_becomes_the_front():
    scene = Scene(hero("A", **SWORD), foe("X"), foe("Z", row="back"))
    scene.act("attack", 6, 6, target="X")
    assert scene["Z"].row == FRONT


def test_f25_f26_field_case_20_ties_go_to_adventurers_then_dex_then_the_first_to_join():
    scene = rolling(hero("A"), hero("B"), hero("C", abilities={"DEX": 8}), foe("X", abilities={"DEX": 9}), foe("Y"))
    scene.gm("next_turn", 3, 4, 3, 4, 3, 3, 2, 3, 6, 5)
    assert scene.state.fight.order == ["Y", "C", "A", "B", "X"]


def test_f26_field_case_19_a_latecomer_acts_only_if_their_place_has_not_passed():
    scene = rolling(hero("A"), hero("B"), foe("X"))
    scene.gm("next_turn", 5, 4, 3, 4, 1, 2)
    scene.act("wait")
    scene.gm("add_foe", 6, 6, foe="wolf")
    scene.gm("add_foe", 1, 1, foe="zombie")
    acted = []
    for _ in range(2):
        acted.append(scene.state.acting().name.en)
        scene.act("wait")
    assert [*acted, scene.state.acting().name.en] == ["B", "X", "Zombie"]


def test_field_case_19_removing_the_actor_or_everyone_moves_play_on():
    scene = Scene(hero("A"), foe("X"), hero("B"))
    scene.gm("remove", who="A")
    assert scene.state.acting().id == "X"
    scene.gm("remove", who="B")
    assert scene.state.fight is None


def test_f27_one_action_each_and_waiting_saves_nothing():
    scene = Scene(hero("A"), foe("X"))
    scene.act("wait")
    with pytest.raises(Objection, match="not A’s turn"):
        scene.do(ANN, {"type": "attack", "who": "A", "target": "X"})
    scene.act("wait")
    scene.act("act_freely", what="Look around")
    assert (scene.state.fight.turn, scene.state.acting().id) == (2, "X")


def test_f28_a_move_is_one_row_and_never_leaves_the_front_empty():
    scene = Scene(hero("A"), hero("B"), foe("X"))
    with pytest.raises(Objection, match="one row"):
        scene.act("change_row", row="back")
    scene.act("change_row", row="middle")
    with pytest.raises(Objection, match="alone in front"):
        scene.act("change_row", row="middle")


def test_f43_fleeing_the_front_takes_a_check_and_the_fight_ends_with_a_side():
    scene = Scene(hero("B", row="back"), hero("A"), foe("X"))
    scene.act("flee")
    scene.act("flee", 3, 4)
    assert list(scene.state.fight.left) == ["B"]
    scene.act("surrender")
    assert (scene.state.fight, last_result(scene.state)) == (None, "victory")


@pytest.mark.parametrize(("each_turn", "faces", "first"), [(True, (1, 2, 6, 5), "X"), (False, (), "A")])
def test_f48_initiative_is_rolled_every_turn_or_once(each_turn, faces, first):
    scene = rolling(hero("A"), foe("X"), initiative_each_turn=each_turn)
    scene.gm("next_turn", 6, 5, 1, 2)
    scene.act("wait")
    scene.act("wait", *faces)
    assert scene.state.acting().id == first


def test_the_gm_reorders_skips_and_acts_for_a_group():
    scene = Scene(hero("A"), hero("B"), foe("X"))
    scene.gm("add_foe", 1, 1, 1, 1, foe="zombie", count=2)
    scene.gm("reorder", who="X")
    scene.act("skip_turn")
    assert scene.state.acting().id == "X"
    assert len(scene.act("sweep", 1, 1, targets=["A", "B"])[0].effects) == 2
    scene.act("wait")
    attacks = [event for event in scene.act("gang_up", *[1] * 8) if event.type == "attacked"]
    assert len(attacks) == 2 and scene.state.fight.turn == 2


@pytest.mark.parametrize(("who", "earlier", "where"), [("A", True, "first"), ("X", False, "last")])
def test_nobody_is_moved_past_the_end_of_the_order(who, earlier, where):
    scene = Scene(hero("A"), hero("B"), foe("X"))
    with pytest.raises(Refused, match=f"{who} is already {where}"):
        scene.gm("reorder", who=who, earlier=earlier)
