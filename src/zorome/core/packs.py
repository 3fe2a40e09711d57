"""A game's numbers and lists as data. Each table keeps its own copy."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field

from zorome.core.files import Decimal, FileModel, Names, OneOf
from zorome.core.lines import Origin as Origin
from zorome.core.model import NameText, ProseText, one_line
from zorome.core.refusal import Refused
from zorome.core.text import BLANK, Text

ORIGINS: dict[str, Text] = {
    "T": Text("From the text", "原文どおり"),
    "R": Text("From fans’ notes", "ファン資料より"),
    "H": Text("House rule", "ハウスルール"),
}


@dataclass(frozen=True)
class Label:
    """What a pack's section or an entry's field is called on the screen that edits it."""

    en: str
    ja: str


MAY_DANGLE = "may dangle"  # marks an id in a game's state that is read only while the pack still has its entry

Strength = Annotated[
    Decimal,
    Field(ge=0, le=99),
    Label("Strength, in characters (0: not measured)", "強さ（キャラクター何人分か。0は未測定）"),
]


def strength_words(strength: float) -> Text:
    return Text("threat {n:g} × one hero", "強さ{n:g}人分").format(n=strength) if strength else BLANK


class Entry(FileModel):
    model_config = ConfigDict(frozen=True)

    name: Annotated[NameText, Label("Name", "名前")]
    about: Annotated[ProseText, Label("Description", "説明")] = BLANK
    origin: Annotated[Origin, OneOf(ORIGINS), Label("Source", "出典")] = "H"
    # Play uses it as any other, but no shop or list offers it to a player.
    unlisted: Annotated[bool, Label("Kept out of players’ lists", "プレイヤーのリストに出さない")] = Field(
        False, exclude_if=lambda unlisted: not unlisted
    )

    def in_editor(self) -> dict[str, Any]:
        """Its fields as the rules take them, where one follows from another."""
        return self.model_dump(mode="json")


class Pack(FileModel):
    """Each field is a section: `Annotated[dict[str, SomeEntry], Label(...)]`.

    A pack is never changed in place, since tables share it; and no entry is removed while play uses its id.
    """

    model_config = ConfigDict(frozen=True)

    @cached_property
    def lists(self) -> dict[str, Names]:
        """The names in each section, by id."""
        sections = {section: getattr(self, section) for section in type(self).model_fields}
        return {section: {key: entry.name for key, entry in entries.items()} for section, entries in sections.items()}


E = TypeVar("E", bound=Entry)


def look_up(section: Mapping[str, E], key: str) -> E:
    if key not in section:
        raise Refused(
            Text("“{name}” is not known at this table.", "「{name}」はこの卓にはありません。").format(
                name=one_line(key)
            )
        )
    return section[key]


def on_offer(section: Mapping[str, E]) -> dict[str, E]:
    """What a player may choose from."""
    return {key: entry for key, entry in section.items() if not entry.unlisted}
