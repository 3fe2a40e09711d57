"""A character outside a table: in a file, on paper or in a terminal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import JsonValue

from zorome.core.text import Text


@dataclass(frozen=True)
class Section:
    title: Text
    rows: Sequence[tuple[Text, Text]]


@dataclass(frozen=True)
class Summary:
    name: Text
    sections: Sequence[Section]
    facts: Mapping[str, JsonValue]  # what `zorome sheet --json` prints
