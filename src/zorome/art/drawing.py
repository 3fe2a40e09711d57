"""A face as SVG: a head in DiceBear's style "lorelei", with a garment and extras of our own."""

import json
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from zorome.core.faces import Expression, Face

if TYPE_CHECKING:
    from dicebear import Style

Frame = Literal["medallion", "bust"]
FOLDER = Path(__file__).parent
INK = "#2e2226"
UNDER_A_HAT = "M0 980V560L220 350 480 250 736 280 980 560V980z"
BOXES: dict[Frame, tuple[int, ...]] = {"medallion": (70, 70, 880, 880), "bust": (0, 0, 980, 1500)}

# Numbers are lorelei's variants.
HAIR = {
    "short": 43, "tousled": 6, "neat": 8, "swept": 4, "cropped": 2, "parted": 37, "curly": 5, "coiled": 39,
    "wild": 20, "mohawk": 27, "shaved": 28, "balding": 25, "bob": 19, "medium": 13, "straight": 23, "sleek": 15,
    "long": 21, "wavy": 35, "soft": 32, "bushy": 24, "ponytail": 42, "tied": 48, "braids": 30, "bun": 14,
}  # fmt: skip
SHAPES = {"oval": (1, 1), "round": (2, 1), "square": (3, 2), "long": (4, 3)}  # head, nose
GLASSES = {"round": 1, "dark": 2, "square": 4, "reading": 5}
# Eyes, eyebrows and mouth.
LOOKS = {
    "bright": (2, 2, "happy01"),
    "gentle": (4, 2, "happy01"),
    "bold": (23, 12, "happy02"),
    "curious": (21, 5, "happy13"),
    "poised": (11, 12, "happy03"),
    "shy": (24, 1, "sad03"),
    "sly": (8, 12, "happy05"),
    "cool": (8, 12, "sad09"),
    "stern": (6, 10, "sad09"),
    "kindly": (12, 3, "happy10"),
    "weary": (3, 3, "sad05"),
    "asleep": (19, 2, "sad03"),
}
FEELINGS = {"glad": (19, 2, "happy05"), "afraid": (2, 1, "sad02"), "angry": (8, 13, "sad07")}

HAIR_COLOURS = {
    "black": "#2f2b38", "brown": "#59402f", "chestnut": "#8a5a3a", "copper": "#b8683a", "red": "#a8343a",
    "blond": "#d9b56a", "grey": "#8d8890", "white": "#d2cfd2", "blue": "#33485e", "violet": "#6a58a8",
}  # fmt: skip
SKINS = {
    "pale": "#f8e8e0", "fair": "#fbe0c8", "warm": "#efcaa8", "tan": "#dba981", "brown": "#bf8560", "dark": "#a26d49",
}  # fmt: skip
# A garment's own colour, its trim, and the ground of its medallion.
COLOURS = {
    "teal": ("#27706a", "#e9dcc0", "#b4cfc6"),
    "green": ("#557a38", "#e9dcc0", "#cbd6ac"),
    "blue": ("#4274a8", "#e8e4dc", "#bcd0e2"),
    "navy": ("#2f4060", "#e8e4dc", "#b4bfd2"),
    "violet": ("#4f4284", "#d8cbe8", "#cfc4e2"),
    "wine": ("#7c2f3c", "#e9dcc0", "#dcbcbc"),
    "red": ("#b23c3c", "#f0e2c8", "#ebc2b6"),
    "ochre": ("#c4923c", "#5b4638", "#ecd9a8"),
    "brown": ("#77552f", "#d8cdb4", "#d9c8ac"),
    "black": ("#3a3945", "#d8d4cc", "#bdb9c2"),
    "grey": ("#858993", "#e8e4dc", "#cdd0d4"),
    "white": ("#e9e6de", "#5268a8", "#b6c2cc"),
}


@cache
def _lorelei() -> "Style":
    from dicebear import Style  # with its schema, it takes a noticeable time to load

    return Style(json.loads(files("dicebear_styles").joinpath("lorelei.json").read_text("utf-8")))


def _options(face: Face, expression: Expression) -> dict[str, Any]:
    eyes, eyebrows, mouth = FEELINGS.get(expression, LOOKS[face.look])
    head, nose = SHAPES[face.shape]
    variants = {"hair": HAIR[face.hair], "head": head, "nose": nose, "eyes": eyes, "eyebrows": eyebrows}
    variants |= {"glasses": GLASSES.get(face.glasses, 1), "beard": 2, "earrings": 3}
    worn = {
        "glasses": face.glasses in GLASSES,
        "beard": face.beard == "full",
        "freckles": face.mark == "freckles",
        "earrings": face.mark == "earring",
        "hairAccessories": face.mark == "flowers",
    }
    colours = dict.fromkeys(("outline", "eyes", "eyebrows", "nose", "mouth", "glasses"), INK)
    colours |= {"hair": HAIR_COLOURS[face.hair_colour], "skin": SKINS[face.skin]}
    colours |= {"freckles": "#b87050", "earrings": "#c8962c"}
    return {
        "size": 980,
        "mouthVariant": mouth,
        **{f"{part}Variant": f"variant{number:02}" for part, number in variants.items()},
        **{f"{part}Probability": 100 * shown for part, shown in worn.items()},
        **{f"{part}Color": [colour] for part, colour in colours.items()},
    }


def _piece(folder: str, name: str, face: Face) -> str:
    """A drawing of our own in the face's colours, if there is one of that name."""
    path, (main, trim, _) = FOLDER / folder / f"{name}.svg", COLOURS[face.colour]
    colours = {"main": main, "trim": trim, "hair": HAIR_COLOURS[face.hair_colour], "skin": SKINS[face.skin]}
    return path.read_text("utf-8").format_map(colours) if path.exists() else ""


def draw(face: Face, expression: Expression, frame: Frame) -> str:
    from dicebear import Avatar

    layers = [Avatar(_lorelei(), _options(face, expression)).to_string()]
    if face.hat not in ("none", "crown"):
        layers = [f'<clipPath id="hat"><path d="{UNDER_A_HAT}"/></clipPath><g clip-path="url(#hat)">{layers[0]}</g>']
    if frame == "medallion":
        layers.insert(0, f'<path d="M0 0H980V980H0z" fill="{COLOURS[face.colour][2]}"/>')
    layers.append(_piece("garments", face.garment, face))
    # A fringe can hide frightened eyebrows.
    extras = (face.beard, face.mark, face.hat, "sweat" if expression == "afraid" else "none")
    layers += [_piece("extras", extra, face) for extra in extras]
    size = 'viewBox="{0} {1} {2} {3}" width="{2}" height="{3}"'.format(*BOXES[frame])
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(layers)}</svg>'
