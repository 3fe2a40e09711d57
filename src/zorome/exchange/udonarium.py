"""A character for Udonarium: a zip file to drop on its table."""

import io
import zipfile
from hashlib import sha256
from xml.etree.ElementTree import Element, SubElement, tostring

from zorome.core.text import Lang
from zorome.exchange.pieces import INFORMATION, MEMO, NUMBERS, STATUS, Piece


def _data(parent: Element, name: str, text: object = "", /, **attributes: str) -> Element:
    element = SubElement(parent, "data", attributes, name=name)
    element.text = str(text)
    return element


def archive(piece: Piece, lang: Lang, picture: bytes, ending: str) -> bytes:
    identifier = sha256(picture).hexdigest()  # Udonarium knows a picture by this
    root = Element("character", {"location.name": "table", "location.x": "0", "location.y": "0"})
    character = _data(root, "character")
    _data(_data(character, "image"), "imageIdentifier", identifier, type="image")
    common = _data(character, "common")
    _data(common, "name", piece.name)
    _data(common, "size", 1)
    detail = _data(character, "detail")
    status, numbers = _data(detail, STATUS(lang)), _data(detail, NUMBERS(lang))
    for label, (value, most) in piece.counters.items():
        _data(status, label, most, type="numberResource", currentValue=str(value))
    for label, value in piece.numbers.items():
        _data(numbers, label, value)
    _data(_data(detail, INFORMATION(lang)), MEMO(lang), piece.memo, type="note")
    SubElement(root, "chat-palette", dicebot="DiceBot").text = piece.palette

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        # An entry with no date of its own, so that one character always gives the same bytes.
        xml = tostring(root, encoding="utf-8", xml_declaration=True)
        zipped.writestr(zipfile.ZipInfo("data.xml"), xml, zipfile.ZIP_DEFLATED)
        zipped.writestr(zipfile.ZipInfo(identifier + ending), picture, zipfile.ZIP_DEFLATED)
    return file.getvalue()
