"""Undo, redo and amend. They move along the stored changes, and rerun a rule only to amend."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from zorome.core.commands import Sender
from zorome.core.events import Noted
from zorome.core.model import Id, Remark
from zorome.core.refusal import Refused
from zorome.core.rulings import ModifierValue
from zorome.core.seats import Viewer
from zorome.core.state import GameState, Modifier
from zorome.core.text import Text
from zorome.table.commands.dice import entered
from zorome.table.commands.seating import HandOverCharacter
from zorome.table.entries import Entry
from zorome.table.journal import ABANDONED, STANDS, UNDONE, Journal
from zorome.table.playing import MOST_FOLLOW_UPS, Attempt, play, read_command, settle
from zorome.table.position import Position
from zorome.table.record import Draw, Order
from zorome.table.table_command import TableCommand
from zorome.table.work import Work

MOST_AMENDED = 40
ALREADY_SEEN = Text(
    "That had been revealed, and the players have already seen it.",
    "公開済みの情報が含まれています。プレイヤーはすでにそれを見ています。",
)


def _one_step(journal: Journal, standing: int) -> Sequence[Entry]:
    """The entries that one undo or redo reaches: a seat's command, and what followed it."""
    # Most steps are short, so look a little way first.
    for most in (8, 4 * MOST_FOLLOW_UPS):
        entries = journal.history(standing, most)
        starts = [index for index, entry in enumerate(entries) if entry.kind == "play"]
        if standing == STANDS and starts:
            return entries[: starts[0] + 1]
        if standing == UNDONE and (later := [index for index in starts if index]):
            return entries[: later[0]]
        if len(entries) < most:
            break
    return entries


def since(journal: Journal, entry_id: str, most: int | None = None) -> Sequence[Entry]:
    """The standing game entries back to this one, newest first."""
    count = journal.steps_since(entry_id)
    if not count:
        raise Refused(Text("That step has already been taken back.", "その操作は、すでに取り消されています。"))
    if most is not None and count > most:
        raise Refused(
            Text(
                "Too much has happened since. Undo back to it instead.",
                "その後の進行が多すぎます。そこまで取り消してください。",
            )
        )
    return journal.history(STANDS, count)


def before(position: Position, entries: Sequence[Entry]) -> Position:
    return position.patched(list(chain.from_iterable(entry.back for entry in entries)))


def _foes_in_sight(state: GameState[Any]) -> set[str]:
    return {figure.id for figure in state.figures() if figure.is_foe and not figure.hidden}


def unsees(now: GameState[Any], then: GameState[Any]) -> bool:
    """Whether going back would hide something that the players have seen."""
    return bool(set(now.revealed) - set(then.revealed) or _foes_in_sight(now) - _foes_in_sight(then))


def _move(work: Work, entries: Sequence[Entry], standing: int, after: Position, headline: Text) -> None:
    """The marker is for its sender alone: the others see the lines struck out, if they could see them at all."""
    events = [Noted(headline=headline)]
    if standing != STANDS and unsees(work.position.state, after.state):
        events.append(Noted(headline=ALREADY_SEEN))
    work.add("table", events, after, audience=[work.viewer.seat])
    work.change.standings.update({entry.id: standing for entry in entries})
    work.retold = True
    if work.record.waiting:
        work.edit().waiting = {k: w for k, w in work.record.waiting.items() if w.order.command["type"] == "say"}


class Undo(TableCommand):
    """Take back the last step, or every step back to and including `to`."""

    type: Literal["undo"] = "undo"
    to: Id = ""

    def run(self, work: Work) -> None:
        entries = since(work.journal, self.to) if self.to else _one_step(work.journal, STANDS)
        if not entries:
            raise Refused(Text("There is nothing to undo.", "取り消せる操作がありません。"))
        if entries[-1].kind != "play" and self.to:
            raise Refused(
                Text(
                    "That followed by itself. Undo the step before it.",
                    "それは自動で進んだ処理です。その前の操作を取り消してください。",
                )
            )
        _move(work, entries, UNDONE, before(work.position, entries), Text("Undone.", "取り消しました。"))
        # A follow-up that was still waiting for real dice at that point is asked for again.
        work.played = True


