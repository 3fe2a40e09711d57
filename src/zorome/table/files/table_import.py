"""Making a new table from an exported one. The file may come from anyone, so all of it is checked."""

import re
import zlib
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Annotated, Any, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import Field, StringConstraints
from pydantic_core import to_json

from zorome import games
from zorome.core.dice import check_faces
from zorome.core.lines import Line
from zorome.core.model import Model
from zorome.core.panels import ViewContext
from zorome.core.refusal import Refused
from zorome.core.seats import ONLOOKER, REFEREE
from zorome.core.state import GameState
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.features.drafts.state import draft_of
from zorome.features.registry import FEATURES
from zorome.notation.limits import SIDES
from zorome.storage import assets, pictures
from zorome.storage.entries import Body, Entry, Kind
from zorome.storage.journal import STANDS, Change, Journal
from zorome.storage.patches import Document, Patch
from zorome.storage.record import INVITATION, Record
from zorome.storage.upgrades import version_of
from zorome.table import log
from zorome.table.catalogue import collections, upgrader_of
from zorome.table.commands.seating import MOST_SEATS
from zorome.table.earlier_writing import EARLIER
from zorome.table.files.table_export import HEADER, HISTORY, PICTURES, STANDINGS, Header
from zorome.table.position import Position
from zorome.table.recorded_dice import MOST_BY_HAND
from zorome.table.table import Table
from zorome.table.table_store import TableStore

FILE_LIMIT = 128_000_000
HISTORY_LIMIT = 400_000_000
# What a file unpacks to stays in step with its size: this many times as much, and a little more.
MOST_UNPACKING, FREE_UNPACKING = 100, 20_000_000
STEP_LIMIT = 4_000_000
DOCUMENT_LIMIT = 12_000_000
LINE_LIMIT = 200_000
LAST_TIME = 32_000_000_000  # seconds; as far as every system's calendar reaches

_ID = r"[0-9a-f]{12}"
_PICTURE = re.compile(rf"{PICTURES}({_ID})\.webp")
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, EOFError, AssertionError)
_NOT_A_TABLE = Text(
    "That is not an exported table. Export one from the table’s menu, under Files.",
    "書き出した卓のファイルではありません。卓のメニューの「ファイル」から書き出したものを選んでください。",
)


class Damaged(Refused):
    def __init__(self, place: str) -> None:
        damaged = Text(
            "The file is damaged ({place}), so nothing was imported.",
            "ファイルが壊れているため（{place}）、読み込みませんでした。",
        )
        super().__init__(damaged.format(place=place))


