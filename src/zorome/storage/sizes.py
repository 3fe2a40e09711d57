"""How large a table may grow. Play and imports are held to the same limits, so whatever was stored imports."""

from collections.abc import Callable

from pydantic_core import to_json

from zorome.core.refusal import Refused
from zorome.core.text import Text
from zorome.storage.patches import Document

TABLE_LIMIT = 2_000_000_000  # its file
EXPORT_LIMIT = TABLE_LIMIT * 5 // 4  # packed or unpacked: a line of an export is a little longer than its row
STEP_LIMIT = 16_000_000
DOCUMENT_LIMIT = 48_000_000
ONE_STEP = Text("One step of the history", "履歴の1ステップ")


def over(what: Text, limit: int) -> Refused:
    words = Text("{what} is over the limit of {size} MB.", "{what}が上限の {size} MB を超えています。")
    return Refused(words.format(what=what, size=f"{limit // 1_000_000:,}"))


class DocumentGauge:
    """A document grows by no more than its patches, so it seldom needs measuring."""

    def __init__(self) -> None:
        self._at_most = DOCUMENT_LIMIT

    def add(self, patched: int, document: Callable[[], Document]) -> None:
        self._at_most += patched
        if self._at_most > DOCUMENT_LIMIT:
            if (size := len(to_json(document()))) > DOCUMENT_LIMIT:
                raise over(Text("What the table holds", "卓のデータ"), DOCUMENT_LIMIT)
            self._at_most = size
