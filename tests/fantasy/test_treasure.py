"""F50: things that give bonuses."""

from contextlib import closing

import pytest

from tests.fantasy.scene import SWORD, Scene, foe, hero
from tests.kit.party import Party
from tests.support.bench import ANN, GM
from tests.support.client import same_bytes
from tests.support.editor import Writer
from tests.support.parties import attack, ids, seat_party
from zorome import games
from zorome.core.dice import KnownDice
from zorome.core.files import parse
from zorome.core.lines import Sum, Term
from zorome.core.play import Play
from zorome.core.refusal import Refused
from zorome.features.packs import views
from zorome.features.packs.commands import with_entries
from zorome.games.fantasy.commands import traps
from zorome.games.fantasy.model import odds, roll_terms
from zorome.games.fantasy.model.pack import MOST_EQUIPPED, Item, Pack
from zorome.games.fantasy.model.scripted import ScriptedTrap
from zorome.games.fantasy.screens import palette

GAME = games.load("fantasy")
PACK = GAME.default_pack
TREASURES = [key for key, thing in PACK.goods.items() if thing.bonuses]


def sums(scene, events, viewer=GM):
    """Each sum of the first line, as its terms."""
    rows = (row for row in scene.lines(viewer, events)[0].details if isinstance(row, Sum))
    return [[(part.label.en, part.value) for part in row.parts if isinstance(part, Term)] for row in rows]


def wearing(scene, who, **things):
    made = {key: Item(name=key, bonuses=bonuses) for key, bonuses in things.items()}
    scene.state.pack = with_entries(scene.state.pack, {"items": made})
    scene[who].equipped += things
    return scene[who]


def test_f50_a_thing_counts_only_while_it_is_equipped_and_is_a_term_of_the_check():
    scene = Scene(hero("A", items={"owl_monocle": 1}))
    assert not scene.gm("roll_check", 2, 4, who="A", ability="PER")[0].result.success
    scene.gm("equip", who="A", item="owl_monocle")
    events = scene.gm("roll_check", 2, 4, who="A", ability="PER")
    assert sums(scene, events, ANN) == [[("PER", 7), ("Owl’s monocle", 2), ("total", 15), ("Target", 15)]]
    assert "F50" in scene.lines(ANN, events)[0].rules
    scene.gm("stow", who="A", item="owl_monocle")
    assert scene["A"].for_checks(PACK, "PER") == 7


def test_f50_only_the_best_bonus_to_a_number_counts_on_top_of_armour_and_shield():
    scene = Scene(hero("A", equipped=["chain_mail", "shield"]))
    one = wearing(scene, "A", ring={"evasion": 1, "armour": 2}, cape={"evasion": 3, "armour": -1, "INT": -2, "STR": 0})
    pack = scene.state.pack
    assert (one.evasion(pack), one.armour(pack), one.magic_armour(pack)) == (7 + 5 - 1 + 1 + 3, 3 + 2, 0)
    assert (one.for_checks(pack, "INT"), one.booster(pack, "STR")) == (5, None)


def test_f50_a_bonus_to_an_ability_leaves_what_is_not_a_check_alone():
    scene = Scene(hero("A"), foe("X"))
    one, pack = wearing(scene, "A", all={"DEX": 3, "LIF": 3, "MEP": 3, "armour": -5}), scene.state.pack
    assert (one.evasion(pack), one.magic_defence(pack), one.armour(pack)) == (12, 12, 0)
    assert (one.attack_ability(pack), roll_terms.weapon_mark(scene.state, scene["X"], one).life) == ("DEX", 7)


def test_f50_every_bonus_in_an_attack_is_a_term_and_the_odds_count_it():
    sword = SWORD | {"equipped": ["longsword", "ogre_bracelet"]}
    scene = Scene(hero("A", **sword), foe("X", equipped=["leather_armour", "late_cloak", "tortoise_brooch"]))
    offered = scene.prompts(GM)[0].groups[0].offers[0]
    wounds = odds.of_wounds(bonus=11, tn=13, power=3, armour=2, life=7)
    assert [round(chance.share * 36) for chance in offered.odds] == [wounds[key] for key in sorted(wounds)]
    check, harm = sums(scene, scene.act("attack", 1, 3, target="X"))
    assert check == [("STR", 9), ("Swordsmanship", 1), ("Ogre’s bracelet", 1), ("total", 15)]
    assert harm == [
        *[("Evasion", 12), ("Late cloak", 1), ("degree", 2), ("Power", 2), ("Ogre’s bracelet", 1)],
        *[("Armour", 1), ("Tortoise brooch", 1), ("damage", 3), ("LIF", 7)],
    ]


