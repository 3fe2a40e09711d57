"""From a scenario's text to an adventure: rows, then pieces, then scenes, then the ways between them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from zorome.core.game import Game
from zorome.core.model import PROSE_LIMIT
from zorome.core.packs import Pack
from zorome.core.refusal import Refused
from zorome.core.text import Lang, Text
from zorome.features.adventure.script import MOST_LINES, MOST_SCENES
from zorome.features.pasting.flow import Flow
from zorome.features.pasting.labels import unquoted
from zorome.features.pasting.own import key_for
from zorome.features.pasting.pieces import Section, Telling
from zorome.features.pasting.rows import rows_of
from zorome.features.pasting.scenery import backdrop_for
from zorome.features.pasting.scenes import SceneMaker, Shared, Table
from zorome.features.pasting.sorting import sort
from zorome.features.pasting.terms import as_name

_UNTITLED = Text("Untitled", "無題のシナリオ")
_OPENING = Text("Opening", "導入")


class Reading(NamedTuple):
    data: Table  # as an adventure's file has it, less `game`
    sections: dict[str, Section]  # by scene
    added: Mapping[str, list[str]]  # the ways on that were guessed, by scene


def _check_size(scene: Table) -> None:
    prose = (scene.get("words", ""), scene["gm_note"])
    if len(scene.get("lines", ())) > MOST_LINES or max(map(len, prose)) > PROSE_LIMIT:
        long = Text(
            "“{title}” is too long for one scene, which holds {lines} lines and {n:,} characters each of words and "
            "notes. Divide it with a heading.",
            "「{title}」は1つのシーンに収まりません（セリフは{lines}行、本文とメモは各{n:,}文字まで）。見出しを足して分けてください。",
        )
        raise Refused(long.format(title=scene["title"], lines=MOST_LINES, n=PROSE_LIMIT))


def read(game: Game[Any], pack: Pack, text: str, chosen: Mapping[int, Telling] | None = None) -> Reading:
    """`chosen` is what the GM says that certain lines are, by their numbers."""
    if not (rows := rows_of(text)):
        raise Refused(Text("There is no text to read.", "テキストが空です。"))
    lang: Lang = "ja" if re.search("[ぁ-ヶ]", text) else "en"
    sections: dict[str, Section] = {}
    for section in sort(rows, chosen or {}, lambda words: game.read_check(pack, words) is not None):
        if len(sections) == MOST_SCENES - 1:
            many = Text("The text has more than {n} scenes.", "シーンが上限の{n}個を超えています。")
            raise Refused(many.format(n=MOST_SCENES - 1))
        section.title = section.title or _OPENING(lang)
        sections[key_for(section.title, sections)] = section
    shared = Shared(game, pack, lang, sections)
    makers = {key: SceneMaker(shared, section) for key, section in sections.items()}
    backdrop = ""
    for key, maker in makers.items():
        _check_size(maker.scene)
        # Only from what is read out, since a backdrop can give a secret away. With no sign, the party has not moved.
        words = " ".join(one.text for one in sections[key].pieces if one.kind == "words" and not one.result)
        backdrop = maker.scene["backdrop"] = backdrop_for(game.id, sections[key].title, words) or backdrop
    flow = Flow(makers, lang)
    titles = [one.text for one in next(iter(sections.values())).pieces if one.kind == "title"]
    data = {
        "title": as_name(unquoted(titles[0]) or titles[0]) if titles else _UNTITLED(lang),
        "backdrop": next(filter(None, (maker.scene["backdrop"] for maker in makers.values())), ""),
        "cast": shared.cast,
        "clues": shared.clues,
        "pack": shared.own.written,
        "scenes": flow.scenes(),
    }
    return Reading({key: part for key, part in data.items() if part}, sections, flow.added)
