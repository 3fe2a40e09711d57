"""A character as a piece on another tool's table: what CCFOLIA and Udonarium both need, in one language."""

import re
from dataclasses import dataclass
from typing import Any

from zorome.core.model import one_line, printable
from zorome.core.palette import Palette
from zorome.core.seats import REFEREE
from zorome.core.state import GameState
from zorome.core.text import Lang, Text

STATUS = Text("Status", "状態")
NUMBERS = Text("Numbers", "能力")
INFORMATION = Text("Information", "情報")
MEMO = Text("Memo", "メモ")
# Udonarium expands {name} to the first element of that name, its own and our headings included.
_TAKEN = {"character", "image", "imageIdentifier", "common", "name", "size", "detail"}
# Both tools expand braces, of either width, anywhere in a palette's line.
_BRACES = str.maketrans("{}｛｝", "()（）")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Piece:
    name: str
    initiative: int
    counters: dict[str, tuple[int, int]]  # each with its value and its most
    numbers: dict[str, int]
    palette: str
    memo: str


def _text(words: str) -> str:
    return _NOT_CHARACTERS.sub("", printable(words))


def _inert(words: str) -> str:
    return one_line(_text(words)).translate(_BRACES)


def _labels(names: dict[str, Text], lang: Lang) -> dict[str, str]:
    """A name of its own for each key, though a GM may have given two skills one name."""
    taken = _TAKEN | {STATUS(lang), NUMBERS(lang), INFORMATION(lang), MEMO(lang)}
    labels = {}
    for key, name in names.items():
        label = stem = _inert(name(lang))
        number = 1
        while label in taken:
            number += 1
            label = f"{stem} {number}"
        taken.add(label)
        labels[key] = label
    return labels


def piece(palette: Palette[Any], state: GameState[Any], figure_id: str, lang: Lang, secrets: bool) -> Piece:
    name = state.figure(REFEREE, figure_id).name
    counters, numbers = palette.counters(state, figure_id), palette.numbers(state, figure_id)
    names = {key: entry[0] for key, entry in counters.items()} | {key: entry[0] for key, entry in numbers.items()}
    labels = _labels(names, lang)
    places = {key: f"{{{label}}}" for key, label in labels.items()}
    lines = [
        f"{command.format_map(places)} {_inert(label(lang))}" for command, label in palette.lines(state, figure_id)
    ]
    memo = [Text(": ", "：").join(row)(lang) for row in palette.memo(state, figure_id, secrets) if row[1]]
    return Piece(
        name=one_line(_text(name(lang))),
        initiative=palette.initiative(state, figure_id),
        counters={labels[key]: (value, most) for key, (_, value, most) in counters.items()},
        numbers={labels[key]: value for key, (_, value) in numbers.items()},
        palette="\n".join(lines),
        memo=_text("\n".join(memo)),
    )