def test_f50_a_spell_meets_magic_defence_with_its_bonus_but_no_bonus_to_armour_or_power():
    mage = hero("A", spells=["light_bolt"], equipped=["bottled_star", "ogre_bracelet"])
    scene = Scene(mage, foe("X", equipped=["contrary_ring", "tortoise_brooch"]))
    check, harm = sums(scene, scene.act("cast", 3, 4, spell="light_bolt", targets=["X"]))
    assert check == [("MEP", 7), ("Bottled star", 1), ("total", 15)]
    assert harm == [("Magic defence", 12), ("Contrary ring", 2), ("degree", 1), ("Power", 0), ("damage", 1), ("LIF", 7)]


def test_f49_f50_a_trap_that_armour_stops_is_stopped_by_its_bonus_too():
    scene = Scene(hero("A", equipped=["leather_armour", "tortoise_brooch"]))
    play = Play(scene.state, GM, KnownDice(()), "trap")
    traps.strike(play, scene["A"], ScriptedTrap(damage=5, armour=True))
    assert sums(scene, play.events) == [[("damage", 5), ("armour", 1), ("Tortoise brooch", 1), ("", 3), ("LIF", 7)]]


def test_f50_the_dice_palette_has_each_bonus_once():
    mage = {"specialties": ["attack_magic", "lore"], "spells": ["gust"], "equipped": ["bottled_star", "know_all_quill"]}
    state = Scene(hero("A", **mage)).state
    lines, values = [line for line, _ in palette.lines(state, "A")], palette.values(state, "A")
    assert {"2D6+{MEP}+{attack_magic}+{MEP_bonus}", "2D6+{INT}+{lore}+{INT_bonus}>=15+{penalty}"} <= set(lines)
    assert [values[key] for key in ("INT", "知力ボーナス", "STR bonus", "casting")] == [7, 2, 0, 9]


def test_f50_any_number_of_different_things_are_worn_up_to_the_limit_and_a_potion_is_not():
    scene = Scene(hero("A", items={"late_cloak": 1, "potion": 1}))
    with pytest.raises(Refused, match="cannot be equipped"):
        scene.gm("equip", who="A", item="potion")
    wearing(scene, "A", **{f"ring{n}": {"INT": 1} for n in range(MOST_EQUIPPED)})
    with pytest.raises(Refused, match="more than 20"):
        scene.gm("equip", who="A", item="late_cloak", overrule=True)
    with pytest.raises(Refused, match="Only one can be worn"):
        Scene(hero("A", equipped=["late_cloak", "late_cloak"]))


def test_bonuses_are_read_as_people_type_them_and_a_slip_is_named():
    typed = {"name": "Ring", "Bonuses": {"筋力": "＋１", "Magic Defence": 2}}
    assert parse(Item, typed).bonuses == {"STR": 1, "magic_defence": 2}
    with pytest.raises(Refused, match="magic_defence"):
        parse(Item, {"name": "Ring", "bonuses": {"magic_defense": 1}})


def test_a_dozen_treasures_are_told_of_in_both_languages_and_no_shop_sells_them():
    scene = Scene(hero("A", gold=1000))
    assert len(TREASURES) == 12
    for key in TREASURES:
        assert PACK.goods[key].about.en != PACK.goods[key].about.ja and PACK.slot(key)
        with pytest.raises(Refused, match="No shop"):
            scene.gm("buy", who="A", item=key)


@pytest.fixture
def party(tmp_path):
    with closing(Party(tmp_path, "fantasy", "gm")) as party:
        yield party


def _finding(*things, **own):
    scenes = {"hall": {"title": "Hall", "reward": {"items": list(things)}, "ending": True}}
    return {"title": "A find", "scenes": scenes, **own}


def test_f50_in_the_pack_editor_and_in_an_adventures_own_things(party):
    party.rule("save_entry", section="items", form={"name": "Hat", "bonuses": {"INT": 3, "STR": "", "armour": None}})
    assert party.state.pack.items["hat"].bonuses == {"INT": 3}
    own = {"items": {"ring": {"name": "Ring", "bonuses": {"magic_defence": 1}}}}
    party.rule("open_adventure", script=_finding("ring", pack=own))
    party.rule("begin_adventure")
    before = party.state.actor(party.anns).magic_defence(party.state.pack)
    party.do(party.ann, {"type": "equip", "who": party.anns, "item": "ring"})
    assert party.state.actor(party.anns).magic_defence(party.state.pack) == before + 1


def test_f50_in_the_editor_of_adventures(site):
    writer = Writer.at_home(site, "fantasy")
    writer.add("pack/items")
    (key,) = writer.held.cover.pack["items"]
    assert len(writer.control(f"pack/items/{key}/bonuses").parts) == 10
    for number, typed in [("armour", "２"), ("STR", "1"), ("STR", "")]:
        writer.set(f"pack/items/{key}/bonuses/{number}", typed)
    assert writer.held.cover.pack["items"][key]["bonuses"] == {"armour": 2}


