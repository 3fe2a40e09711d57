import pytest

from tests.fantasy.scene import SWORD, Scene, foe, hero
from zorome.core.refusal import Objection
from zorome.games.fantasy.rules import DEAD, DEPLETED, DRAINED, FATAL, FRESH, LIGHT, NONE, SERIOUS

SPELLS = ["flame_gust", "light_bolt", "gust", "lightning", "heal", "cure_poison", "area_heal", "banish_undead"]
WALL = {"abilities": {"LIF": 99}}


def mage(**keys):
    return hero("M", abilities={"MEP": 8}, specialties=["attack_magic", "healing_magic"], spells=SPELLS, **keys)


def test_f33_the_worked_lightning_ignores_plain_armour():
    scene = Scene(mage(row="back"), hero("A"), foe("X", abilities={"LIF": 8}, equipped=["chain_mail"]), foe("Y"))
    (effect,) = scene.act("cast", 4, 5, spell="lightning", targets=["X"])[0].effects
    assert (effect.result.total, effect.damage, scene["X"].wound, scene["M"].magic) == (18, 9, FATAL, DRAINED)


def test_f33_magic_armour_counts_and_the_gm_can_change_the_other_target():
    scene = Scene(mage(wound="light"), foe("X", equipped=["enchanted_mail"], **WALL), spell_tn=12)
    assert scene.act("cast", 1, 2, spell="lightning", targets=["X"])[0].effects[0].damage == 3
    scene.act("wait")
    scene.act("cast", 1, 2, spell="heal", targets=["M"])
    assert scene["M"].wound == NONE


def test_f34_drained_twice_is_depleted_until_a_nights_sleep():
    scene = Scene(mage(wound="fatal"), hero("A", wound="fatal"))
    for faces in ((4, 6), (5, 6), (6, 6)):
        scene.gm("cast", *faces, who="M", spell="heal", targets=["A"])
    assert scene["M"].magic == DEPLETED
    with pytest.raises(Objection, match="depleted"):
        scene.gm("cast", who="M", spell="heal", targets=["M"])
    scene.gm("use_item", who="M", item="potion")
    scene.gm("sleep", place="inn")
    assert scene["M"].magic == FRESH


def test_f35_one_roll_serves_every_target_and_a_failure_drains_too():
    scene = Scene(mage(), foe("X", **WALL), foe("Y", abilities={"MEP": 30}), foe("Z", row="back", **WALL))
    scene.act("cast", 4, 5, spell="flame_gust", targets=["X"])
    assert ([scene[name].wound for name in "XYZ"], scene["M"].magic) == ([LIGHT, NONE, NONE], DRAINED)
    scene.gm("cast", 4, 6, who="M", spell="light_bolt", targets=["Z"], overrule=True)
    scene.gm("cast", 4, 6, who="M", spell="gust", targets=["Y", "Z"], overrule=True)
    assert scene["M"].magic == DEPLETED


def test_f35_healing_is_one_step_and_never_raises_the_dead():
    scene = Scene(mage(), hero("A", wound="fatal", poisoned=True), hero("B", wound="light"), hero("C", wound="dead"))
    scene.gm("cast", 3, 3, who="M", spell="area_heal", targets=["A"])
    scene.gm("cast", 3, 3, who="M", spell="cure_poison", targets=["A"])
    scene.gm("cast", 3, 3, who="M", spell="heal", targets=["C"], overrule=True)
    assert ([scene[name].wound for name in "ABC"], scene["A"].poisoned) == ([SERIOUS, NONE, DEAD], False)


@pytest.mark.parametrize(("bonus", "total"), [(True, 14), (False, 13)])
def test_f46_a_magic_specialty_adds_to_the_roll(bonus, total):
    scene = Scene(mage(), foe("X", **WALL), magic_specialty_bonus=bonus)
    assert scene.act("cast", 2, 3, spell="gust", targets=["X"])[0].effects[0].result.total == total


@pytest.mark.parametrize(("as_attack", "damage"), [(True, 4 + 5), (False, 1 + 5 - 3)])
def test_f47_banishing_is_attack_magic_and_only_for_the_undead(as_attack, damage):
    scene = Scene(
        mage(), foe("X", undead=True, equipped=["chain_mail"], **WALL), foe("Y"), banish_is_attack_magic=as_attack
    )
    with pytest.raises(Objection, match="not undead"):
        scene.act("cast", spell="banish_undead", targets=["Y"])
    assert scene.act("cast", 3, 4, spell="banish_undead", targets=["X"])[0].effects[0].damage == damage


def test_f40_f42_a_potion_heals_a_step_for_someone_in_the_next_row_at_most():
    scene = Scene(hero("A"), hero("B", row="middle", wound="serious"), hero("C", row="back", wound="light"), foe("X"))
    with pytest.raises(Objection, match="too far"):
        scene.act("use_item", item="potion", target="C")
    scene.act("use_item", item="potion", target="B")
    assert (scene["B"].wound, scene["A"].items["potion"], scene.state.acting().id) == (LIGHT, 1, "B")


def test_f41_an_inn_always_heals_a_step_and_a_camp_on_a_check():
    scene = Scene(hero("A", wound="serious"), hero("B", wound="light"))
    scene.gm("sleep", 4, 5, 3, 5, place="camp")
    assert (scene["A"].wound, scene["B"].wound) == (SERIOUS, NONE)
    scene.gm("sleep", place="inn")
    assert scene["A"].wound == LIGHT


def test_f42_the_gm_is_warned_before_time_kills_the_fatally_wounded():
    scene = Scene(hero("A", wound="fatal"))
    scene.gm("pass_time", hours=2)
    with pytest.raises(Objection, match="would die"):
        scene.gm("pass_time", hours=1)
    scene.gm("sleep", place="inn", overrule=True)
    assert scene.state.deaths == [scene["A"]]


def test_f43_poison_stops_sleep_from_healing():
    scene = Scene(foe("X", poisonous=True, **SWORD), hero("A", abilities={"LIF": 9}))
    scene.act("attack", 1, 2, 2, 3, target="A")
    scene.gm("end_fight")
    scene.gm("sleep", place="inn")
    assert (scene["A"].poisoned, scene["A"].wound) == (True, LIGHT)


def test_giving_moves_things_and_coins():
    scene = Scene(hero("A", gold=2), hero("B", gold=0))
    scene.gm("give", who="A", to="B", item="potion", gold=0.5)
    assert [(scene[n].items["potion"], scene[n].copper) for n in "AB"] == [(1, 150), (3, 50)]
