"""Undo and redo. They move along the stored changes, and run no rule."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Literal

from zorome.core.events import Noted
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.table.entries import Entry
from zorome.table.journal import STANDS, UNDONE, Journal
from zorome.table.playing import MOST_FOLLOW_UPS
from zorome.table.position import Position
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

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


def move(tx: Transaction, entries: Sequence[Entry], standing: int, after: Position, headline: Text) -> None:
    """The marker is for its sender alone: the others see the lines struck out, if they could see them at all."""
    events = [Noted(headline=headline)]
    if standing != STANDS and unsees(tx.position.state, after.state):
        events.append(Noted(headline=ALREADY_SEEN))
    tx.add("table", events, after, audience=[tx.viewer.seat])
    tx.change.standings.update({entry.id: standing for entry in entries})
    tx.retold = True
    if tx.record.waiting:
        tx.edit().waiting = {key: waiting for key, waiting in tx.record.waiting.items() if waiting.sender}


class Undo(TableCommand):
    """Take back the last step, or every step back to and including `to`."""

    type: Literal["undo"] = "undo"
    to: Id = ""

    def run(self, tx: Transaction) -> None:
        entries = since(tx.journal, self.to) if self.to else _one_step(tx.journal, STANDS)
        if not entries:
            raise Refused(Text("There is nothing to undo.", "取り消せる操作がありません。"))
        if entries[-1].kind != "play" and self.to:
            raise Refused(
                Text(
                    "That followed by itself. Undo the step before it.",
                    "それは自動で進んだ処理です。その前の操作を取り消してください。",
                )
            )
        move(tx, entries, UNDONE, before(tx.position, entries), Text("Undone.", "取り消しました。"))
        # A follow-up that was still waiting for real dice at that point is asked for again.
        tx.played = True


class Redo(TableCommand):
    type: Literal["redo"] = "redo"

    def run(self, tx: Transaction) -> None:
        entries = _one_step(tx.journal, UNDONE)
        if not entries:
            raise Refused(Text("There is nothing to redo.", "やり直せる操作がありません。"))
        # An entry's change can also hold the record's, which was never taken back.
        patch = [step for entry in entries for step in entry.forward if step[0][0] != "record"]
        move(tx, entries, STANDS, tx.position.patched(patch), Text("Redone.", "やり直しました。"))
        tx.played = True


COMMANDS = (Undo, Redo)