def test_a_table_older_than_the_treasures_gets_those_that_it_meets_and_the_rest_in_a_tap(tmp_path, monkeypatch):
    older = {one: {k: v for k, v in getattr(PACK, one).items() if k not in TREASURES} for one in PACK.lists}
    with monkeypatch.context() as patch:
        patch.setitem(vars(GAME), "default_pack", parse(Pack, older))
        party = Party(tmp_path, "fantasy", "gm")
    with closing(party):
        party.rule("open_adventure", script=_finding("late_cloak"))
        party.rule("begin_adventure")
        assert party.state.pack.goods.keys() & TREASURES == {"late_cloak"}
        assert party.state.actor(party.anns).items["late_cloak"] == 1
        party.do(party.gm, views.pack_view(party.look(party.gm)).newer)
        assert party.state.pack == PACK and views.pack_view(party.look(party.gm)).newer is None


def test_f50_what_a_foe_wears_is_in_no_byte_that_a_player_gets(tmp_path):
    def play(site, worn):
        gm, (ann, ben) = seat_party(site, "fantasy")
        troll = {"name": "Troll", "abilities": {"DEX": 3, "LIF": 40}, "equipped": worn}
        gm.send(GAME.muster(PACK, [troll]))
        gm.send({"type": "next_turn"}, [6, 6, 6, 5, 1, 1])
        (rina, mira), (troll,) = ids(gm.table.state, False), ids(gm.table.state, True)
        ann.send(attack("fantasy", rina, troll), [3, 4])
        ben.send({"type": "cast", "who": mira, "spell": "lightning", "targets": [troll]}, [3, 4])
        gm.send(attack("fantasy", troll, rina), [1, 1, 6, 6, 6, 5, 1, 1])
        for seat in (ann, ben):
            seat.pry(troll)
        return [ann, ben]

    assert b"Troll" in same_bytes(tmp_path, play, [[], ["late_cloak", "contrary_ring", "ogre_bracelet"]])


def test_f50_a_find_is_offered_to_its_player_until_it_is_worn_and_only_if_it_is_better():
    def offered(scene):
        return [one.groups[0].offers[0].command for one in scene.prompts(ANN) if one.key.startswith("find/")]

    scene = Scene(hero("A", equipped=["longsword"], items={"gossip_bow": 1, "late_cloak": 2}))
    (equip,) = offered(scene)
    scene.do(ANN, equip)
    assert scene["A"].equipped == ["longsword", "late_cloak"] and not offered(scene)


def test_a_sheet_still_loads_after_the_gm_has_taken_the_bonus_off_what_it_wears(party):
    party.rule("award", who=[party.anns], items=["late_cloak"])
    party.do(party.ann, {"type": "equip", "who": party.anns, "item": "late_cloak"})
    party.rule("save_entry", section="items", key="late_cloak", form={"name": "Old cloak"})
    assert GAME.read_sheet(party.state.pack, party.sheet(party.anns)).facts["items"]["late_cloak"] == 1


def test_f50_what_is_worn_counts_at_the_next_table_too(site):
    gm, (ann, _) = seat_party(site, "fantasy", live=False)
    rina = ids(gm.table.state, False)[0]
    gm.send({"type": "put_entries", "entries": {"items": {"hat": {"name": "Hat", "bonuses": {"armour": 2}}}}})
    gm.send({"type": "award", "who": [rina], "items": ["hat", "late_cloak"]})
    for item in ("hat", "late_cloak"):
        ann.send({"type": "equip", "who": rina, "item": item})
    other = site.open("fantasy")
    assert other.upload("uploads/sheet", ann.get(f"sheets/{rina}.toml").content).status_code == 200
    (visitor,), pack = other.table.state.characters, other.table.state.pack
    assert (visitor.boost(pack, "armour"), visitor.boost(pack, "evasion")) == (2, 1)


def test_f50_a_find_that_is_put_away_is_not_offered_again_until_it_changes_hands():
    def finds():
        return [one.groups[0].offers for one in scene.prompts(ANN) if one.key.startswith("find/")]

    scene = Scene(hero("A", items={"late_cloak": 1}))
    ((equip, pool, not_now),) = finds()
    scene.do(ANN, not_now.command)
    assert not finds() and scene["A"].items["late_cloak"] == 1
    scene.do(ANN, pool.command)
    scene.gm("take_from_pool", who="A", item="late_cloak")
    assert finds()
    scene.do(ANN, equip.command)
    scene.do(ANN, not_now.command)
    assert not finds() and "late_cloak" not in scene["A"].equipped
