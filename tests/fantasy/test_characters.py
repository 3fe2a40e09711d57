import pytest

from tests.fantasy.scene import SWORD, Scene, hero
from tests.support.bench import ANN, BEN, Bench
from zorome.core.refusal import Objection, Refused
from zorome.games.fantasy import rules
from zorome.games.fantasy.model import drafts, legality

LEGAL = {
    "name": "Rina",
    "abilities": {"STR": 9, "DEX": 8, "PER": 7, "LIF": 9, "MEP": 6, "INT": 6},
    "specialties": ["swordsmanship", "athletics"],
    "equipped": ["longsword"],
}


def enlist(faces=(3,), **changes):
    bench = Bench("fantasy")
    bench.do(ANN, {"type": "enlist", "sheet": LEGAL | changes}, faces)
    return bench, bench.state.characters[0]


def test_f1_a_player_has_one_adventurer_and_nobody_elses():
    bench, rina = enlist()
    with pytest.raises(Objection, match="already"):
        bench.do(ANN, {"type": "take_ready", "ready": "mage"})
    with pytest.raises(Refused, match="not your"):
        bench.do(BEN, {"type": "roll_check", "who": rina.id, "ability": "STR"})


@pytest.mark.parametrize("changes", [{"STR": 10}, {"STR": 8}, {"STR": 11, "LIF": 7}, {"MEP": 4, "INT": 8}])
def test_f2_abilities_take_45_points_and_are_5_to_10(changes):
    with pytest.raises(Objection) as refusal:
        enlist(abilities=LEGAL["abilities"] | changes)
    assert "F2" in refusal.value.rules


@pytest.mark.parametrize("specialties", [["lore"], ["lore", "lore"], ["lore", "stealth", "archery"]])
def test_f3_a_new_adventurer_has_two_different_specialties(specialties):
    with pytest.raises(Objection) as refusal:
        enlist(specialties=specialties)
    assert "F3" in refusal.value.rules


def test_f3_a_bonus_is_half_the_level_rounded_up():
    assert [rules.specialty_bonus(level, False) for level in range(1, 6)] == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("specialty", "weapon", "power"),
    [("swordsmanship", ["spear"], 3), ("archery", ["sling"], 2), ("martial_arts", [], 1)],
)
def test_f4_a_fighting_specialty_adds_to_the_roll_and_to_power(specialty, weapon, power):
    scene = Scene(hero("A", level=3, specialties=[specialty], equipped=weapon))
    assert (scene["A"].attack_bonus(scene.state.pack), scene["A"].attack_power(scene.state.pack)) == (9, power)


def test_f5_a_specialty_adds_to_checks_of_its_kind_alone():
    scene = Scene(hero("A", specialties=["devices"]))
    totals = [
        scene.gm("roll_check", 3, 4, who="A", ability="DEX", specialty=s)[0].result.total for s in ("devices", "lore")
    ]
    assert totals == [15, 14]


def test_f6_f8_evasion_counts_athletics_the_shield_and_heavy_armour():
    scene = Scene(
        hero("A", abilities={"DEX": 8, "MEP": 6}, specialties=["athletics"], equipped=["plate_armour", "shield"])
    )
    assert (scene["A"].evasion(scene.state.pack), scene["A"].magic_defence(scene.state.pack)) == (8 + 5 + 1 + 1 - 2, 11)


def test_f7_a_magic_specialty_gives_one_spell_of_its_school():
    for spells in ([], ["heal"], ["gust", "lightning"]):
        with pytest.raises(Objection):
            enlist(specialties=["attack_magic", "lore"], spells=spells)
    assert enlist(specialties=["attack_magic", "lore"], spells=["gust"])[1].spells == ["gust"]


def test_f9_the_kit_has_a_die_of_gold_and_five_more_without_a_weapon():
    armed, unarmed = enlist()[1], enlist(equipped=[])[1]
    assert (armed.copper, unarmed.copper) == (300, 800)
    assert (armed.items["potion"], armed.items["ration"], armed.items["dagger"]) == (2, 6, 1)


def test_f10_a_shop_gives_change_and_no_credit():
    scene = Scene(hero("A", gold=1))
    scene.gm("buy", who="A", item="torch")
    assert rules.coins(scene["A"].copper) == (0, 9, 8)
    with pytest.raises(Objection, match="2 copper short"):
        scene.gm("buy", who="A", item="potion")


def test_f11_levels_cost_200_then_300_and_the_surplus_is_kept():
    scene = Scene(hero("A", experience=520))
    scene.gm("level_up", who="A", level=2, ability="STR")
    scene.gm("level_up", who="A", level=3)
    assert (scene["A"].level, scene["A"].experience, scene["A"].abilities["STR"]) == (3, 20, 8)
    with pytest.raises(Objection, match="380 more"):
        scene.gm("level_up", who="A", level=4, ability="STR")


def test_f12_an_even_level_gives_a_point_or_a_spell_for_each_school():
    scene = Scene(hero("A", experience=200, specialties=["attack_magic", "healing_magic"], spells=["gust", "heal"]))
    for wrong in ({}, {"spells": ["lightning"]}, {"ability": "STR", "spells": ["lightning", "area_heal"]}):
        with pytest.raises(Objection):
            scene.gm("level_up", who="A", level=2, **wrong)
    scene.gm("level_up", who="A", level=2, spells=["lightning", "area_heal"])
    assert len(scene["A"].spells) == 4


def test_f13_a_fifth_level_enhances_a_specialty_or_brings_one_and_a_tenth_gives_both():
    scene = Scene(hero("A", level=4, experience=500, **SWORD), hero("B", level=9, experience=1000))
    scene.gm("level_up", who="A", level=5, specialty="swordsmanship")
    scene.gm("level_up", who="B", level=10, specialty="attack_magic", first_spell="gust", ability="MEP")
    assert scene["A"].bonus("swordsmanship") == 5
    assert (scene["B"].spells, scene["B"].abilities["MEP"]) == (["gust"], 8)


def test_ready_and_random_adventurers_are_legal():
    bench = Bench("fantasy")
    assert [legality.problems(bench.state.pack, one.sheet) for one in drafts.ready().values()] == [[]] * 6
    for _ in range(25):
        bench.do(BEN._replace(role="host"), {"type": "take_random"}, [1])
    for adventurer in bench.state.characters:
        bench.game.read_sheet(bench.state.pack, bench.game.write_sheet(bench.state, adventurer.id))
    assert len({tuple(one.specialties) for one in bench.state.characters}) > 4


def test_the_bestiary_has_every_kind_of_foe():
    foes = Bench("fantasy").state.pack.foes.values()
    assert len(foes) >= 24 and sum(foe.kind == "boss" for foe in foes) == 3
    assert all(any(getattr(foe, trait) for foe in foes) for trait in ("civilian", "poisonous", "undead", "spells"))
