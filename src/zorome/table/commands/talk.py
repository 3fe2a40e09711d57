"""Editing and removing a line of one's own, and letting spectators into the asides."""

from typing import ClassVar, Literal

from zorome.core.commands import Sender
from zorome.core.model import Id
from zorome.core.refusal import Forbidden, Refused
from zorome.core.text import Text
from zorome.features.talk.commands import Words
from zorome.features.talk.events import Reworded
from zorome.features.talk.meaning import Manner, meaning_of, trimmed
from zorome.storage.entries import Entry
from zorome.table.hearing import is_own_line
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction


def _own_line(tx: Transaction, entry_id: str) -> Entry:
    entry = tx.journal.entry(entry_id)
    if entry is None or not is_own_line(tx.viewer, entry) or tx.record.reworded.get(entry_id) == "":
        raise Forbidden(
            Text(
                "You can edit or remove only a line of your own, and never a roll.",
                "編集や削除ができるのは、自分の発言だけです。ロールは変更できません。",
            )
        )
    return entry


def _reword(tx: Transaction, entry: Entry, words: str) -> None:
    tx.edit().reworded[entry.id] = words
    tx.add("table", [Reworded(entry=entry.id)], audience=entry.body.audience)


class EditLine(TableCommand):
    type: Literal["edit_line"] = "edit_line"
    sender: ClassVar[Sender] = "spectator"
    entry: Id
    words: Words

    def run(self, tx: Transaction) -> None:
        entry = _own_line(tx, self.entry)
        meant = meaning_of(tx.position.state, tx.viewer, self.words, Manner(channel="aside"))
        if meant.roll or meant.words != trimmed(self.words):
            raise Refused(
                Text(
                    "A line cannot be edited into a roll or a command. Send that as a new line.",
                    "発言をダイスやコマンドに書き換えることはできません。新しく送信してください。",
                )
            )
        _reword(tx, entry, meant.words)


class RemoveLine(TableCommand):
    type: Literal["remove_line"] = "remove_line"
    sender: ClassVar[Sender] = "spectator"
    entry: Id

    def run(self, tx: Transaction) -> None:
        _reword(tx, _own_line(tx, self.entry), "")


class AllowSpectatorsAsides(TableCommand):
    type: Literal["allow_spectators_asides"] = "allow_spectators_asides"
    allowed: bool

    def run(self, tx: Transaction) -> None:
        tx.edit().spectators_talk = self.allowed


COMMANDS = (EditLine, RemoveLine, AllowSpectatorsAsides)
