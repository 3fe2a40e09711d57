"""What this feature keeps, beside the pack itself."""

from typing import Any

from zorome.core.model import Model
from zorome.core.text import Text
from zorome.core.writing import Collection


class Deleted(Model):
    entry: dict[str, Any]


DELETED = Collection("deleted_entries", Deleted, label=Text("Deleted entry", "削除した項目"))  # by "section/id"
