"""Drafting an evening's recap from its entries, by fixed sentences."""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap, zip_longest

from zorome.core.model import PROSE_LIMIT
from zorome.core.text import COMMA, NEWLINE, Text
from zorome.features.chronicle.state import Entry, State, every_entry, standing

MOST_TOLD = 9
MOST_LISTED = 6
TO_A_PAGE = 2
_ENOUGH = 24
_PAGES = Text("\n\n", "\n\n")
_SENTENCE = re.compile(r".+?(?:[。！？]+[」』）]?|[.!?]+[”’\")]?(?=\s|$)|$)")
_WEIGHTS = {"death": 4, "fight": 3, "deed": 2, "scene": 1}
_LISTS = {
    "person": Text("People met: {these}.", "出会った人：{these}。"),
    "clue": Text("Clues found: {these}.", "得た手がかり：{these}。"),
    "task": Text("Still to do: {these}.", "残っていること：{these}。"),
}


def _gist(words: str) -> str:
    """Its first sentence, and the next too if that one only sets the scene, as “Dusk.” does."""
    ends = [found.end() for found in _SENTENCE.finditer(words.strip().partition("\n")[0])][:2]
    enough = _ENOUGH if words.isascii() or " " in words else _ENOUGH // 2  # Japanese says as much in half
    return words.strip()[: next((end for end in ends if end >= enough), max(ends, default=0))][:300]


def _last_sentence(words: str) -> str:
    """Of a fight, that is who won."""
    return "".join(_SENTENCE.findall(words)[-1:]).strip()


def _told(entry: Entry) -> Text:
    if not entry.words:
        return entry.title
    pick = _last_sentence if entry.source == "fight" and not entry.kept else _gist
    words = Text(pick(entry.words.en), pick(entry.words.ja))
    return Text("{title}: {words}", "【{title}】{words}").format(title=entry.title, words=words)


def _chief(happenings: Sequence[Entry]) -> list[Entry]:
    """How it began and ended, what people wrote, deaths, fights, what the party did, and then the rest."""
    scenes = [place for place, one in enumerate(happenings) if one.source == "scene"]
    ends = {*scenes[:1], *scenes[-1:]}

    def weight(place: int) -> tuple[bool, bool, int, int]:
        one = happenings[place]
        return place in ends, one.kept, _WEIGHTS.get(one.source, 0), place

    return [happenings[place] for place in sorted(sorted(range(len(happenings)), key=weight)[-MOST_TOLD:])]


def _lines(happenings: Sequence[Entry]) -> list[Text]:
    """An adventure that has ended tells its own story, better than its scenes do."""
    for place, one in reversed(list(enumerate(happenings))):
        if one.source == "ending":
            retold = zip_longest(one.words.en.splitlines(), one.words.ja.splitlines(), fillvalue="")
            others = [other for other in happenings[:place] if other.by or other.source == "death"]
            return [*starmap(Text, retold), *map(_told, _chief([*others, *happenings[place + 1 :]]))]
    return [_told(one) for one in _chief(happenings)]


def _pages(entries: Sequence[Entry], evening: int) -> Iterator[Text]:
    tonight = [one for one in entries if one.evening >= evening]
    lines = _lines([one for one in tonight if one.kind == "happening"])
    yield from (NEWLINE.join(lines[start : start + TO_A_PAGE]) for start in range(0, len(lines), TO_A_PAGE))
    for kind, words in _LISTS.items():
        if titles := [
            one.title for one in (entries if kind == "task" else tonight) if one.kind == kind and not one.done
        ]:
            yield words.format(these=COMMA.join(titles[-MOST_LISTED:]))


def draft(state: State) -> Text:
    """From what everyone has been shown. If ending this evening was undone, it is what had been typed then."""
    for entry in reversed(list(every_entry(state).of_kind("recap").values())):
        if entry.evening == state.evening and entry.by:
            return entry.words
    wanted = (
        standing(state).shared().where(lambda data: data.get("evening", 1) >= state.evening or data["kind"] == "task")
    )
    words = _PAGES.join(_pages(list(wanted.values()), state.evening))
    return Text(words.en[:PROSE_LIMIT], words.ja[:PROSE_LIMIT])
