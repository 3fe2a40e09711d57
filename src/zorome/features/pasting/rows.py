"""The lines of a text, with their markup taken off and what it meant kept beside them."""

import re
import unicodedata
from dataclasses import dataclass

from zorome.core.model import NAME_LIMIT, PROSE_LIMIT, printable
from zorome.core.refusal import Refused
from zorome.core.text import Text

MOST_CHARACTERS = 100_000
MOST_ROWS = 3_000
CAPITALS = "A"  # the style of a heading that only its capitals mark

SENTENCE_END = re.compile(r"[。．.!?！？…」』｣\"”)）]$")
NUMBERING = re.compile(
    r"(?:第[\d一二三四五六七八九十]{1,3}[章話幕節場部]"
    r"|(?:シーン|場面|部屋|エリア|(?:scene|chapter|act|part|room|area) ?)"
    r"(?:\d{1,3}|(?<= )[IVX]{1,4}\b)(?:[-.－]\d{1,3})?"
    r"|[（(]\d{1,3}[)）]|[①-⑳]|\d{1,3}(?:[-.－．]\d{1,3}){1,2}(?=[\s.．])|\d{1,3}[.．、)）](?!\d))[\s.．:：、–—-]*",
    re.IGNORECASE,
)
_INLINE = (
    (re.compile(r"!?\[([^\[\]]{1,200})\]\([^()]{0,500}\)"), r"\1"),
    (re.compile(r"(\*{1,3}|(?<!\w)_{1,3}|`)(?![\s\d*_])([^*_`]{1,2000})(?<!\s)\1"), r"\2"),
    (re.compile(r"\*\*|^\\|\\$"), ""),
)
_INVISIBLE = re.compile("[\ufeff\u200b\u2060]")
_QUOTE = re.compile(r"(?:[>＞] ?)+")
_BULLET = re.compile(r"[-*+－＊]\s+|[・･•]\s*")
_RULE = re.compile(r"[-=_*~#＝－―─━＊・☆★◆◇■□|:\s]{3,}")
# How a heading is written, and how high it stands among the others. The title is the last group.
_HEADINGS = (
    (re.compile(r"([■□])[■□]*\s*(.+?)[\s■□]*"), 2),
    (re.compile(r"([◆◇])[◆◇]*\s*(.+?)[\s◆◇]*"), 3),
    (re.compile(r"([●○〇◎▼▽★☆▶])\1*\s*(.+?)[\s●○◎▼▽★☆]*"), 4),
    (re.compile(r"([=＝―─━-])\1+\s*(.+?)\s*\1{2,}"), 2),
    (re.compile(r"([【＜〈《［\[〔])([^【】＜＞〈〉《》\[\]［］]+)[】＞〉》］\]〕]"), 5),
    (re.compile(r"(\*\*|__)([^*_]+)\1"), 5),
)


@dataclass(slots=True)
class Row:
    number: int  # of the line in the text, from 1
    text: str
    indent: int = 0
    listed: bool = False
    quoted: bool = False
    apart: bool = False  # a blank line or a rule comes before it
    verbatim: bool = False  # in a table, a code block or a comment
    style: str = ""  # how it is marked as a heading, if it is
    rank: int = 0


def _plain(text: str) -> str:
    for markup, kept in _INLINE:
        text = markup.sub(kept, text)
    return text.strip()


def _mark_heading(row: Row) -> None:
    if hashes := re.match(r"([#＃]{1,6})\s*(?=[^\s#＃])", row.text):
        row.rank = len(hashes[1])
        row.style, row.text = "#" * row.rank, row.text[hashes.end() :].rstrip("#＃ ")
    elif len(row.text) <= NAME_LIMIT:
        for pattern, rank in _HEADINGS:
            if (found := pattern.fullmatch(row.text)) and not found[2].endswith(("。", ".", "。」")):
                row.style, row.rank, row.text = found[1], rank, found[2]
                return


def _mark_bare_headings(rows: list[Row]) -> None:
    """A number or capitals alone make a heading, unless the line is a sentence or one of a list."""
    numbered = [NUMBERING.match(row.text) if not row.style else None for row in rows]
    for n, row in enumerate(rows):
        if row.style or row.listed or row.quoted or row.verbatim or len(row.text) > NAME_LIMIT:
            continue
        if re.search(r"[。.」\"”]$|→|->", row.text):
            continue
        if number := numbered[n]:
            is_named = number[0][0].isalpha()
            in_a_list = (n and numbered[n - 1] and not row.apart) or (
                n + 1 < len(rows) and numbered[n + 1] and not rows[n + 1].apart
            )
            if is_named or not in_a_list:
                row.style = re.sub(r"\d+|[①-⑳一二三四五六七八九十]+", "1", number[0].strip())
                row.rank = 1 if is_named else 3
        elif row.apart and re.fullmatch(r"[A-Z][A-Z '’-]{3,}", row.text):
            row.style, row.rank = CAPITALS, 2


def _refuse_past(size: int, most: int, what: Text) -> None:
    if size > most:
        raise Refused(what.format(n=most))


def rows_of(text: str) -> list[Row]:
    long = Text("The text is over the limit of {n:,} characters.", "テキストが上限の{n:,}文字を超えています。")
    _refuse_past(len(text), MOST_CHARACTERS, long)
    lines = [_INVISIBLE.sub("", printable(line)) for line in unicodedata.normalize("NFC", text).splitlines()]
    many = Text("The text is over the limit of {n:,} lines.", "テキストが上限の{n:,}行を超えています。")
    _refuse_past(sum(1 for line in lines if line.strip()), MOST_ROWS, many)
    wide = Text("A line is over the limit of {n:,} characters.", "上限の{n:,}文字を超える行があります。")
    _refuse_past(max(map(len, lines), default=0), PROSE_LIMIT, wide)
    rows: list[Row] = []
    apart, fenced, commented = True, False, False
    for number, line in enumerate(lines, 1):
        row = Row(number, line.strip(), indent=len(line) - len(line.lstrip()), apart=apart)
        commented |= row.text.startswith("<!--")
        row.verbatim = fenced or commented or (row.text.startswith("|") and row.text.endswith("|"))
        commented &= "-->" not in row.text
        if quote := _QUOTE.match(row.text):
            row.quoted, row.text = True, row.text[quote.end() :].strip()
        if is_fence := row.text.startswith("```"):
            fenced = not fenced
        if is_fence or not row.text or _RULE.fullmatch(row.text):
            is_underline = not apart and re.fullmatch(r"={3,}|-{3,}", row.text) and not rows[-1].style
            if is_underline and rows[-1].apart and not SENTENCE_END.search(rows[-1].text):
                rows[-1].rank = 1 if "=" in row.text else 2
                rows[-1].style = "#" * rows[-1].rank
            apart = True
            continue
        if bullet := _BULLET.match(row.text):
            row.listed, row.text = True, row.text[bullet.end() :]
        elif not (row.quoted or row.verbatim):
            _mark_heading(row)
        row.text = _plain(row.text) or line.strip()
        rows.append(row)
        apart = False
    _mark_bare_headings(rows)
    return rows
