import pytest

from tests.fantasy.scene import Scene, foe, hero
from tests.support.bench import ANN, BEN, GM
from tests.support.parties import seat_party, start_fight
from zorome.core.refusal import Objection, Refused
from zorome.features.adventure.story import Story
from zorome.games.fantasy import rules
from zorome.web.layout import layout


def arrive(scene):
    scene.do(BEN, {"type": "take_ready", "ready": "swordswoman"})
    return scene.state.characters[-1].id


@pytest.mark.parametrize("chooser", [BEN, GM])
def test_f20_a_latecomer_is_asked_for_a_row_and_the_fight_goes_on_meanwhile(chooser):
    scene = Scene(hero("A"), foe("X"))
    late = arrive(scene)
    assert scene.state.in_row(False, rules.FRONT) == [scene["A"]] and scene.prompts(BEN)[0].key == f"row/{late}"
    scene.act("wait")
    with pytest.raises(Objection, match="out of the fight"):
        scene.act("attack", target=late)
    (rows,) = (prompt for prompt in scene.prompts(chooser) if prompt.key == f"row/{late}")
    scene.do(chooser, next(one.command for one in rows.groups[0].offers if one.command.row == "back"), [1, 1])
    assert scene.state.in_row(False, rules.BACK) == [scene[late]] and late in scene.state.fight.order
    with pytest.raises(Refused, match="takes an action"):
        scene.do(BEN, {"type": "declare_row", "who": late, "row": "front"})


@pytest.mark.parametrize("ruling", [{"type": "rejoin"}, {"type": "set_condition", "row": "middle"}])
def test_f20_the_gms_word_puts_a_latecomer_in(ruling):
    scene = Scene(hero("A"), foe("X"))
    late = arrive(scene)
    scene.do(GM, {"who": late, **ruling}, [1, 1])
    assert scene.state.stands(scene[late]) and not scene.state.undeclared()


def test_the_dead_share_out_their_things_one_by_one_but_not_in_a_fight():
    scene = Scene(hero("A", items={"potion": 2}, equipped=["spear"], wound="dead"), hero("B"))
    for deed in ({"type": "stow", "item": "spear"}, {"type": "give", "to": "B", "item": "spear"}):
        scene.do(ANN, {"who": "A", **deed})
    assert scene["B"].items["spear"] == 1
    scene.gm("add_foe", foe="goblin")
    with pytest.raises(Objection, match="is dead"):
        scene.do(ANN, {"type": "give", "who": "A", "to": "B", "item": "potion"})


def test_a_dying_hero_is_led_to_a_potion_and_then_to_a_level():
    scene = Scene(hero("A", items={"potion": 1}, wound="fatal"))
    scene.gm("award", experience=200)
    first = layout(scene.prompts(ANN)[0], {})
    assert first.page.offers[0].command.type == "use_item" and "level" not in first.title.en
    scene.do(ANN, first.page.offers[0].command)
    assert layout(scene.prompts(ANN)[0], {}).page.offers[0].panel == "level"


def test_f43_surrender_asks_first_and_fleeing_does_not(site):
    gm, (ann, _) = seat_party(site, "fantasy")
    start_fight(gm, first=0)
    asks = {offer["command"]["type"] for offer in ann.offers() if offer["confirm"]["en"]}
    ann.catch_up(tabs={ann.view("dock")["prompts"][0]["key"]: 3})
    assert asks == {"surrender"} and 'data-confirm="Rina gives up' in ann.panels["dock"]


def test_f10_a_shop_buys_what_is_carried_at_half_its_price():
    scene = Scene(hero("A", items={"longsword": 2}, equipped=["spear"], gold=0))
    scene.do(ANN, {"type": "sell", "who": "A", "item": "longsword", "count": 2})
    assert scene["A"].copper == 500 and "longsword" not in scene["A"].items
    for item in ("longsword", "spear"):
        with pytest.raises(Objection, match="not carrying"):
            scene.do(ANN, {"type": "sell", "who": "A", "item": item})


def test_set_numbers_changes_what_is_given_and_keeps_a_foes_numbers_from_the_players():
    scene = Scene(hero("A"), foe("X", abilities={"STR": 9}))
    events = scene.gm("set_numbers", who="X", abilities={"LIF": 20}, initiative=99, traits=["undead"])
    changed = scene["X"]
    assert (changed.abilities["LIF"], changed.abilities["STR"], changed.undead) == (20, 9, True)
    assert scene.state.acting() is changed and scene.lines(ANN, events) == [] != scene.lines(GM, events)


@pytest.mark.parametrize(("reward", "experience"), [({}, 40), ({"gold": 1}, 40), ({"experience": 15}, 15)])
def test_f11_the_narrator_pays_for_beaten_foes_unless_the_script_does(site, reward, experience):
    host = site.adventure("first_errand")
    foes = [{"name": "Straw man", "award": 40, "abilities": {"DEX": 1, "STR": 1, "LIF": 1}}]
    ways = {"victory": {"to": "out", "reward": reward}, "flight": "out", "defeat": "out"}
    choices = [{"label": "Fight", "fight": {"foes": foes}, **ways}]
    scenes = {"yard": {"title": "Yard", "words": "Straw.", "choices": choices}, "out": {"title": "Out", "ending": True}}
    host.send({"type": "open_adventure", "script": {"title": "Yard", "scenes": scenes}})
    host.send({"type": "take_ready", "ready": "swordswoman"})
    while Story.of(host.table.state).stage != "ended":
        host.send(host.offers()[0])
    assert (host.table.state.characters[0].experience, host.table.state.experience_due) == (experience, 0)
