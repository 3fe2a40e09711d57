"""Undo and redo."""

from collections.abc import Sequence
from typing import Any, Literal

from zorome.core.events import Noted
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.text import SPACE, Text
from zorome.storage.entries import Entry, Kind
from zorome.storage.journal import ABANDONED, STANDS, UNDONE
from zorome.table.position import Position
from zorome.table.rewinding import (
    ALREADY_SEEN,
    after,
    before,
    last_step,
    newest_step,
    next_undone,
    passed_amendments,
    since,
    steps_among,
    unsees,
)
from zorome.table.step_names import name_step
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

WAS_UNDONE = Text("{who}’s step was undone: {step}", "{who}の操作を取り消しました：{step}")


def move(tx: Transaction, kind: Kind, to: Position, events: Sequence[Noted], **body: Any) -> None:
    """The marker is for its sender alone: the others see the lines struck out, if they could see them at all."""
    tx.add(kind, events, to, audience=[tx.viewer.seat], **body)
    tx.retold = tx.played = True
    # A follow-up that is still wanted asks for its real dice again.
    if tx.record.waiting:
        tx.edit().waiting = {key: waiting for key, waiting in tx.record.waiting.items() if waiting.sender}


def go_back(tx: Transaction, kind: Kind, entries: Sequence[Entry], note: Noted, **body: Any) -> None:
    then = before(tx.position, tx.journal, entries)
    warnings = [Noted(headline=ALREADY_SEEN)] * unsees(tx.position.state, then.state)
    move(tx, kind, then, [note, *warnings], **body)


def _naming(tx: Transaction, headline: Text, step: Entry, more: int = 0) -> Noted:
    name = name_step(tx.position, tx.viewer, step)
    if more:
        headline = SPACE.join([headline, Text("(and {n} later)", "（ほか{n}件）")])
    return Noted(headline=headline, names={"step": name.words, "who": name.author, "n": Text.same(more)})


class Undo(TableCommand):
    """Take back the last step, or every step back to and including `to`."""

    type: Literal["undo"] = "undo"
    to: Id = ""
    newest: Id = ""  # the last step that the sender was shown. Nothing is undone if that is not the last any more.

    def run(self, tx: Transaction) -> None:
        if self.newest and self.newest != newest_step(tx.journal):
            raise Refused(
                Text(
                    "Play has moved on since you looked, so nothing was undone. Close this and look again.",
                    "その間に別の操作があったため、取り消していません。いったん閉じて、もう一度確かめてください。",
                )
            )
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
        step, *later = steps_among(entries[::-1]) or entries[-1:]
        go_back(tx, "table", entries, _naming(tx, WAS_UNDONE, step, len(later)))
        tx.change.standings |= {entry.id: UNDONE for entry in entries}
        tx.change.standings |= {entry.id: ABANDONED for entry in passed_amendments(entries)}
        tx.change.standings |= dict.fromkeys(entries[-1].body.replaces, STANDS)
        # Going back into an amendment leaves it made too, and the steps before this one are then undone one by one.
        if amendment := entries[-1].body.part_of:
            tx.change.standings[amendment] = ABANDONED


class Redo(TableCommand):
    type: Literal["redo"] = "redo"

    def run(self, tx: Transaction) -> None:
        entries = next_undone(tx.journal)
        if not entries:
            raise Refused(Text("There is nothing to redo.", "やり直せる操作がありません。"))
        redone = _naming(tx, Text("{who}’s step was redone: {step}", "{who}の操作をやり直しました：{step}"), entries[0])
        move(tx, "table", after(tx.position, tx.journal, entries), [redone])
        tx.change.standings |= {entry.id: STANDS for entry in entries}
        tx.change.standings |= dict.fromkeys(entries[0].body.replaces, ABANDONED)


COMMANDS = (Undo, Redo)
