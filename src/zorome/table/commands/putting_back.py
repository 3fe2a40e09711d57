"""Putting back writing that was deleted or overwritten."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from zorome.core.commands import Sender
from zorome.core.model import Id
from zorome.core.refusal import Refused
from zorome.core.seats import Viewer
from zorome.core.text import Text
from zorome.features.packs.commands import read_entries, with_entries
from zorome.table.catalogue import collections
from zorome.table.earlier_writing import PACK, Piece, Version, may_read, versions_of
from zorome.table.position import Position
from zorome.table.table_command import TableCommand
from zorome.table.transaction import Transaction

NOWHERE = Text(
    "This belongs to a character who is not at the table. Make one, and it can go on that one’s sheet.",
    "このキャラクターは、いま卓にいません。新しくつくると、そのシートに戻せます。",
)


def readable(position: Position, viewer: Viewer) -> dict[str, Version]:
    versions = versions_of(position.state.writing, viewer.seat)
    return {key: version for key, version in versions.items() if may_read(position, viewer, version)}


def homes(position: Position, viewer: Viewer, version: Version) -> Iterator[tuple[Piece, str]]:
    """Each piece, with the id that it would be put back under."""
    for piece in version.pieces:
        collection = collections(position.game).get(piece.collection)
        home = collection.home if collection else None
        yield piece, home(position.state, piece.key, viewer.seat) if home else piece.key


class PutBack(TableCommand):
    """`version` is an id from `views/put_back`. What it overwrites is kept in its turn."""

    type: Literal["put_back"] = "put_back"
    sender: ClassVar[Sender] = "player"
    version: Id

    def run(self, tx: Transaction) -> None:
        if (version := readable(tx.position, tx.viewer).get(self.version)) is None:
            raise Refused(Text("That version is not kept any more.", "その内容は、もう残っていません。"))
        state = tx.position.state_for_writing()
        state.writing.editable = True
        entries: dict[str, dict[str, Any]] = {}
        for piece, key in homes(tx.position, tx.viewer, version):
            if not key:
                raise Refused(NOWHERE)
            if collection := collections(tx.position.game).get(piece.collection):
                state.writing.put(collection, key, collection.item.model_validate(piece.data))
            else:
                entries.setdefault(piece.collection.removeprefix(PACK), {})[key] = piece.data
        if entries:
            state.pack = with_entries(state.pack, read_entries(state.pack, entries))
        tx.add("table", after=tx.position.after_writing(state))


COMMANDS = (PutBack,)
