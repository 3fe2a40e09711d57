"""A map leaves the table in its adventure's file, and on paper."""

import re

import pytest

from tests.adventures.test_packages import export, load, unzipped
from tests.map.test_play import go, places, sheet, with_a_gm
from tests.map.test_same_bytes import outlined
from tests.support.mine import mine
from tests.support.parties import GAMES
from zorome.features.adventure.held import held


def booklet(gm):
    return gm.get(f"booklet/{held(gm.table.state).id}").text


@pytest.mark.parametrize("game_id", GAMES)
def test_at_another_table_the_picture_is_cut_to_the_same_pieces(site, game_id):
    def pieces(seat):
        return [seat.get(f"map/{piece}").content for piece in sheet(seat)["pieces"]]

    gm, ann = outlined(site, game_id, mine(game_id), "white")
    other = load(site.open(game_id), export(gm))
    go(other, "entrance", "spring")
    assert pieces(other.invite("Ben")) == pieces(ann) and export(other) == export(gm)


def test_a_deleted_scene_leaves_no_way_dangling_in_the_file(site):
    gm, _ = with_a_gm(site, "fantasy")
    gm.send({"type": "delete_scene", "scene": "gallery"})
    text = unzipped(export(gm))["adventure.toml"].decode()
    assert "gallery" not in text and "draft" not in text
    assert sorted(places(load(site.open("fantasy"), export(gm)))) == sorted(places(gm))


def test_the_booklet_draws_every_place_under_its_scenes_number(site):
    gm, _ = with_a_gm(site, "kult")
    drawn = re.search(r'class="map-chart printed".*?</svg>', booklet(gm), re.DOTALL)[0]
    assert all(f">{name}<" in drawn for name in ("1 Entrance", "6 Shrine", "7 Lair")) and "seal locked" in drawn
    assert "The iron door · A hammer rings beyond it · locked (Needs: Iron key)" in booklet(gm)


def test_the_booklet_has_the_gms_picture_with_its_outlines(site):
    gm, _ = outlined(site, "kult", mine("kult"), "white")
    (address,) = re.findall(r'class="whole-picture" href="\.\./(.+?)"', booklet(gm))
    assert gm.get(address).is_success and booklet(gm).count('class="outline') == 3
