"""Undo and redo."""

from collections.abc import Sequence
from typing import Any, Literal

from zorome.core.events import Noted
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.storage.entries import Entry, Kind
from zorome.storage.journal import ABANDONED, STANDS, UNDONE
from zorome.table.position import Position
from zorome.table.rewinding import ALREADY_SEEN, after, before, last_step, next_undone, passed_amendments, since, unsees
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction


def move(tx: Transaction, kind: Kind, to: Position, events: Sequence[Noted], **body: Any) -> None:
    """The marker is for its sender alone: the others see the lines struck out, if they could see them at all."""
    tx.add(kind, events, to, audience=[tx.viewer.seat], **body)
    tx.retold = tx.played = True
    # A follow-up that is still wanted asks for its real dice again.
    if tx.record.waiting:
        tx.edit().waiting = {key: waiting for key, waiting in tx.record.waiting.items() if waiting.sender}


def go_back(tx: Transaction, kind: Kind, entries: Sequence[Entry], headline: Text, **body: Any) -> None:
    then = before(tx.position, tx.journal, entries)
    warnings = [Noted(headline=ALREADY_SEEN)] * unsees(tx.position.state, then.state)
    move(tx, kind, then, [Noted(headline=headline), *warnings], **body)


class Undo(TableCommand):
    """Take back the last step, or every step back to and including `to`."""

    type: Literal["undo"] = "undo"
    to: Id = ""

    def run(self, tx: Transaction) -> None:
        entries = since(tx.journal, self.to) if self.to else last_step(tx.journal)
        if not entries:
            raise Refused(Text("There is nothing to undo.", "取り消せる操作がありません。"))
        if entries[-1].kind != "play" and self.to:
            raise Refused(
                Text(
                    "That followed by itself. Undo the step before it.",
                    "それは自動で進んだ処理です。その前の操作を取り消してください。",
                )
            )
        go_back(tx, "table", entries, Text("Undone.", "取り消しました。"))
        tx.change.standings |= {entry.id: UNDONE for entry in entries}
        tx.change.standings |= {entry.id: ABANDONED for entry in passed_amendments(entries)}
        tx.change.standings |= dict.fromkeys(entries[-1].body.replaces, STANDS)


class Redo(TableCommand):
    type: Literal["redo"] = "redo"

    def run(self, tx: Transaction) -> None:
        entries = next_undone(tx.journal)
        if not entries:
            raise Refused(Text("There is nothing to redo.", "やり直せる操作がありません。"))
        redone = Noted(headline=Text("Redone.", "やり直しました。"))
        move(tx, "table", after(tx.position, tx.journal, entries), [redone])
        tx.change.standings |= {entry.id: STANDS for entry in entries}
        tx.change.standings |= dict.fromkeys(entries[0].body.replaces, ABANDONED)


COMMANDS = (Undo, Redo)
