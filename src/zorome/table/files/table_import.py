"""Making a new table from an exported one, which overwrites nothing and gets new links."""

from codecs import BOM_UTF8
from contextlib import ExitStack, closing
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from pydantic_core import from_json

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.core.upgrades import FORMAT_VERSION
from zorome.storage import assets, sizes
from zorome.storage.archives import Archive, DamagedArchive, is_zip
from zorome.storage.disk import need_room
from zorome.storage.entries import Entry
from zorome.storage.journal import STANDS, Change, Incoming, Journal
from zorome.storage.patches import Document, Patch
from zorome.storage.record import INVITATION
from zorome.storage.upgrades import version_of
from zorome.table.catalogue import upgrader_of
from zorome.table.files.import_checks import Step, check_record, check_table
from zorome.table.files.table_export import HEADER, HISTORY, STANDINGS, SUFFIX, Header
from zorome.table.position import Position
from zorome.table.table import Table
from zorome.table.table_store import TableStore

FILE_LIMIT = sizes.EXPORT_LIMIT
BATCH = 2_000_000
MOST_BLANK_LINES = 1_000

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RuntimeError, EOFError, AssertionError)
_NOT_A_TABLE = Text(
    "That is not an exported table. Choose a file that ends in .zorome-table: an export, or a backup.",
    "書き出した卓のファイルではありません。"
    "名前が .zorome-table で終わる、書き出したファイルかバックアップを選んでください。",
)
_SEVERAL = Text(
    "That ZIP holds several tables. Unzip it, and choose one.",
    "この ZIP には複数の卓が入っています。展開して、1つを選んでください。",
)
_NEWER = Text(
    "That table was exported by a newer Zorome. Update Zorome to import it.",
    "新しいバージョンの Zorome で書き出された卓です。読み込むには Zorome を更新してください。",
)


def _archive(file: IO[bytes], folder: Path) -> Archive:
    if not is_zip(file):
        raise Refused(_NOT_A_TABLE)
    archive = Archive(file)
    if (unpacked := sum(member.file_size for member in archive.members.values())) > FILE_LIMIT:
        raise sizes.over(Text("The table, once unpacked,", "展開後の卓"), FILE_LIMIT)
    need_room(folder, unpacked)
    return archive


def _only(found: list[str]) -> str:
    if len(found) != 1:
        raise Refused(_SEVERAL if found else _NOT_A_TABLE)
    return found[0]


def _open(file: IO[bytes], folder: Path, held: ExitStack) -> Archive:
    """The export may have been unzipped and zipped again, or put whole into a ZIP."""
    archive = _archive(file, folder)
    if not archive.folders_with(HEADER):
        inner = held.enter_context(TemporaryFile(dir=folder))  # noqa: SIM115
        archive.unpack(_only([name for name in archive.members if name.endswith(SUFFIX)]), inner)
        archive = _archive(inner, folder)
    archive.enter(_only(archive.folders_with(HEADER)))
    with archive.open(HEADER) as header:
        raw = header.read(10_000).removeprefix(BOM_UTF8)
    try:
        version = Header.model_validate_json(raw).zorome_table
    except ValueError:
        raise Refused(_NOT_A_TABLE) from None
    if version > FORMAT_VERSION:
        raise Refused(_NEWER)
    return archive


def copy_assets(archive: Archive, journal: Journal) -> None:
    """Any other file, such as those that a file manager leaves, is passed over."""
    names = {asset_id: name for name in archive.members if (asset_id := assets.id_of(name))}
    claimed = {asset_id: archive.members[name].file_size for asset_id, name in names.items()}
    for shelf in {assets.format_of(asset_id).shelf for asset_id in names}:
        if not shelf.holds(claimed):
            raise shelf.refusal()
    for asset_id, name in names.items():
        known = assets.format_of(asset_id)
        with archive.open(name) as file:
            if claimed[asset_id] > known.file_limit or not known.is_valid(file):
                raise DamagedArchive(name)
            file.seek(0)
            journal.append(Change(pictures={asset_id: Incoming(file, claimed[asset_id])}))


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
        self._batch, self._size = Change(), 0
        self._gauge = sizes.DocumentGauge()

    def add(self, step: Step, size: int) -> None:
        self._batch.entries.append(Entry(step.id, step.kind, step.body, None, step.forward, step.back))
        if (standing := STANDINGS.index(step.standing)) != STANDS:
            self._batch.standings[step.id] = standing
        self._size += size
        if self._size > BATCH:
            self.flush()

    def flush(self) -> None:
        ids = [entry.id for entry in self._batch.entries]
        if len(set(ids)) < len(ids) or any(key in self._journal for key in ids):
            raise DamagedArchive(HISTORY)
        # Stored first, since the document takes the patches' values for its own and then changes them.
        self._journal.append(self._batch)
        for entry in self._batch.entries:
            if self.document and version_of(self.document) < entry.body.version:
                self.document = self._journal.upgrader.document(self.document, entry.body.version)
            _apply_in_place(self.document, entry.forward)
        self._gauge.add(self._size, lambda: self.document)
        self._batch, self._size = Change(), 0


def _replay(archive: Archive, journal: Journal) -> Document:
    replay, longest = _Replay(journal), sizes.STEP_LIMIT + 200  # with the keys around the step
    blank = 0
    with archive.open(HISTORY) as history:
        for number, line in enumerate(iter(partial(history.readline, longest + 1), b""), 1):
            if len(line) > longest:
                raise sizes.over(sizes.ONE_STEP, sizes.STEP_LIMIT)
            if line.isspace() and (blank := blank + 1) < MOST_BLANK_LINES:
                continue
            try:
                step = Step.model_validate(from_json(line.removeprefix(BOM_UTF8)))
                step.check()
            except ValueError:
                raise DamagedArchive(f"{HISTORY}:{number}") from None
            replay.add(step, len(line))
    replay.flush()
    return replay.document


def _build(archive: Archive, path: Path, store: TableStore) -> None:
    with closing(Journal(path, upgrader_of, create=True)) as journal:
        copy_assets(archive, journal)
        document = _replay(archive, journal)
        record = Position.of(journal.upgrader.document(document)).record
        check_record(record)
        links: dict[str, str | None] = {name: store.sources.token() for name in (*record.seated(), INVITATION)}
        journal.append(Change(links=links), partial(dict, document), snapshot=True)
        del document
        check_table(Table(journal, store.sources))


def import_table(store: TableStore, file: IO[bytes] | bytes) -> Table:
    path = store.new_path()
    with store.drafting(path) as draft, ExitStack() as held:
        archive = _open(BytesIO(file) if isinstance(file, bytes) else file, store.folder, held)
        try:
            _build(archive, draft, store)
        except Refused:
            raise
        except _DAMAGE:
            raise DamagedArchive(HISTORY) from None
    return store.open(path.stem)
