"""The bundled pictures and drawn faces, as a browser fetches them."""

import gzip
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from zorome.art import addresses
from zorome.art.drawing import FOLDER
from zorome.core.art import BACKDROPS, EMBLEMS
from zorome.core.face_parts import PARTS
from zorome.core.faces import EXPRESSIONS, Face, face_for
from zorome.core.files import parse
from zorome.core.refusal import Refused


def drawn(face, expression="calm", frame="bust"):
    return addresses.svg(addresses.of_face(face, expression, frame).split("/", 3)[3].removesuffix(".svg"))


@pytest.mark.parametrize(("folder", "catalogue"), [("backdrops", BACKDROPS), ("emblems", EMBLEMS)])
def test_the_catalogue_lists_every_picture_and_each_is_small_and_plain(folder, catalogue):
    assert {path.stem for path in (FOLDER / folder).iterdir()} == set(catalogue)
    for key in catalogue:
        svg = addresses.svg(f"{folder}/{key}")
        tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()}
        assert len(svg) < 12_000 and not tags & {"script", "style", "text", "filter", "image"}, key


def test_every_part_and_expression_changes_the_drawing():
    for part, names in PARTS.items():
        assert len({drawn(Face(**{part: name})) for name in names}) == len(names), part
    for look in PARTS["look"]:
        assert len({drawn(Face(look=look), expression) for expression in EXPRESSIONS}) == 4, look
    assert ElementTree.fromstring(drawn(Face(), frame="medallion")).get("viewBox")


def test_a_face_is_read_as_people_type_it_and_stored_without_its_defaults():
    face = parse(Face, {"Hair": "Wavy", "hair colour": "赤茶", "garment": "White coat", "skin": "fair"})
    assert face.model_dump() == {"hair": "wavy", "hair_colour": "copper", "garment": "white_coat"}
    assert Face.model_validate("wolf") == Face(emblem="wolf")
    with pytest.raises(Refused, match="“wavey” is not one of these: short"):
        parse(Face, {"hair": "wavey"})


def test_a_name_always_gives_the_same_face_and_names_seldom_share_one():
    assert face_for("Mina", "kult") == face_for.__wrapped__("Mina", "kult")
    assert len({face_for(str(n), "fantasy") for n in range(200)}) == 200


def test_art_is_served_compressed_and_for_good(site):
    for address in (addresses.backdrop("mine"), addresses.of_face(Face(emblem="wolf")), addresses.of_face(Face())):
        response = site.request("GET", address)
        assert response.headers["content-type"] == "image/svg+xml" and response.text.startswith("<svg")
        assert response.headers["content-encoding"] == "gzip" and "immutable" in response.headers["cache-control"]
    for name in ("backdrops/nowhere", "garments/coat", "faces/a", "faces/" + "z" * len(address.split("/")[-1][:-4])):
        assert site.request("GET", f"/art/{addresses.version()}/{name}.svg").status_code == 404


def test_the_manual_lists_every_part_and_emblem():
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8").partition("## Faces")[2]
    assert not [name for names in (*PARTS.values(), EMBLEMS) for name in names if f"`{name}`" not in manual]


def test_no_part_makes_a_face_large():
    faces = [Face(**{part: name}) for part, names in PARTS.items() for name in names]
    assert max(len(gzip.compress(drawn(face))) for face in faces) < 5_000


def test_starting_the_server_does_not_load_dicebear():
    program = "import sys, zorome.web.app; print('dicebear' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
