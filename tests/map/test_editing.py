"""Drawing up a map."""

import pytest

from tests.map.test_play import go, places, signs
from tests.support.mine import mine
from tests.support.parties import GAMES, seat_party
from tests.support.pictures import png
from zorome.features.adventure.held import held
from zorome.features.adventure.script.maps import MOST_MAPS


def written(gm, adventure=""):
    (chart,) = held(gm.table.state, adventure).cover.maps.values()
    return chart


@pytest.mark.parametrize("game_id", GAMES)
def test_a_gm_with_no_script_draws_up_a_map_and_plays_on_it(site, game_id):
    gm, (ann, _) = seat_party(site, game_id)
    on = {"map": gm.send({"type": "add_map"})}
    hall = gm.send({"type": "add_place", **on, "title": "<Hall>"})
    cellar = gm.send({"type": "add_place", **on, "title": "Cellar", "beside": hall})
    gm.send({"type": "add_place", **on, "scene": hall, "beside": cellar})
    (way,) = written(gm).ways
    keys = {"kind": "stairs", "direction": "south", "label": {"en": "", "ja": ""}}
    gm.send({"type": "edit_way", **on, "way": way, "keys": keys, "lock": True})
    assert ann.view("map") is None
    go(gm, hall)
    assert signs(ann) == [("A", "South stairs", False)] and "<Hall>" not in ann.panels["map"] + gm.panels["map"]
    gm.send({"type": "move_place", **on, "scene": cellar, "at": [1, 0]})
    assert signs(ann) == [("A", "East stairs", False)]
    gm.send(gm.view("exits")[0]["command"])
    assert places(ann) == ["<Hall>", "Cellar"] and signs(ann) == [("A", "<Hall>", True)]
    for chosen in (f"place/{cellar}", f"way/{way}"):
        assert f'data-key="{chosen}"' in gm.drawer(f"edit_map/own/{on['map']}/{chosen}")
    gm.send({"type": "remove_way", **on, "way": way})
    gm.send({"type": "remove_place", **on, "scene": hall})
    assert places(ann) == ["Cellar"] and hall in held(gm.table.state).scenes


def test_a_map_is_drawn_from_exits_in_an_adventure_that_is_not_running(site):
    gm = site.open("fantasy").connect()
    script = mine("fantasy") | {"maps": {}}
    script["scenes"]["entrance"]["choices"] = [{"label": "East door", "to": "spring"}, {"label": "Out", "to": "home"}]
    gm.send({"type": "open_adventure", "script": script})
    adventure = held(gm.table.state).id
    gm.send({"type": "close_adventure"})
    assert "Draw one from the scenes" in gm.drawer(f"edit_map/{adventure}")
    key = gm.send({"type": "add_map", "adventure": adventure, "from_exits": True})
    assert [(way.between, way.direction) for way in written(gm, adventure).ways.values()] == [
        (["entrance", "spring"], "east")
    ]
    assert gm.view("map") is None
    assert gm.upload("uploads/map", png(), adventure=adventure, map=key).is_success
    for scene in ("entrance", "spring"):
        outline = [[0, 0], [50, 50]] if scene == "spring" else [[40, 40], [90, 90]]
        gm.send(
            {"type": "edit_place", "adventure": adventure, "map": key, "scene": scene, "keys": {"outline": outline}}
        )
    assert "overlap" in gm.drawer(f"edit_map/{adventure}")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ({"type": "edit_map", "map": "nowhere"}, "no such map"),
        ({"type": "add_place"}, "Pick a scene"),
        ({"type": "add_place", "scene": "nowhere"}, "no such scene"),
        ({"type": "add_place", "scene": "lair", "beside": "lair"}, "two different scenes"),
        ({"type": "add_place", "title": "Attic", "beside": "home"}, "not on the map"),
        ({"type": "edit_place", "scene": "lair", "keys": {"outline": [[5, 5], [5, 9]]}}, "An outline needs"),
        ({"type": "edit_place", "scene": "lair", "keys": {"shape": "cav"}}, "cave"),
        ({"type": "move_place", "scene": "lair", "at": [0, 101]}, "100"),
        ({"type": "edit_way", "way": 99}, "not on the map"),
        ({"type": "edit_way", "way": 0, "keys": {"between": ["lair", "nowhere"]}}, "not on the map"),
    ],
)
def test_bad_input_is_refused_by_name_and_changes_nothing(site, command, reason):
    gm = site.open("kult")
    gm.send({"type": "open_adventure", "script": mine("kult")})
    before = gm.table.position.document()
    assert reason in gm.post({"map": "shaft", **command}).json()["reason"]
    assert gm.table.position.document() == before


def test_an_adventure_has_only_so_many_maps(site):
    gm = site.open("kult")
    for _ in range(MOST_MAPS):
        gm.send({"type": "add_map"})
    assert f"room for {MOST_MAPS} maps" in gm.post({"type": "add_map"}).json()["reason"]
