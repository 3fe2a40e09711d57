"""No pixel, name or outline of an unseen place is in any byte that a player or a spectator gets."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from tests.games.test_same_bytes import pry
from tests.map.test_play import go, narrated, sheet, vote, with_a_gm
from tests.support.client import same_bytes
from tests.support.mine import mine
from tests.support.parties import GAMES
from zorome.features.adventure.held import held
from zorome.features.map.pieces import piece_of
from zorome.storage import pictures
from zorome.storage.cuttings import cut_out

RED = (255, 0, 0)


def larger(game_id):
    """The mine, with another wing beyond what will be seen, secret ways out of what will, and another map."""
    script = mine(game_id)
    wing = [f"unseen{n}" for n in range(5)]
    script["scenes"] |= {key: {"title": "MARKER"} for key in wing}
    script["scenes"]["winch"]["title"] = "MARKER"
    chart = script["maps"]["shaft"]
    chart["places"]["winch"] = {"shape": "round", "symbol": "fire"}
    chart["ways"] = [
        {"between": ["unseen0", "entrance"], "secret": "crack", "label": "MARKER"},
        {"between": ["bunks", "unseen1"], "secret": "crack", "direction": "north"},
        {"between": ["unseen2", "spring"], "one_way": True},
        *({"between": ["winch", key]} for key in wing[2:4]),
        *chart["ways"],
    ]
    script["maps"] = {"unseen": {"title": "MARKER", "ways": [{"between": wing[3:]}]}, "shaft": chart}
    return script


@pytest.mark.parametrize("game_id", GAMES)
def test_a_drawn_map_with_a_gm(tmp_path, game_id):
    def play(site, script):
        gm, (ann, ben) = with_a_gm(site, game_id, script(game_id))
        tv = gm.spectator().connect()
        go(gm, "spring", "entrance", "bunks")
        gm.send({"type": "reveal_place", "scene": "lair"})
        if script is larger:
            gm.catch_up(ping={"map": sheet(gm)["id"], "x": 0, "y": 0})
            gm.send({"type": "move_place", "map": "unseen", "scene": "unseen3", "at": [9, 9]}, id="secret")
            gm.send({"type": "unlock_way", "map": "shaft", "way": 9}, id="unlock")
        return pry([ann, ben, tv], gm)

    heard = same_bytes(tmp_path, play, [mine, larger])
    assert b"MARKER" not in heard and b"Lair" in heard


@pytest.mark.parametrize("game_id", GAMES)
def test_a_drawn_map_with_the_narrator(tmp_path, game_id):
    def play(site, script):
        host = narrated(site, game_id, script(game_id))
        ann = host.invite("Ann").connect()
        vote(host, "North passage", "Entrance", "Door")
        for option in ("-3", "-4"):
            ann.post({"type": "vote", "step": host.offers()[0]["command"]["step"], "option": option})
        return pry([ann], host)

    assert b"quarters" in same_bytes(tmp_path, play, [mine, larger])


def test_where_the_author_put_the_places_counts_only_between_those_seen(tmp_path):
    def play(site, offset):
        script = mine("kult")
        chart = script["maps"]["shaft"]
        chart["ways"][1]["direction"] = "east"
        at = {"entrance": (0, 0), "spring": (0.25, -1), "bunks": (1 + offset, offset), "lair": (-offset, 5)}
        chart["places"] = {key: {"at": [east + offset, south - offset]} for key, (east, south) in at.items()}
        gm, (ann, _) = with_a_gm(site, "kult", script)
        go(gm, "spring")
        return pry([ann], gm)

    assert b"Spring" in same_bytes(tmp_path, play, [0, 7])


def outlined(site, game_id, script, ground, size=(400, 200), corner=(0, 0)):
    """The entrance is a green box and the spring a blue triangle, on a ground that stands for all the rest."""
    image, (left, top) = Image.new("RGB", size, ground), corner
    shapes = {"entrance": [(40, 100), (120, 180)], "spring": [(40, 80), (80, 20), (120, 80)]}
    shapes = {key: [(x + left, y + top) for x, y in points] for key, points in shapes.items()}
    ImageDraw.Draw(image).rectangle(shapes["entrance"], "green")
    ImageDraw.Draw(image).polygon(shapes["spring"], "blue")
    image.save(file := BytesIO(), "PNG")
    script["maps"]["shaft"]["ways"][-6]["direction"] = "east"
    for key, points in (shapes | {"bunks": [(size[0] / 2, 0), size]}).items():
        script["maps"]["shaft"]["places"][key] = {
            "outline": [[100 * x / size[0], 100 * y / size[1]] for x, y in points]
        }
    gm, (ann, _) = with_a_gm(site, game_id, script)
    assert gm.upload("uploads/map", file.getvalue(), map="shaft").is_success
    site.catch_up()
    go(gm, "spring")
    return gm, ann


@pytest.mark.parametrize("game_id", GAMES)
def test_a_pictured_map(tmp_path, game_id):
    def play(site, secret):
        gm, ann = outlined(site, game_id, secret[0](game_id), *secret[1:])
        ids = sheet(ann)["pieces"]
        assert all(ann.get(f"map/{piece}").is_success for piece in ids) and len(ids) == 2
        chart = held(gm.table.state).cover.maps["shaft"]
        for path in (f"pictures/{chart.picture}", f"map/{piece_of(chart, 'bunks').id}", f"map/{chart.picture}"):
            assert ann.get(path).status_code == 404 and ann.heard.pop()
        assert gm.get(f"pictures/{chart.picture}").is_success
        pry([ann], gm)
        assert not any(chart.picture.encode() in one for one in ann.heard)
        # An address is a hash of the picture's own, which no player knows, and of where the piece is.
        for n, piece in enumerate(ids):
            ann.heard = [one.replace(piece.encode(), b"%d" % n) for one in ann.heard]
        return [ann]

    assert b"WEBP" in same_bytes(tmp_path, play, [(mine, "white"), (larger, RED, (800, 500), (120, 250))])


@pytest.mark.parametrize("width", [400, 3200])
def test_no_colour_crosses_an_outline_as_a_map_is_scaled_and_stored(width):
    def piece(unseen):
        image = Image.new("RGB", (width, width // 8), "green")
        image.paste(unseen, (width // 2, 0, width, width // 8))
        image.resize((width, width // 2), Image.Resampling.NEAREST).save(file := BytesIO(), "PNG")
        return cut_out(pictures.develop(file.getvalue(), "map").data, [(0, 0), (50, 0), (50, 100), (0, 100)])

    assert piece("red") == piece("white")


def test_a_piece_holds_nothing_outside_its_outline_and_undo_withdraws_it(site):
    gm, ann = outlined(site, "fantasy", mine("fantasy"), RED)
    path = f"map/{sheet(ann)['pieces'][1]}"
    piece = Image.open(BytesIO(ann.get(path).content)).convert("RGBA")
    red, _, blue, alpha = piece.getpixel((40, 40))
    assert piece.size == (80, 60) and blue > 200 > red and alpha == 255
    assert all(piece.getpixel(corner)[0] < 130 and piece.getpixel(corner)[3] == 0 for corner in ((3, 3), (76, 3)))
    gm.send({"type": "undo"})
    assert ann.get(path).status_code == 404
