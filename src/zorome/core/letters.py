"""Letters as a reader sees them. One may be several code points: ガ when decomposed, a flag, or सी."""

import unicodedata
from itertools import islice

import regex

_LETTER = regex.compile(r"\X")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_UNSEARCHED = regex.compile(r"[\u0300-\u036f\p{Cf}]")  # accents, but not the marks that make か into が
_NOT_FOR_A_FILE = regex.compile(r"[^\w()\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]+")


def first_letters(text: str, count: int) -> str:
    return "".join(letter[0] for letter in islice(_LETTER.finditer(text), count))


def shortened(text: str, count: int) -> str:
    kept = first_letters(text, count)
    return kept if kept == text else f"{kept}…"


def file_stem(name: str, most_bytes: int = 180) -> str:
    """With nothing in it that a file system would trip on, and room for an ending within the usual 255 bytes."""
    stem = ""
    for letter in _LETTER.findall(_NOT_FOR_A_FILE.sub("-", unicodedata.normalize("NFC", name)))[:60]:
        if len((stem + letter).encode()) > most_bytes:
            break
        stem += letter
    return stem.strip("-")


def searchable(text: str) -> str:
    """Case, width, accents, and hiragana against katakana make no difference. `search.js` does the same."""
    plain = _UNSEARCHED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", plain).translate(_HIRAGANA)
