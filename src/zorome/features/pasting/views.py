"""The screen at which a text is pasted, and what it came to is looked over."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text
from zorome.features.adventure.story import State, Story
from zorome.features.pasting import labels
from zorome.features.pasting.pieces import Piece, Telling
from zorome.features.pasting.reading import Reading
from zorome.features.pasting.rows import MOST_CHARACTERS
from zorome.features.pasting.state import chosen_by, reading_of, text_of

EDITING = "text"  # the panel's argument while the text itself is shown


@dataclass(frozen=True, slots=True)
class LineView:
    number: int
    kind: str
    result: str
    speaker: str
    text: str
    aside: str
    understood: Text
    guess: Text
    flips: Sequence[Telling]  # what else it can be made
    is_heading: bool


@dataclass(frozen=True, slots=True)
class SceneView:
    id: str
    title: str
    backdrop: str
    ending: bool
    heading: int  # the number of its line, or 0 if it has none
    lines: Sequence[LineView]
    leads_to: Sequence[str]  # by ways that the text did not write


@dataclass(slots=True)
class PasteView:
    text: str = ""
    problem: Text = BLANK
    title: str = ""
    scenes: Sequence[SceneView] = ()
    cast: int = 0
    guesses: int = 0
    under_way: bool = False
    editing: str = ""  # in the editor, the adventure that is to take the scenes
    limit: int = MOST_CHARACTERS


def _flips(piece: Piece) -> list[Telling]:
    if not piece.can_change:
        return []
    line = labels.labelled(piece.row.text)
    is_whole = piece.kind == "speech" or piece.text == piece.row.text
    could_be_said = is_whole and line.rest and not piece.row.style and not labels.meaning_of(line.label)
    kinds: list[Telling] = ["speech", "words", "note"] if could_be_said else ["words", "note"]
    return [kind for kind in kinds if kind != piece.kind]


def _is_listed(piece: Piece) -> bool:
    return piece.kind != "title" and not piece.opens_a_scene


def _line(piece: Piece, is_settled: bool) -> LineView:
    return LineView(
        piece.row.number,
        piece.kind,
        piece.result if piece.kind != "note" else "",
        piece.label if piece.kind == "speech" else "",
        piece.text,
        piece.aside if piece.kind in ("words", "speech") else "",
        piece.understood,
        BLANK if is_settled and piece.can_change else piece.guess,
        _flips(piece),
        bool(piece.row.style),
    )


def _scenes(state: State, seat: str, reading: Reading) -> list[SceneView]:
    scenes, chosen = reading.data["scenes"], chosen_by(state, seat)
    pieces = {key: section.pieces for key, section in reading.sections.items()}
    return [
        SceneView(
            key,
            scene["title"],
            scene.get("backdrop", ""),
            "ending" in scene,
            max((one.row.number for one in pieces.get(key, ()) if one.opens_a_scene), default=0),
            [_line(one, one.row.number in chosen) for one in pieces.get(key, ()) if _is_listed(one)],
            [scenes[to]["title"] for to in reading.added.get(key, ())],
        )
        for key, scene in scenes.items()
    ]


def paste(context: ViewContext[Any]) -> PasteView:
    state, seat = context.state, context.viewer.seat
    if not (text := text_of(state, seat)) or context.arg == EDITING:
        return PasteView(text)
    try:
        reading = reading_of(state, seat)
    except Refused as refusal:
        return PasteView(text, refusal.reason)
    scenes, story = _scenes(state, seat, reading), Story.running(state)
    return PasteView(
        title=reading.data["title"],
        scenes=scenes,
        cast=len(reading.data.get("cast", ())),
        guesses=sum(bool(line.guess) for scene in scenes for line in scene.lines),
        editing=context.editing,
        under_way=story is not None and story.stage not in ("gathering", "ended"),
    )
