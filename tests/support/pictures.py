from io import BytesIO

from PIL import Image


def png(colour="teal"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    return file.getvalue()
