"""Deciding what each line is. Where a line could be a spoiler, it is the GM's note, and marked as a guess."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import cast

from zorome.core.text import BLANK, Text
from zorome.features.adventure.script.maps import direction_named
from zorome.features.pasting import labels
from zorome.features.pasting.labels import ARROW, Labelled, labelled, meaning_of, narrow, unquoted
from zorome.features.pasting.outline import Role, roles_of, unnumbered
from zorome.features.pasting.pieces import Kind, Piece, Section, Telling
from zorome.features.pasting.rows import SENTENCE_END, Row

SECRET_SECTION = Text("This section looks meant for the GM.", "GM向けの項目のようです。")
UNKNOWN_LABEL = Text("Its label is not known, so it is not read out.", "知らない見出し語なので、読み上げません。")
SPEAKER = Text("The label looks like a speaker’s name.", "話し手の名前のようです。")
GM_TALK = Text("It seems to be addressed to the GM.", "GMに向けた文のようです。")
GOES_ON = Text("It seems to go on from the note above.", "上のメモの続きのようです。")
AFTER_A_NOTE = Text("It follows a note. Is it part of it?", "メモのすぐ後の文です。メモの続きではありませんか？")
AFTER_A_CHECK = Text("It follows a check, so it is told on a success.", "判定の直後なので、成功時に読み上げます。")
AFTER_A_FIGHT = Text("It follows the foes, so it is told on a victory.", "敵の後なので、勝利時に読み上げます。")

_NOTE_MARK = re.compile(r"(?:※|//|[*＊](?=\S))\s*")
_ASIDE = re.compile(r"[（(\[]\s*(?:※|(?:GM|KP|DM|ＧＭ|ＫＰ|実は|[Nn]ote:|[Ss]ecret))[^）)\]]{0,500}[）)\]]|※.*|<!--.*")
_CHECK_WORD = re.compile(r"判定|ロール|チェック|目標値|^sanc|\b(?:check|roll|test|save|dc ?\d+)\b")
_ON_A_RESULT = re.compile(
    r"(?P<check>.{0,40}?)[にで]?(?P<result>成功|失敗)(?:すると|したら|すれば|した場合は?|なら|で|時)[、,:：\s]*(?P<rest>.+)"
)
_PLAYED = ("check", "foes", "reward", "trap", "clue", "exit")


def _speakers(rows: list[Row], roles: list[Role]) -> tuple[set[str], set[str]]:
    """Those who surely speak, and those whose lines only sound like it."""
    said, sure = defaultdict(list), set()
    for row, role in zip(rows, roles, strict=True):
        label, _, rest = labelled(row.text)
        if role == "people":
            sure.add(narrow(label or re.split(r"[（(]", row.text)[0]))
        elif label and not meaning_of(label):
            said[narrow(label)].append(rest)
    prose = "\n".join(narrow(labelled(row.text).rest or row.text) for row in rows)
    sounding = {name for name, lines in said.items() if any(labels.SPOKEN.search(narrow(line)) for line in lines)}
    quoted = {name for name, lines in said.items() if any(map(unquoted, lines))}
    return quoted | (sure & sounding), {name for name in sounding if said[name][1:] or name in prose}


class _Sorter:
    def __init__(self, rows: list[Row], chosen: Mapping[int, Telling], names_a_check: Callable[[str], bool]) -> None:
        self._chosen, self._names_a_check = chosen, names_a_check
        self.roles = roles_of(rows, chosen, self._is_a_check)
        self._speakers, self._likely_speakers = _speakers(rows, self.roles)
        self.sections = [Section()]
        self._block = ""  # the meaning of a label that stood alone, and so covers the lines under it
        self._has_fought = False

    def _is_a_check(self, row: Row) -> bool:
        """With no label: `〈目星〉`, `探索判定（目標値10）`, `DC 13 Perception check`."""
        head = labelled(row.text).label or ARROW.split(row.text)[0]
        is_bracketed = row.style in tuple("〈《＜") or row.text[0] in "〈《＜"
        is_its_name = "【" in (row.style, row.text[0]) and re.match("目星|聞き耳|アイデア", head)
        if len(head) > 50 or head.endswith("。") or (not row.style and unquoted(labelled(row.text).rest)):
            return False
        says_so = is_bracketed or is_its_name or _CHECK_WORD.search(narrow(head))
        return bool(says_so) and self._names_a_check(head)

    @property
    def _last(self) -> Piece | None:
        return next(reversed(self.sections[-1].pieces), None)

    def _by_meaning(self, row: Row, meaning: str, line: Labelled) -> list[Piece]:
        if meaning in labels.RESULTS:
            return self._told(row, line.rest, meaning)
        if meaning == "words" or (meaning == "note" and re.match(r"(?:gm|kp)「", narrow(row.text))):
            return [Piece(row, "words", unquoted(line.rest) or line.rest)]
        if meaning in _PLAYED:
            # The label of `経験点：100` is part of what it says.
            text = row.text if re.match(r"経験|xp|exp", narrow(line.label)) else f"{line.rest} {line.aside}".strip()
            return [Piece(row, cast(Kind, meaning), text, result=self._result_around(row, meaning == "exit"))]
        return [Piece(row, "note", row.text, label=line.label)]

    def _told(self, row: Row, text: str, result: str) -> list[Piece]:
        """A result's words, and the way on that they may end with."""
        words, *onward = ARROW.split(text, maxsplit=1)
        line = labelled(words := words.strip())
        # After `Success:` a sentence often begins in lower case, and it is read out with no label.
        told = Piece(row, "words", re.sub("^[a-z]", lambda first: first[0].upper(), words), result=result)
        if narrow(line.label) in self._speakers:
            told = Piece(row, "speech", unquoted(line.rest) or line.rest, line.label, line.aside, result)
        return [told, *(Piece(row, "exit", f"→{place}", result=result) for place in onward)]

    def _check(self, row: Row) -> list[Piece]:
        line, (head, *told) = labelled(row.text), ARROW.split(row.text, maxsplit=1)
        is_an_answer = (SENTENCE_END.search(line.rest) or len(line.rest) > 20) and "目標" not in line.rest
        if is_an_answer and not told:
            head, told = f"{line.label} {line.aside}", [line.rest]
        first = [Piece(row, "check", head.strip())]
        return first + [piece for words in told for piece in self._result(row, words.strip())]

    def _result(self, row: Row, text: str) -> list[Piece]:
        line, sentence = labelled(text), _ON_A_RESULT.fullmatch(text)
        if (meaning := meaning_of(line.label)) in labels.RESULTS:
            return self._told(row, line.rest, meaning)
        if sentence:
            return self._told(row, sentence["rest"], meaning_of(sentence["result"]))
        return self._told(row, text, "success")

    def _result_around(self, row: Row, is_an_exit: bool = False) -> str:
        """A line is in the result above if it is set in as far. An exit must be further in, or it is the scene's."""
        last = self._last
        if self._block in labels.RESULTS:
            return self._block
        if not last or row.apart or last.kind == "exit":
            return ""
        is_set_in = row.indent > last.row.indent if is_an_exit else row.indent >= max(last.row.indent, 1)
        return last.result if is_set_in or (last.is_cut and not is_an_exit) else ""

    def _unknown_label(self, row: Row, line: Labelled) -> Piece:
        name = narrow(line.label)
        if line.rest and name in self._speakers | self._likely_speakers:
            guess = BLANK if name in self._speakers else SPEAKER
            return Piece(row, "speech", unquoted(line.rest) or line.rest, line.label, line.aside, guess=guess)
        return Piece(row, "note", row.text, line.label, guess=UNKNOWN_LABEL)

    def _prose(self, row: Row) -> Piece:
        last = self._last if not row.apart else None
        if last and last.kind == "note" and self._block != "words" and last.row.number not in self._chosen:
            is_set_in = row.indent > last.row.indent or (row.quoted and last.row.quoted) or row.listed
            if last.is_cut or is_set_in or last.guess == GOES_ON or meaning_of(last.label) == "secret":
                return Piece(row, "note", row.text, guess=GOES_ON)
        if last and last.kind == "speech" and _is_unfinished(last):
            return Piece(row, "speech", row.text.rstrip("」｣"), last.label, result=last.result)
        is_to_be_read = row.quoted or self._block == "words" or unquoted(row.text)
        if not is_to_be_read and labels.GM_TALK.search(narrow(_ASIDE.sub("", row.text))):
            return Piece(row, "note", row.text, guess=GM_TALK)
        if last and (last.kind == "check" or last.guess == AFTER_A_CHECK):
            return Piece(row, "words", row.text, result="success", guess=AFTER_A_CHECK)
        return Piece(row, "words", row.text, guess=AFTER_A_NOTE if last and last.kind == "note" else BLANK)

    def _line(self, row: Row) -> list[Piece]:
        line = labelled(row.text)
        if row.verbatim or (row.text[0] != "※" and _ASIDE.fullmatch(row.text)):
            return [Piece(row, "note", row.text)]
        if mark := _NOTE_MARK.match(row.text):
            return [Piece(row, "note", row.text[mark.end() :] or row.text)]
        if meaning := meaning_of(line.label or (unnumbered(row.text) if row.style else "")):
            is_whole = line.rest or meaning in (*labels.FOR_THE_GM, "title")
            self._block = "" if line.rest else meaning
            pieces = self._by_meaning(row, meaning, line) if is_whole else [Piece(row, "heading", row.text)]
            pieces[0].aside = pieces[0].aside or line.aside * (pieces[0].kind in ("words", "heading"))
            return pieces
        if self._block in (*labels.FOR_THE_GM, "unknown"):
            return [Piece(row, "note", row.text, line.label, guess=GOES_ON)]
        head, *tail = ARROW.split(row.text, maxsplit=1)
        if tail and meaning_of(head) in labels.RESULTS:
            return self._told(row, tail[0], meaning_of(head))
        if (sentence := _ON_A_RESULT.fullmatch(row.text)) and not line.rest.startswith("「"):
            asked = [Piece(row, "check", sentence["check"])] * self._names_a_check(sentence["check"])
            return asked + self._result(row, row.text)
        if self._is_a_check(row):
            self._block = ""
            return self._check(row)
        if self._block in _PLAYED:
            return [Piece(row, cast(Kind, self._block), row.text)]
        if tail and not unquoted(line.rest):
            after_a_check = self._last is not None and self._last.kind == "check" and not head
            return [Piece(row, "exit", row.text, result="success" if after_a_check else self._result_around(row, True))]
        if line.rest and direction_named(line.label):
            return [Piece(row, "exit", row.text)]
        if line.label and not line.rest:
            self._block = "unknown"
        piece = self._unknown_label(row, line) if line.label else self._prose(row)
        piece.result = piece.result or self._result_around(row)
        return [piece]

    def _as_chosen(self, piece: Piece) -> Piece:
        piece.can_change = piece.kind in ("words", "speech", "note")
        kind, line = self._chosen.get(piece.row.number), labelled(piece.row.text)
        if not piece.can_change or kind in (None, piece.kind):
            return piece
        if kind == "speech" and line.label and line.rest:
            return replace(piece, kind=kind, text=unquoted(line.rest) or line.rest, label=line.label, aside=line.aside)
        if kind == "note":
            return replace(piece, kind=kind, text=piece.row.text, aside="")
        text = piece.row.text if piece.kind == "speech" else line.rest if meaning_of(line.label) else piece.text
        return replace(piece, kind="words", text=text, aside="")

    def add(self, row: Row, role: Role) -> None:
        last = self._last
        if row.style or (row.apart and last and last.kind != "heading" and self._block not in labels.FOR_THE_GM):
            self._block = ""
        if role == "scene":
            self.sections.append(Section(unnumbered(row.text)))
            self._has_fought = False
            pieces = [Piece(row, "heading", row.text, can_change=True)]
        elif role == "title":
            line = labelled(row.text)
            named = labels.NAMED_SCENARIO.fullmatch(row.text)
            title = line.rest if meaning_of(line.label) == "title" and line.rest else row.text
            pieces = [Piece(row, "title", named[1] if named else title)]
        elif role in ("line", "label"):
            pieces = [self._as_chosen(piece) for piece in self._line(row)]
        elif role == "secret heading":
            pieces = [Piece(row, "note", row.text, guess=SECRET_SECTION, can_change=True)]
        else:
            pieces = [self._as_chosen(Piece(row, "note", row.text))]
        for piece in pieces:
            self._has_fought = piece.kind == "foes" or (self._has_fought and piece.kind != "check")
            if self._has_fought and not piece.result and piece.kind in ("words", "speech", "reward", "clue"):
                piece.result = "victory"
                piece.guess = piece.guess or (AFTER_A_FIGHT if piece.can_change else BLANK)
            if piece.kind in ("words", "speech") and (asides := _ASIDE.findall(piece.text)):
                piece.text, piece.aside = _ASIDE.sub("", piece.text).strip(), " ".join([piece.aside, *asides]).strip()
        self.sections[-1].pieces += pieces


def _is_unfinished(speech: Piece) -> bool:
    text = speech.row.text
    opens = labelled(text).rest.startswith(("「", "｢")) if labelled(text).label else False
    return not text.endswith(("」", "｣")) if opens else speech.is_cut


def sort(rows: list[Row], chosen: Mapping[int, Telling], names_a_check: Callable[[str], bool]) -> list[Section]:
    """A heading with nothing to play under it is no scene: it, and any notes, go to the scene that follows."""
    sorter = _Sorter(rows, chosen, names_a_check)
    for row, role in zip(rows, sorter.roles, strict=True):
        sorter.add(row, role)
    sections: list[Section] = []
    for section in sorter.sections:
        last = sections[-1] if sections else None
        if last and not last.is_played and (not last.title or _is_above(last, section)):
            section.pieces[:0] = sections.pop().pieces
            section.subtitle = " / ".join(filter(None, (last.subtitle, last.title)))
        sections.append(section)
    return sections


def _is_above(empty: Section, following: Section) -> bool:
    heading = next(piece.row for piece in reversed(empty.pieces) if piece.opens_a_scene)
    return heading.rank < following.pieces[0].row.rank
