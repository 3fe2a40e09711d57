import random

import pytest

from tests.kult.scene import Scene, hero
from tests.support.bench import ANN, BEN, GM, Bench
from zorome.core.refusal import Objection, Problems, Refused
from zorome.features.packs import commands
from zorome.games.kult import rules
from zorome.games.kult.manifest import GAME
from zorome.games.kult.model import sheets

PACK = GAME.default_pack
LEGAL = {
    "name": "Mara",
    "archetype": "private_investigator",
    "secrets": {"victim_of_crime": "The door."},
    "advantages": {"intuition": 15},
    "disadvantages": {"nightmares": 10, "paranoia": 15},
    "abilities": {"AGL": 16, "STR": 10, "CON": 12, "COM": 10, "EGO": 14, "CHA": 11, "PER": 15, "EDU": 12},
    "skills": {"handguns": 13, "man_of_the_world": 12, "net_of_contacts": 11},
}


def facts(**changes):
    return GAME.read_sheet(PACK, LEGAL | changes).facts


def broken_rules(**changes):
    with pytest.raises(Objection) as refusal:
        Bench("kult").do(ANN, {"type": "enlist", "sheet": LEGAL | changes})
    return refusal.value.rules


def test_k6_a_character_has_a_dark_secret_from_the_archetypes_list():
    unlisted = next(key for key in PACK.secrets if key not in PACK.archetypes["private_investigator"].secrets)
    assert "K6" in broken_rules(secrets={}) and "K6" in broken_rules(secrets={unlisted: "x"})


def test_k7_traits_come_from_the_lists_unless_the_gm_waives_them():
    sheet = LEGAL | {"advantages": {"motherliness": 5}, "waive_lists": True}
    assert broken_rules(**sheet) == ("K7",)
    bench = Bench("kult")
    bench.do(GM, {"type": "set_option", "option": "waive_lists", "on": True})
    bench.do(ANN, {"type": "enlist", "sheet": sheet})
    assert bench.state.characters[0].past.advantages == {"motherliness": 5}


def test_k8_k9_the_worked_balance_and_skill_points():
    found = facts(waive_lists=True, disadvantages={"nightmares": 10, "paranoia": 15, "depression": 15})
    assert (found["mental_balance"], found["skill_points"]) == (-25, 175)


def test_k10_k11_eight_abilities_take_just_100_points_and_cost_3_above_18():
    assert broken_rules(abilities=LEGAL["abilities"] | {"STR": 9}) == ("K11",)
    assert facts(abilities=LEGAL["abilities"] | {"AGL": 20, "STR": 2})["actions"] == 4
    with pytest.raises(Problems):
        facts(abilities={"AGL": 100})


def test_k12_a_skill_cannot_pass_its_ability():
    assert broken_rules(skills={"handguns": 17}) == ("K12",)


def test_k13_the_pack_has_every_list():
    assert {"man_of_the_world", "net_of_contacts"} <= PACK.skills.keys()
    sizes = [len(getattr(PACK, section)) for section in ("skills", "secrets", "advantages", "disadvantages", "ready")]
    assert sizes == [81, 12, 26, 33, 6] and len(PACK.archetypes) >= 12 and len(PACK.foes) >= 12


def test_k14_basic_skills_start_at_3_and_the_points_cannot_be_overspent():
    scene = Scene(hero("A", abilities={"AGL": 1}))
    assert [scene["A"].level(PACK, skill) for skill in ("dodge", "dance")] == [3, 0]
    dear = [key for key, skill in PACK.skills.items() if skill.ability == "EGO"][:12]
    assert broken_rules(skills=dict.fromkeys(dear, 14)) == ("K14",)


def test_k30_only_the_gm_gets_the_hint_and_only_the_owner_and_gm_the_past():
    scene = Scene(hero("A", disadvantages={"paranoia": 15, "nightmares": 10}))
    gm, owner, other = (scene.view(viewer, "sheet", "A").past for viewer in (GM, ANN, BEN))
    assert gm.hint and not owner.hint and other is None
    assert [rules.balance_hint(n, PACK.tables.hint_starts) for n in (14, -15, 25, -50, 75, 100)] == [0, 1, 2, 3, 4, 5]
    scene.do(ANN, {"type": "reveal", "who": "A"})
    assert scene.view(BEN, "sheet", "A").past.balance == "−25"


def test_ready_and_random_characters_are_legal():
    made = [GAME.suggest(PACK, {}, "", random.Random(seed)).sheet(PACK, False) for seed in range(30)]
    for sheet in (*made, *map(sheets.ready_sheet, PACK.ready.values())):
        assert sheets.sheet_faults(PACK, sheet, False) == []


def test_lowering_an_ability_in_the_builder_shows_the_skills_that_it_breaks():
    draft = {"archetype": "private_investigator", "abilities": {"AGL": 9}, "skills": {"handguns": 13}}
    agility = Bench("kult").view(ANN, "builder", "abilities", draft).page[0]
    assert "Handguns 13" in agility.broken.en


@pytest.mark.parametrize(
    ("section", "key", "change", "fault"),
    [
        ("wounds", "by_damage", {"least": 7}, "gap: no row holds 6"),
        ("wounds", "by_damage", {"least": 5}, "overlap: two rows hold 5"),
        ("carries", "by_constitution", {"light": 0}, "carry of 0"),
    ],
)
def test_a_nonsensical_table_is_refused_by_name(section, key, change, fault):
    entry = getattr(PACK, section)[key].model_dump(mode="json")
    entry["rows"][1] |= change
    with pytest.raises(Refused, match=fault):
        commands.with_entries(PACK, commands.read_entries(PACK, {section: {key: entry}}))


def test_a_replaced_number_is_the_one_that_is_played_with():
    scene = Scene(hero("A"))
    entry = PACK.numbers["one_bonus"].model_copy(update={"value": 4})
    scene.state.pack = commands.with_entries(PACK, {"numbers": {"one_bonus": entry}})
    assert scene.gm("check", 1, who="A", of="EGO")[0].roll.effect == 9 + 4
