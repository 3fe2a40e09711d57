"""Making a picture to keep from what people upload."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from math import sqrt
from typing import IO, Any, Literal, NamedTuple

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text

UPLOAD_LIMIT = 25_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF", "HEIF")
# A JPEG is scaled down while it is decoded, so it can be larger for the same memory.
MOST_MEGAPIXELS = 25
MOST_JPEG_MEGAPIXELS = 65
PICTURE_SIDE = 1600
PORTRAIT_SIDE = 1024
# A long picture is not scaled below this on its short side, as far as a WebP's long side allows.
SHORT_SIDE, LONG_SIDE = 720, 16_000
MOST_FRAMES = 300
MOST_MOVING_MEGAPIXELS = 100  # of all frames together, as uploaded
KEPT_MOVING_PIXELS = 20_000_000  # and as kept
MOVING_LIMIT = 8_000_000

# A map is cut into pieces for the players, so no pixel of it may owe anything to another part.
Use = Literal["picture", "portrait", "map"]

_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
_KEPT_STILL = Text(
    "It is kept as a still. To move, a picture may have {frames} frames, of {pixels} megapixels and {size} MB in all.",
    "静止画として保存しました。"
    "動かせるのは{frames}コマまでで、全コマの合計が{pixels}メガピクセル・{size} MB 以内の画像です。",
).format(frames=MOST_FRAMES, pixels=MOST_MOVING_MEGAPIXELS, size=MOVING_LIMIT // 1_000_000)


class Developed(NamedTuple):
    data: bytes
    remark: Text = BLANK  # for whoever sent it


class _Frame(NamedTuple):
    image: Image.Image
    milliseconds: int

    @property
    def covered(self) -> int:
        """How many of its pixels can be seen."""
        unseen = self.image.getchannel("A").histogram()[0] if self.image.mode == "RGBA" else 0
        return self.image.width * self.image.height - unseen


@cache
def _teach_pillow_heic() -> None:
    """Late, so that a server starts without loading the codec."""
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _too_many_pixels() -> Refused:
    large = Text(
        "The picture is over the limit of {jpeg} megapixels for a JPEG, or {other} for other kinds.",
        "画像の画素数が上限（JPEG は{jpeg}メガピクセル、その他は{other}メガピクセル）を超えています。",
    )
    return Refused(large.format(jpeg=MOST_JPEG_MEGAPIXELS, other=MOST_MEGAPIXELS))


def _kept_size(size: tuple[int, int], side: int, frames: int) -> tuple[int, int]:
    width, height = size
    scale = min(1, max(side / max(size), SHORT_SIDE / min(size)), LONG_SIDE / max(size))
    scale = min(scale, sqrt(KEPT_MOVING_PIXELS / (width * height * frames)))
    return max(1, round(width * scale)), max(1, round(height * scale))


def _plain(image: Image.Image) -> Image.Image:
    """With eight bits to a channel, and no palette."""
    if image.mode.startswith("I"):
        # Converting 16 bits to 8 would clip them to white.
        image = image.point(lambda level: level / 256)
    mode = "CMYK" if image.mode == "CMYK" else "L" if Image.getmodebase(image.mode) == "L" else "RGB"
    mode += "A" * image.has_transparency_data
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        # As a browser does, this passes over a profile that is broken, or is for other colours than the picture's.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, BytesIO(profile), srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if image.mode.endswith("A"):
        colours.putalpha(image.getchannel("A"))
    colours.info.clear()
    return colours


def _places(image: Image.Image) -> range:
    """Of the frames. The further pictures of a photo are previews or depth maps, and an APNG's first may be a cover."""
    if image.format in ("MPO", "HEIF") or not getattr(image, "is_animated", False):
        return range(image.tell(), image.tell() + 1)
    return range(bool(image.info.get("default_image")), getattr(image, "n_frames", 1))


