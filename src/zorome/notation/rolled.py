"""A roll made in chat, as the log keeps and tells it."""

from collections.abc import Sequence
from typing import Any, Literal, Self

from zorome.core.dice_commands import GameResult
from zorome.core.events import Event
from zorome.core.lines import Badge, Die, Line, Note, Sum, Term, Tone
from zorome.core.model import Model
from zorome.core.seats import Viewer
from zorome.core.speakers import Channel, Speaker, Voice
from zorome.core.state import GameState
from zorome.core.text import BLANK, Text
from zorome.notation import text, tree
from zorome.notation.arithmetic import pieces
from zorome.notation.rolling import Group, RollResult

# More dice than this would bury the log on a phone, so their faces are written as numbers.
MOST_DRAWN = 30

_TOTAL = Text("Total", "合計")
_ROLLS = Text("{who} rolls", "{who}のロール")
_SIGNS = str.maketrans("-*/", "−×÷")
_COMPARED = {">=": "≥", "<=": "≤", "<>": "≠"}
_ROUNDED = {
    "U": Text("rounded up", "切り上げ"),
    "R": Text("rounded", "四捨五入"),
    "F": Text("rounded down", "切り捨て"),
}

Part = Die | Term | Text | str


class Face(Model):
    face: int
    sides: int
    special: bool = False


class Amount(Model):
    value: str
    label: Text


class Row(Model):
    """A stored `Sum`."""

    parts: list[Face | Amount | Text | str]
    verdict: Text = BLANK
    tone: Tone = "plain"

    @classmethod
    def of(cls, row: Sum) -> "Row":
        parts = [
            Face(face=part.face, sides=part.sides, special=part.special)
            if isinstance(part, Die)
            else Amount(value=str(part.value).replace("-", "−"), label=part.label)
            if isinstance(part, Term)
            else part
            for part in row.parts
        ]
        return cls(parts=parts, verdict=row.badge.text, tone=row.badge.tone) if row.badge else cls(parts=parts)

    def told(self, caption: Text) -> Sum:
        return Sum(
            [_told(part) for part in self.parts], Badge(self.verdict, self.tone) if self.verdict else None, caption
        )


def _told(part: Face | Amount | Text | str) -> Part:
    if isinstance(part, Face):
        return Die(part.face, part.sides, part.special)
    return Term(part.value, part.label) if isinstance(part, Amount) else part


class DrawnRoll(Model):
    """One roll; a repeat has several."""

    rows: list[Row]
    words: str = ""  # what was chosen, or a table's line
    rules: tuple[str, ...] = ()


class Rolled(Event[Any]):
    """Whether it is secret is the business of the entry that holds it."""

    type: Literal["rolled"] = "rolled"
    who: Text
    command: str  # or a random table's name
    attempts: list[DrawnRoll]
    comment: str = ""
    speaker: Speaker | None = None  # whom it was rolled as
    channel: Channel = "story"

    def voice(self, state: GameState[Any], viewer: Viewer) -> Voice | None:
        return Voice(self.speaker.known_to(viewer)) if self.speaker else None

    def tell(self, state: GameState[Any], viewer: Viewer) -> Line:
        if self.speaker and self._is_veiled(state) and not viewer.is_gm:
            return self._verdicts(self.speaker.known_to(viewer).name)
        details: list[Sum | Note] = []
        for number, attempt in enumerate(self.attempts, 1):
            caption = Text.same(f"#{number}") if len(self.attempts) > 1 else BLANK
            details += [row.told(BLANK if place else caption) for place, row in enumerate(attempt.rows)]
            if attempt.words:
                details.append(Note(Text.same(attempt.words)))
        names = {"who": self.who, "command": Text.same(self.command), "comment": Text.same(self.comment)}
        headline = (
            Text("{who} rolls {command}: {comment}", "{who}のロール {command}：{comment}")
            if self.comment
            else Text("{who} rolls {command}", "{who}のロール {command}")
        )
        rules = [rule for attempt in self.attempts for rule in attempt.rules]
        return Line(headline, names, details, rules, self._is_veiled(state), folded=len(self.attempts) > 10)

    def shown(self) -> Self:
        """As in a fight, a hidden foe is then named, and its numbers still wait until it is revealed."""
        return self.model_copy(update={"speaker": self.speaker and self.speaker.model_copy(update={"hidden": False})})

    def _is_veiled(self, state: GameState[Any]) -> bool:
        return self.speaker is not None and self.speaker.hides_numbers(state.revealed)

    def _verdicts(self, who: Text) -> Line:
        """An unrevealed foe's roll, as in a fight: how it came out, with no command, dice or numbers."""
        details: list[Sum | Note] = []
        for attempt in self.attempts:
            details += [Sum([], Badge(row.verdict, row.tone)) for row in attempt.rows if row.verdict][-1:]
            details += [Note(Text.same(attempt.words))] if attempt.words else []
        headline = Text("{who} rolls: {comment}", "{who}のロール：{comment}") if self.comment else _ROLLS
        return Line(headline, {"who": who, "comment": Text.same(self.comment)}, details, folded=len(details) > 10)


