"""Dividing a text by its headings: the title, the scenes, and the sections that are the GM's alone."""

import re
from collections.abc import Callable, Mapping
from typing import Literal

from zorome.core.model import NAME_LIMIT
from zorome.features.pasting import labels
from zorome.features.pasting.pieces import Telling
from zorome.features.pasting.rows import CAPITALS, NUMBERING, SENTENCE_END, Row

# A "label" is written as a heading, but only says what the next lines of its scene are.
Role = Literal["title", "scene", "label", "secret heading", "secret", "people", "line"]


def unnumbered(title: str) -> str:
    number = NUMBERING.match(title)
    return (title[number.end() :] if number else title).strip("【】 \u3000") or title


def _meaning(row: Row) -> str:
    """Of `真相`, `2. Background`, `GM notes: the reeve` or `The reeve (GM only)`."""
    parts = re.split(r"[:：（）()【】]| [-–—] ", title := unnumbered(row.text))
    secret = (meaning for part in parts if (meaning := labels.meaning_of(part)) in labels.FOR_THE_GM)
    return labels.meaning_of(title) or next(secret, "")


def _is_title(rows: list[Row]) -> bool:
    first, others = rows[0], [row for row in rows[1:] if row.style]
    if labels.meaning_of(labels.labelled(first.text).label) == "title" or labels.NAMED_SCENARIO.fullmatch(first.text):
        return True
    if len(first.text) > NAME_LIMIT or _meaning(first) or NUMBERING.match(first.text) or not rows[1:]:
        return False
    if first.style:
        stands_alone = bool(others) and (first.style == CAPITALS or all(row.style != first.style for row in others))
        return stands_alone and (first.style == "#" or bool(rows[1].style)) and not _is_plainly_a_scene(first)
    is_a_sentence = SENTENCE_END.search(first.text) and not first.text.endswith(("』", "」", "）", ")"))
    is_a_line = labels.labelled(first.text).label and not first.text.endswith("』") and not rows[1].style
    return not (is_a_sentence or is_a_line or first.text.startswith("※"))


def _is_plainly_a_scene(row: Row) -> bool:
    return any(labels.SCENE.match(labels.narrow(title)) for title in (row.text, unnumbered(row.text)))


class _Outline:
    def __init__(self, rows: list[Row]) -> None:
        self._headings = [row for row in rows if row.style]
        self._plain_styles = {row.style for row in self._headings if _is_plainly_a_scene(row)}
        self.scene_styles: set[str] = set()

    def closes(self, heading: Row, section: Row) -> bool:
        """Only Markdown says for sure which heading is under which. In doubt, the secret section goes on."""
        if heading.style[0] == "#" == section.style[0]:
            return heading.rank <= section.rank
        if heading.style == section.style or _is_plainly_a_scene(heading):
            return True
        if heading.rank <= section.rank:
            return heading.style in self.scene_styles or section.style not in self.scene_styles | self._plain_styles
        later = (row for row in self._headings if row.number > heading.number)
        return not self.scene_styles and all(row.rank > section.rank for row in later)


def roles_of(rows: list[Row], chosen: Mapping[int, Telling], is_a_check: Callable[[Row], bool]) -> list[Role]:
    outline = _Outline(rows)
    roles: list[Role] = ["title"] * _is_title(rows)
    section: Row | None = None
    for row in rows[len(roles) :]:
        if row.style and section and (outline.closes(row, section) or chosen.get(row.number) == "words"):
            section = None
        meaning = _meaning(row) if row.style else ""
        if section:
            roles.append("people" if _meaning(section) == "people" else "secret")
        elif not row.style:
            roles.append("line")
        elif chosen.get(row.number, "note" if meaning in labels.FOR_THE_GM else "") == "note":
            section = row
            roles.append("secret heading")
        elif row.number not in chosen and _is_a_label(row, meaning, outline.scene_styles, is_a_check):
            roles.append("label")
        else:
            outline.scene_styles.add(row.style)
            roles.append("scene")
    return roles


def _is_a_label(row: Row, meaning: str, scene_styles: set[str], is_a_check: Callable[[Row], bool]) -> bool:
    """`■戦闘` among other `■` is a scene, and `【戦闘】` under one of them says what comes next."""
    if meaning in ("foes", "trap"):
        return bool(scene_styles) and row.style not in scene_styles
    label = labels.labelled(row.text).label
    says_what = labels.meaning_of(label) and row.style not in scene_styles and scene_styles
    return bool(meaning or says_what or is_a_check(row) or (label and row.text.endswith("」") and row.rank > 3))
