"""Pictures: making one from what people upload, and how many a table holds."""

import struct
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from zorome.core.refusal import Refused
from zorome.core.text import Text

UPLOAD_LIMIT = 25_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# A JPEG is scaled down while it is decoded, so it can be larger for the same memory.
MOST_MEGAPIXELS = 25
MOST_JPEG_MEGAPIXELS = 65
PICTURE_SIDE = 1600
PORTRAIT_SIDE = 384
MOST_PICTURES = 300
STORED_LIMIT = 80_000_000

_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, struct.error)


def _too_many_pixels() -> Refused:
    large = Text(
        "The picture is over the limit of {jpeg} megapixels for a JPEG, or {other} for other kinds.",
        "画像の画素数が上限（JPEG は{jpeg}メガピクセル、その他は{other}メガピクセル）を超えています。",
    )
    return Refused(large.format(jpeg=MOST_JPEG_MEGAPIXELS, other=MOST_MEGAPIXELS))


def _decoded(raw: bytes, side: int) -> Image.Image:
    image = Image.open(BytesIO(raw), formats=FORMATS)
    # Many phones write MPO, which is a JPEG with a second picture after it.
    most = MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else MOST_MEGAPIXELS
    if image.width * image.height > most * 1_000_000:
        raise _too_many_pixels()
    image.draft("RGB", (side, side))
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I"):
        # Converting 16 bits to 8 would clip them to white.
        upright = upright.point(lambda level: level / 256)
    return upright.convert("RGBA" if upright.has_transparency_data else "RGB")


def develop(raw: bytes, portrait: bool = False) -> bytes:
    """An upload as a WebP: upright, scaled down, and with nothing but its pixels. A portrait is cut square."""
    side = PORTRAIT_SIDE if portrait else PICTURE_SIDE
    try:
        image = _decoded(raw, side)
    except Refused:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels() from None
    except UnidentifiedImageError:
        raise Refused(
            Text(
                "That file is not a picture of a kind that can be used: JPEG, PNG, WebP, GIF or BMP.",
                "画像として読めないファイルです。JPEG・PNG・WebP・GIF・BMP のいずれかを選んでください。",
            )
        ) from None
    except _UNREADABLE:
        raise Refused(
            Text("The picture is damaged, or cut short.", "画像が壊れているか、途中で切れています。")
        ) from None
    if portrait:
        side = min(side, *image.size)
        # A face is usually above the middle.
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))
    image.thumbnail((side, side))
    image.info.clear()
    developed = BytesIO()
    image.save(developed, "WEBP", quality=82, method=2)
    return developed.getvalue()


def is_developed(data: bytes) -> bool:
    """Whether `develop` could have made this, as far as its header tells."""
    try:
        return max(Image.open(BytesIO(data), formats=("WEBP",)).size) <= PICTURE_SIDE
    except (*_UNREADABLE, Image.DecompressionBombError):
        return False


def fit(count: int, size: int) -> bool:
    return count <= MOST_PICTURES and size <= STORED_LIMIT
