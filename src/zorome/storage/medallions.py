"""The round part of an uploaded picture that stands for a face."""

from io import BytesIO

from PIL import Image

from zorome.core.faces import Crop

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