def _over(what: Text, limit: int) -> Refused:
    over = Text("{what} is over the limit of {size} MB.", "{what}が上限の {size} MB を超えています。")
    return Refused(over.format(what=what, size=limit // 1_000_000))


class Step(Model):
    id: Annotated[str, StringConstraints(pattern=f"^{_ID}$")]
    kind: Kind
    standing: Literal["stands", "undone", "abandoned"]
    body: Body
    forward: list[Annotated[list[Any], Field(min_length=1, max_length=2)]]
    back: list[Annotated[list[Any], Field(min_length=1, max_length=2)]]

    def check(self) -> None:
        paths = [path for path, *_ in (*self.forward, *self.back)]
        if not all(type(path) is list and path and all(type(key) is str for key in path) for path in paths):
            raise ValueError
        if not 0 <= self.body.time <= LAST_TIME or (self.kind != "table" and self.body.order is None):
            raise ValueError
        if not 1 <= self.body.version <= FORMAT_VERSION:
            raise ValueError
        for draw in self.body.draws:
            check_faces(draw.faces, draw.need.sides)
            if draw.need.count != len(draw.faces) or draw.need.sides > SIDES:
                raise ValueError


def _open(raw: bytes) -> ZipFile:
    # The directory is read whole, so one that is far too long is refused first.
    if raw.count(b"PK\x01\x02") > 10 * assets.PICTURES.most:
        raise Refused(_NOT_A_TABLE)
    try:
        archive = ZipFile(BytesIO(raw))
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
            raise ValueError
        with archive.open(HEADER) as header:
            version = Header.model_validate_json(header.read(10_000)).zorome_table
        unpacked = archive.getinfo(HISTORY).file_size
    except (BadZipFile, zlib.error, *_DAMAGE):
        raise Refused(_NOT_A_TABLE) from None
    if version > FORMAT_VERSION:
        raise Refused(
            Text(
                "That table was exported by a newer Zorome. Update Zorome to import it.",
                "新しいバージョンの Zorome で書き出された卓です。読み込むには Zorome を更新してください。",
            )
        )
    if unpacked > (limit := min(HISTORY_LIMIT, FREE_UNPACKING + MOST_UNPACKING * len(raw))):
        raise _over(Text("The history, once unpacked,", "展開後の履歴"), limit)
    return archive


def _pictures(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    members = [member for member in archive.infolist() if member.filename not in (HEADER, HISTORY, PICTURES)]
    if len(members) > assets.PICTURES.most or sum(member.file_size for member in members) > assets.PICTURES.size:
        raise Damaged(PICTURES)
    for member in members:
        named = _PICTURE.fullmatch(member.filename)
        # A WebP does not compress, so one that does is something else.
        if not named or member.file_size > 2 * member.compress_size + 1000:
            raise Damaged(ascii(member.filename[:60]))
        with archive.open(member) as picture:
            data = picture.read(member.file_size)
        if not pictures.is_developed(BytesIO(data)):
            raise Damaged(member.filename)
        yield named[1], data


def _apply_in_place(document: Document, patch: Patch) -> None:
    """`patches.apply` copies each dict on its way, which a file could make quadratic."""
    for path, *value in patch:
        parent = document
        for key in path[:-1]:
            parent = parent[key]
        if value:
            parent[path[-1]] = value[0]
        else:
            del parent[path[-1]]


class _Replay:
    """Stores a history a batch at a time, so that memory holds only the table as it stands."""

    def __init__(self, journal: Journal) -> None:
        self.document: Document = {}
        self._journal = journal
        self._batch = Change()
        self._size = 0

    def add(self, line: bytes) -> None:
        step = Step.model_validate_json(line)
        step.check()
        self._batch.entries.append(Entry(step.id, step.kind, step.body, None, step.forward, step.back))
        if (standing := STANDINGS.index(step.standing)) != STANDS:
            self._batch.standings[step.id] = standing
        self._size += len(line)

    @property
    def full(self) -> bool:
        return self._size > STEP_LIMIT // 2

    def flush(self) -> None:
        ids = [entry.id for entry in self._batch.entries]
        if len(set(ids)) < len(ids) or any(key in self._journal for key in ids):
            raise Damaged(HISTORY)
        # Stored first, since the document takes the patches' values for its own and then changes them.
        self._journal.append(self._batch)
        for entry in self._batch.entries:
            if self.document and version_of(self.document) < entry.body.version:
                self.document = self._journal.upgrader.document(self.document, entry.body.version)
            _apply_in_place(self.document, entry.forward)
        if len(to_json(self.document)) > DOCUMENT_LIMIT:
            raise _over(Text("The table’s data", "卓のデータ"), DOCUMENT_LIMIT)
        self._batch, self._size = Change(), 0


def _replay(archive: ZipFile, journal: Journal) -> Document:
    replay = _Replay(journal)
    with archive.open(HISTORY) as history:
        for number, line in enumerate(iter(partial(history.readline, STEP_LIMIT + 1), b""), 1):
            if len(line) > STEP_LIMIT:
                raise _over(Text("One step of the history", "履歴の1ステップ"), STEP_LIMIT)
            try:
                replay.add(line)
            except ValueError:
                raise Damaged(f"{HISTORY}:{number}") from None
            if replay.full:
                replay.flush()
    replay.flush()
    return replay.document


def _check_record(record: Record) -> None:
    seated = record.seated()
    leaders = [seat for seat in record.seats.values() if seat.role in ("gm", "host")]
    sound = (
        len(leaders) == 1
        and not leaders[0].removed
        and len(seated) <= MOST_SEATS
        and all(re.fullmatch(_ID, key) for key in record.seats)
        and all(
            {waiting.asked, waiting.sender or waiting.asked} <= record.seats.keys()
            and "type" in waiting.order.command
            and 1 <= waiting.need.count <= MOST_BY_HAND
            and 1 <= waiting.need.sides <= SIDES
            for waiting in record.waiting.values()
        )
    )
    if not sound:
        raise Damaged("record")


def _check_line(line: Line) -> None:
    """A headline is a format string, which is trusted when it is drawn: it may only name its own names."""
    for lang in ("en", "ja"):
        places = [place for place in Formatter().parse(line.headline(lang)) if place[1] is not None]
        if any(spec or conversion or not (key or "").isidentifier() for _, key, spec, conversion in places):
            raise ValueError
        if sum(len(line.names[key or ""](lang)) for _, key, _, _ in places) > LINE_LIMIT:
            raise ValueError


def _check_features(state: GameState[Any]) -> None:
    """Parts and writing are read only when they are wanted, so here all of them are."""
    for feature in FEATURES:
        for part in feature.parts:
            state.parts[part]
    for collection in (*collections(games.load(state.game_id)).values(), EARLIER):
        if not all(re.fullmatch(collection.keys, key) for key in dict(state.writing[collection])):
            raise Damaged(collection.name)


def _check_playable(table: Table) -> None:
    """Every seat can be shown what it may do, and every line of the log can be told."""
    for seat in table.record.seated():
        table.game.prompts(ViewContext(table.state, table.viewer(seat), table.people(), draft_of(table.state, seat)))
    for entry in table.journal.log():
        entry.body.audience = None
        for viewer in (REFEREE, ONLOOKER):
            for line in log.lines_of(table, viewer, entry):
                _check_line(line)


def _build(archive: ZipFile, path: Path, store: TableStore) -> None:
    with closing(Journal(path, upgrader_of, create=True)) as journal:
        for picture_id, data in _pictures(archive):
            journal.append(Change(pictures={picture_id: data}))
        document = _replay(archive, journal)
        record = Position.of(journal.upgrader.document(document)).record
        _check_record(record)
        links: dict[str, str | None] = {name: store.sources.token() for name in (*record.seated(), INVITATION)}
        journal.append(Change(links=links), document)
        table = Table(journal, store.sources)
        try:
            _check_features(table.state)
            _check_playable(table)
        except Refused:
            raise Damaged(HISTORY) from None


def import_table(store: TableStore, raw: bytes) -> Table:
    """A new table with new links. It is built under another name, so a failure or a crash leaves no table behind."""
    archive = _open(raw)
    path = store.new_path()
    draft = path.with_suffix(".importing")
    try:
        _build(archive, draft, store)
        draft.rename(path)
    except Refused:
        raise
    except (BadZipFile, zlib.error, *_DAMAGE):
        raise Damaged(HISTORY) from None
    finally:
        store.discard(draft)
    return store.open(path.stem)