def _frames(image: Image.Image, places: range, use: Use, together: int) -> Iterator[_Frame]:
    # Many phones write MPO, which is a JPEG with a second picture after it.
    most = MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    size, profile = image.size, image.info.get("icc_profile")
    for place in places:
        image.seek(place)
        # A GIF's later frame can claim to be larger than its first.
        if image.width * image.height > min(most, MOST_MOVING_MEGAPIXELS / len(places)) * 10**6:
            raise _too_many_pixels()
        kept = _kept_size(size, PORTRAIT_SIDE if use == "portrait" else PICTURE_SIDE, together)
        image.draft(None, kept)
        image.load()
        blend, gap = (Image.Resampling.BOX, None) if use == "map" else (Image.Resampling.BICUBIC, 2)
        upright = ImageOps.exif_transpose(_plain(image).resize(kept, blend, reducing_gap=gap))
        shown = round(image.info.get("duration", 0))
        # Browsers show a frame of next to no time for a tenth of a second.
        yield _Frame(_in_srgb(upright, profile), shown if shown > 10 else 100)


def _webp(image: Image.Image, **more: Any) -> bytes:
    image.save(saved := BytesIO(), "WEBP", quality=82, method=2, **more)
    return saved.getvalue()


def _moving(frames: list[_Frame], plays: int) -> bytes:
    """It begins on a frame that shows something and, unless it plays for ever, also ends on one."""
    seen = [place for place, frame in enumerate(frames) if frame.covered] or [0]
    frames = frames[seen[0] : seen[-1] + 1] if plays else frames[seen[0] :] + frames[: seen[0]]
    first, *rest = (frame.image for frame in frames)
    if not rest:
        return _webp(first)
    times = [frame.milliseconds for frame in frames]
    return _webp(first, save_all=True, append_images=rest, duration=times, loop=min(plays, 0xFFFF))


def _developed(image: Image.Image, use: Use) -> Developed:
    places, plays = _places(image), image.info.get("loop", 0 if image.format == "AVIF" else 1)
    if use == "map":
        return Developed(_webp(next(_frames(image, places[:1], use, 1)).image, lossless=True))
    within = places[: max(1, min(MOST_FRAMES, MOST_MOVING_MEGAPIXELS * 10**6 // (image.width * image.height)))]
    if len(places) > 1 and within == places:
        data = _moving(list(_frames(image, places, use, len(places))), plays)
        if len(data) <= MOVING_LIMIT:
            return Developed(data)
    fullest = max(_frames(image, within, use, 1), key=lambda frame: (frame.covered, frame.image.entropy()))
    return Developed(_webp(fullest.image), _KEPT_STILL if len(places) > 1 else BLANK)


def develop(raw: bytes, use: Use = "picture") -> Developed:
    """An upload as a WebP: whole, upright, in sRGB, scaled down, and with nothing but its pixels."""
    _teach_pillow_heic()
    try:
        return _developed(Image.open(BytesIO(raw), formats=FORMATS), use)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refused(
            Text(
                "That file is not a picture of a kind that can be used: JPEG, PNG, WebP, GIF, HEIC, AVIF or BMP. "
                "Save an SVG or a PDF as a PNG first.",
                "画像として読めないファイルです。JPEG・PNG・WebP・GIF・HEIC・AVIF・BMP のいずれかを選んでください。"
                "SVG や PDF は、PNG で保存し直すと使えます。",
            )
        ) from None
    except _UNREADABLE:
        raise Refused(
            Text("The picture is damaged, or cut short.", "画像が壊れているか、途中で切れています。")
        ) from None


def is_developed(file: IO[bytes]) -> bool:
    """Whether `develop` could have made this, as far as its header tells."""
    try:
        width, height = Image.open(file, formats=("WEBP",)).size
    except (*_UNREADABLE, Image.DecompressionBombError):
        return False
    return max(width, height) <= PICTURE_SIDE or min(width, height) <= SHORT_SIDE


def kept_or_developed(raw: bytes, use: Use = "picture") -> bytes:
    """A picture that a table kept before loses nothing by being brought again."""
    with suppress(*_UNREADABLE):
        if is_developed(BytesIO(raw)):
            image = Image.open(BytesIO(raw), formats=("WEBP",))
            if not image.info.keys() & {"exif", "icc_profile", "xmp"} and getattr(image, "n_frames", 1) <= MOST_FRAMES:
                image.load()
                return raw
    return develop(raw, use).data
