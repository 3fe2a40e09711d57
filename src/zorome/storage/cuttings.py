"""A part of a stored picture, with nothing of the rest."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image, ImageDraw


def size_of(picture: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(picture), formats=("WEBP",)).size


def cut_out(picture: bytes, corners: Sequence[tuple[float, float]]) -> bytes:
    """The polygon, given in hundredths of the picture, as a WebP of its own size. A moving picture is stilled."""
    image = Image.open(BytesIO(picture), formats=("WEBP",))
    points = [(round(x * image.width / 100), round(y * image.height / 100)) for x, y in corners]
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    part = image.crop((left, top, max(*xs, left + 1), max(*ys, top + 1))).convert("RGBA")
    inside = Image.new("1", part.size)
    ImageDraw.Draw(inside).polygon([(x - left, y - top) for x, y in points], fill=1)
    # Onto a blank, since a pixel that is only made transparent keeps its colour.
    cutting = Image.new("RGBA", part.size)
    cutting.paste(part, mask=inside)
    cutting.save(saved := BytesIO(), "WEBP", quality=88, method=2)
    return saved.getvalue()
