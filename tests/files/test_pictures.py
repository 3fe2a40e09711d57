import random
from io import BytesIO

import pillow_heif
import pytest
from PIL import Image, ImageSequence

from tests.support.profiles import display_p3, press
from zorome.core.refusal import Refused
from zorome.storage import pictures
from zorome.storage.pictures import develop, is_developed

RED, BLUE, CLEAR = (200, 30, 30, 255), (30, 30, 200, 255), (0, 0, 0, 0)
MOVING = pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
pillow_heif.register_heif_opener()


def saved(image, kind, **how):
    image.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def kept(raw, portrait=False):
    data = develop(raw, "portrait" if portrait else "picture").data
    assert is_developed(BytesIO(data))
    return Image.open(BytesIO(data))


def near(pixel, wanted, slack=5):
    return all(abs(got - want) <= slack for got, want in zip(pixel, wanted, strict=False))


def animation(kind, *colours, **how):
    """A square of each colour in turn, on nothing."""
    first, *rest = frames = [Image.new("RGBA", (48, 48)) for _ in colours]
    for frame, colour in zip(frames, colours, strict=True):
        frame.paste(colour, (8, 8, 40, 40))
    clearing = {"GIF": {"disposal": 2}, "WEBP": {"lossless": True}}.get(kind, {})
    return saved(first, kind, save_all=True, append_images=rest, duration=200, **clearing, **how)


def shown(image):
    pixels = [frame.convert("RGBA").getpixel((24, 24)) for frame in ImageSequence.Iterator(image)]
    return [next(one for one in (RED, BLUE) if near(pixel, one, 12)) if pixel[3] else CLEAR for pixel in pixels]


def test_a_full_length_portrait_is_kept_whole_with_its_transparency():
    figure = Image.new("RGBA", (600, 1500))
    figure.paste(RED, (200, 0, 400, 200))
    figure.paste(BLUE, (200, 1300, 400, 1500))
    portrait = kept(saved(figure, "PNG"), portrait=True)
    assert portrait.size == (600, 1500) and portrait.getpixel((20, 700))[3] == 0
    assert near(portrait.getpixel((300, 5)), RED) and near(portrait.getpixel((300, 1495)), BLUE)


@pytest.mark.parametrize(
    ("size", "wanted"),
    [
        ((1080, 9000), (720, 6000)),
        ((4500, 900), (3600, 720)),
        ((400, 3000), (400, 3000)),
        ((100, 20_000), (80, 16_000)),
        ((3200, 1800), (1600, 900)),
        ((1, 1), (1, 1)),
    ],
)
def test_a_long_picture_keeps_enough_of_its_short_side_to_be_read(size, wanted):
    assert kept(saved(Image.new("L", size), "JPEG")).size == wanted


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_display_p3_is_converted_to_srgb(kind):
    picture = kept(saved(Image.new("RGB", (64, 64), (201, 70, 51)), kind, icc_profile=display_p3(), quality=95))
    assert near(picture.getpixel((9, 9)), (217, 56, 37)) and "icc_profile" not in picture.info


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_profile_applies_to_a_palette_too_and_spares_transparency(mode):
    image = Image.new("RGBA", (64, 64))
    image.paste((201, 70, 51, 255), (0, 0, 32, 64))
    picture = kept(saved(image.quantize() if mode == "P" else image, "PNG", icc_profile=display_p3()))
    assert near(picture.getpixel((9, 9)), (217, 56, 37, 255)) and picture.getpixel((60, 9))[3] == 0


def test_cmyk_is_converted_by_its_profile():
    green = saved(Image.new("CMYK", (64, 64), (255, 0, 255, 0)), "JPEG", icc_profile=press(), quality=95)
    assert near(kept(green).getpixel((9, 9)), (39, 135, 74))


@pytest.mark.parametrize("profile", [b"no profile at all", press()], ids=["broken", "for inks"])
def test_a_profile_that_cannot_apply_is_passed_over(profile):
    assert near(kept(saved(Image.new("RGB", (64, 64), RED[:3]), "PNG", icc_profile=profile)).getpixel((9, 9)), RED)


@pytest.mark.parametrize(("mode", "grey"), [("I;16", 128 * 256), ("L", 128), ("LA", (128, 255))])
def test_grey_stays_grey(mode, grey):
    assert near(kept(saved(Image.new(mode, (16, 16), grey), "PNG")).getpixel((9, 9)), (128, 128, 128))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_photo_on_its_side_comes_out_upright_without_its_place(kind):
    image, exif = Image.new("RGB", (128, 64), BLUE[:3]), Image.Exif()
    image.paste(RED[:3], (0, 0, 64, 64))
    exif[0x0112], exif[0x010E] = 6, "WHERE I LIVE"
    data = develop(saved(image, kind, exif=exif.tobytes())).data
    picture = Image.open(BytesIO(data))
    assert picture.size == (64, 128) and near(picture.getpixel((30, 20)), RED, 12) and b"WHERE I LIVE" not in data


@MOVING
def test_an_animation_whose_first_frame_is_empty_shows_and_moves(kind):
    picture = kept(animation(kind, CLEAR, RED, BLUE, loop=0))
    assert shown(picture) == [RED, BLUE, CLEAR]
    assert (picture.info["loop"], picture.info["duration"]) == (0, 200)


@MOVING
def test_an_animation_that_plays_once_does_not_end_on_nothing(kind):
    assert shown(kept(animation(kind, CLEAR, RED, BLUE, CLEAR, loop=1))) == [RED, BLUE]


def test_the_cover_of_an_apng_is_no_frame_of_it():
    assert shown(kept(animation("PNG", BLUE, RED, BLUE, default_image=True, loop=0))) == [RED, BLUE]


@MOVING
@pytest.mark.parametrize(("limit", "at"), [("MOST_FRAMES", 2), ("MOVING_LIMIT", 10)])
def test_an_animation_past_a_limit_is_a_still_that_shows_and_says_so(kind, limit, at, monkeypatch):
    monkeypatch.setattr(pictures, limit, at)
    data, remark = develop(animation(kind, CLEAR, RED, BLUE, loop=0))
    assert shown(Image.open(BytesIO(data))) in ([RED], [BLUE]) and "kept as a still" in remark.en


def test_an_svg_is_refused_with_what_to_do(site):
    svg = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    answer = site.open("fantasy").upload("uploads/handout", svg)
    assert answer.status_code == 422 and "Save an SVG or a PDF as a PNG" in answer.json()["reason"]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF", "HEIF"])
def test_a_spoiled_picture_is_taken_or_refused_and_never_a_crash(kind):
    chance, refused = random.Random(kind), 0
    good = animation(kind, RED, BLUE) if kind in ("PNG", "WEBP", "GIF") else saved(Image.new("RGB", (64, 64)), kind)
    for _ in range(25):
        spoiled = bytearray(good[: chance.choice((len(good), chance.randrange(1, len(good))))])
        spoiled[chance.randrange(len(spoiled))] ^= 1 << chance.randrange(8)
        try:
            kept(bytes(spoiled))
        except Refused:
            refused += 1
    assert refused