def attempt(command: tree.Command, thrown: RollResult | GameResult, drawn: bool) -> DrawnRoll:
    """`drawn` says whether there is room to draw the dice."""
    if not isinstance(thrown, RollResult):
        return DrawnRoll(rows=[Row.of(row) for row in thrown.sums()], rules=thrown.rule_ids)
    if isinstance(command, tree.Choice):
        return DrawnRoll(rows=[], words=str(thrown.outcome))
    return DrawnRoll(rows=[Row.of(_sum(command, thrown, drawn))])


def dice_of(group: Group, drawn: bool, special: Sequence[bool] = ()) -> list[Part]:
    if not drawn:
        return [f"[{', '.join(map(str, group.faces))}]"]
    marks = special or [False] * len(group.faces)
    return [Die(face, group.sides, mark) for face, mark in zip(group.faces, marks, strict=True)]


def _against(comparison: tree.Comparison) -> list[Part]:
    return [_COMPARED.get(comparison.sign, comparison.sign), Term(comparison.target, Text("Target", "目標値"))]


def _working(expression: tree.Expression, groups: Sequence[Group], drawn: bool) -> list[Part]:
    parts: list[Part] = []
    rolled = iter(groups)
    written = pieces(expression)
    for piece in written:
        if not isinstance(piece, tree.Pool):
            parts.append(_ROUNDED.get(str(piece)) or str(piece).translate(_SIGNS))
            continue
        group = next(rolled)
        if piece.keep:
            dice = dice_of(group, drawn, [place in piece.kept() for place in range(piece.number)])
            parts += [*dice, "→", Term(group.value, Text("Kept", "採用"))] if len(written) > 1 else dice
        else:
            parts += dice_of(group, drawn)
    return parts


def _sum(command: tree.Command, thrown: RollResult, drawn: bool) -> Sum:
    total: list[Part] = [] if thrown.total is None else ["=", Term(thrown.total, _TOTAL)]
    comparison: tree.Comparison | None = getattr(command, "comparison", None)
    if isinstance(command, tree.Total | tree.Calculation):
        parts = [*_working(command.expression, thrown.groups, drawn), *total]
        if comparison is None:
            return Sum(parts)
        verdict = Badge(text.VERDICTS[str(thrown.outcome)], "good" if thrown.outcome == "success" else "bad")
        return Sum([*parts, *_against(comparison)], verdict)
    parts = []
    is_open_ended = isinstance(command, tree.OpenEnded)
    for group in thrown.groups:
        hits = [comparison.holds(face) for face in group.faces] if comparison and not is_open_ended else ()
        if parts:
            parts.append("·" if is_open_ended else "+")
        parts += dice_of(group, drawn, hits)
    if isinstance(command, tree.Tally):
        parts += ["→", text.tallied(command, thrown)]
    if isinstance(command, tree.OpenEnded):
        parts += [f"{command.modifier:+}".translate(_SIGNS)] if command.modifier else []
        total += [] if comparison else [Term(text.highest(command, thrown), Text("Highest", "最大"))]
    if comparison:
        successes = Badge(text.SUCCESSES.format(n=thrown.outcome), "good" if thrown.outcome else "bad")
        return Sum([*parts, *_against(comparison)], successes)
    return Sum([*parts, *total])
