"""What was said, as HTML: paragraphs, links and ruby. All else stays text."""

import re
from collections.abc import Iterator
from functools import cache

from linkify_it import LinkifyIt
from markupsafe import Markup

_RUBY = r"[|｜](?P<base>[^|｜《》\n]{1,40})《(?P<reading>[^《》\n]{1,60})》"
# Japanese has no spaces, so an address is looked for in each run of ASCII alone.
_PIECE = re.compile(rf"{_RUBY}|(?i:https?)://[!-{{}}~]+")
_PARAGRAPH = re.compile(r"\n\s*\n")


@cache
def _links() -> LinkifyIt:
    return LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False})


def _pieces(paragraph: str) -> Iterator[str]:
    done = 0
    for found in _PIECE.finditer(paragraph):
        yield paragraph[done : found.start()]
        done = found.start()
        if found["base"]:
            yield Markup("<ruby>{base}<rp>（</rp><rt>{reading}</rt><rp>）</rp></ruby>").format_map(found.groupdict())
            done = found.end()
        elif link := _links().match_at_start(found[0]):
            yield Markup('<a href="{0}" target="_blank" rel="noopener noreferrer">{0}</a>').format(link.raw)
            done += len(link.raw)
    yield paragraph[done:]


def as_html(words: str) -> Markup:
    paragraphs = (Markup().join(_pieces(one)) for one in _PARAGRAPH.split(words.strip()) if one)
    return Markup().join(Markup("<p>{}</p>").format(one.replace("\n", Markup("<br>"))) for one in paragraphs)


def without_ruby(words: str) -> str:
    """As it is read aloud, or searched."""
    return re.sub(_RUBY, r"\g<base>", words)