class Redo(TableCommand):
    type: Literal["redo"] = "redo"

    def run(self, work: Work) -> None:
        entries = _one_step(work.journal, UNDONE)
        if not entries:
            raise Refused(Text("There is nothing to redo.", "やり直せる操作がありません。"))
        # An entry's change can also hold the record's, which was never taken back.
        patch = [step for entry in entries for step in entry.forward if step[0][0] != "record"]
        _move(work, entries, STANDS, work.position.patched(patch), Text("Redone.", "やり直しました。"))
        work.played = True


class Amend(TableCommand):
    """Make a roll again with other faces, another target or a forgotten modifier, and let the consequences follow.

    Later steps are made again with their own dice. Only those that no longer fit are dropped.
    """

    type: Literal["amend"] = "amend"
    sender: ClassVar[Sender] = "gm"
    entry: Id
    faces: Annotated[dict[int, list[int]], Field(max_length=100)] = Field(default_factory=dict)  # by the draw's index
    instead: dict[str, Any] | None = None  # another command
    modifier: ModifierValue = 0
    reason: Remark = ""

    def run(self, work: Work) -> None:
        entries = since(work.journal, self.entry, MOST_AMENDED)
        amended, *later = reversed(entries)
        _move(work, entries, ABANDONED, before(work.position, entries), Text("Amended.", "ロールを修正しました。"))
        attempt = _again(amended)
        attempt.known = self._draws(amended)
        attempt.order.command = self.instead or attempt.order.command
        attempt.order.overrule |= work.order.overrule
        if self.modifier:
            attempt.modifiers = self._modifiers(work.position, attempt)
        spare = [draw for entry in later if entry.kind == "follow" for draw in entry.body.draws]
        play(work, attempt)
        dropped = 0
        for entry in (entry for entry in later if entry.kind == "play"):
            settle(work, spare)
            try:
                _replay(work, entry)
            except Refused:
                dropped += 1
        settle(work, spare)
        if dropped:
            taken_back = Text(
                "Later steps that no longer fit were taken back ({n}). The rest were made again.",
                "その後の操作のうち、成り立たなくなった{n}件を取り消しました。ほかはやり直しました。",
            )
            work.note(taken_back, [work.viewer.seat], n=dropped)

    def _draws(self, entry: Entry) -> list[Draw]:
        draws = list(entry.body.draws)
        for index, faces in self.faces.items():
            if not 0 <= index < len(draws):
                raise Refused(Text("That roll had no such dice.", "そのロールに、該当するダイスはありません。"))
            if tuple(faces) != draws[index].faces:
                draws[index] = entered(draws[index].need, faces)
        return draws

    def _modifiers(self, position: Position, attempt: Attempt) -> dict[str, Modifier]:
        roller = read_command(position.game, attempt.order).acts_for()
        roller = roller or next((draw.need.by for draw in attempt.known if draw.need.by), None)
        if roller is None:
            raise Refused(Text("That roll takes no modifier.", "そのロールには修正を加えられません。"))
        earlier = (position.state.modifiers | attempt.modifiers).get(roller, Modifier(value=0))
        reason = " / ".join(filter(None, (earlier.reason, self.reason)))
        return {roller: Modifier(value=earlier.value + self.modifier, reason=reason)}


def _again(entry: Entry) -> Attempt:
    body = entry.body
    assert body.order is not None  # every game entry has one
    order = Order(command=body.order.command, at=body.order.at, overrule=body.order.overrule)
    return Attempt(Viewer(body.seat, "gm"), order, entry.kind, list(body.draws), body.seed, body.modifiers)


def _replay(work: Work, entry: Entry) -> None:
    attempt = _again(entry)
    # The one step of the game that is a command to the table, since it names a seat.
    if attempt.order.command["type"] == "hand_over_character":
        HandOverCharacter(**attempt.order.command).run(work)
    else:
        play(work, attempt)


COMMANDS = (Undo, Redo, Amend)
