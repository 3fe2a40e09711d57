"""The round part of an uploaded picture that stands for a face."""

from io import BytesIO

from PIL import Image

from zorome.core.faces import SMALLEST_CROP, Crop

SIDE = 192


def cut(picture: bytes, crop: Crop) -> bytes:
    """A small square WebP, from a picture as the table keeps it."""
    image = Image.open(BytesIO(picture), formats=("WEBP",))
    side = min(image.size) * crop.size / 100
    left, top = (image.width - side) * crop.x / 100, (image.height - side) * crop.y / 100
    box = (left, top, min(left + side, image.width), min(top + side, image.height))
    medallion = BytesIO()
    image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, box).save(medallion, "WEBP", quality=85)
    return medallion.getvalue()


def find_head(picture: bytes) -> Crop:
    """A first guess. A cut-out figure's head is at the top of what is opaque; any other is taken to be near the top."""
    image = Image.open(BytesIO(picture), formats=("WEBP",)).convert("RGBA")
    shorter, opaque = min(image.size), image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    figure = opaque.getbbox()
    if figure is None or opaque.getextrema() == (255, 255):
        return Crop(size=60) if image.height > 1.6 * image.width else Crop(y=25)
    top, height = figure[1], figure[3] - figure[1]
    left, _, right, _ = opaque.crop((0, top, image.width, top + max(1, height // 7))).getbbox() or figure
    side = min(shorter, max(1.5 * (right - left), height / 5, shorter * SMALLEST_CROP / 100))

    def share(start: float, length: int) -> int:
        return round(min(100, max(0, 100 * start / (length - side)))) if length > side else 50

    x, y = share((left + right - side) / 2, image.width), share(top - side / 20, image.height)
    return Crop(x=x, y=y, size=round(100 * side / shorter))
