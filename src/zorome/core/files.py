"""Reading TOML as people save and type it: any letter case, spaces for underscores, display names for ids."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, ValidationError, ValidationInfo, WrapValidator, model_validator
from pydantic.functional_validators import ModelWrapValidatorHandler

from zorome.core.model import Model, one_line
from zorome.core.problems import MOST_PROBLEMS, did_you_mean, explain
from zorome.core.refusal import Refused
from zorome.core.text import SPACE, Text

FILE_LIMIT = 1_000_000
DOTS_LIMIT = 32

M = TypeVar("M", bound=Model)
Names = Mapping[str, Text]


def read_toml(raw: bytes) -> dict[str, Any]:
    if len(raw) > FILE_LIMIT:
        raise Refused(Text("The file is over the limit of 1 MB.", "ファイルが上限の 1 MB を超えています。"))
    try:
        text = raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(
            Text(
                "The file is not UTF-8. Save it again as UTF-8.",
                "ファイルの文字コードが UTF-8 ではありません。UTF-8 で保存し直してください。",
            )
        ) from None
    deep = Text("The file is nested too deeply.", "ファイルの入れ子が深すぎます。")
    # The parser's work grows with the square of a dotted key's length.
    if re.search(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{DOTS_LIMIT}}}""", text, re.ASCII):
        raise Refused(deep)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused(deep) from None
    except ValueError as error:
        broken = Text("The file is not valid TOML: {error}", "TOML として読めません：{error}")
        raise Refused(broken.format(error=one_line(str(error))[:200])) from None


def fold(spelling: str) -> str:
    """The form in which two spellings of one id are equal."""
    return re.sub(r"[\s_\-]+", "_", unicodedata.normalize("NFKC", spelling).strip().casefold())


def _spellings(names: Names) -> dict[str, str]:
    """Each folded spelling's id. An id beats a display name, and a name that two ids share gives ""."""
    found: dict[str, str] = {}
    for key, name in names.items():
        for spelling in {fold(name.en), fold(name.ja)}:
            found[spelling] = "" if spelling in found else key
    return found | {fold(key): key for key in names}


@dataclass
class Reading:
    """What validators share while one file is read. `lists` holds the names in each of a pack's sections."""

    lists: Mapping[str, Names] = field(default_factory=dict)
    nearest: dict[str, str] = field(default_factory=dict)
    _indexes: dict[tuple[str, ...], dict[str, str]] = field(default_factory=dict)
    _guesses: int = 0

    def index(self, sections: tuple[str, ...]) -> dict[str, str]:
        if sections not in self._indexes:
            self._indexes[sections] = _spellings({k: n for s in sections for k, n in self.lists[s].items()})
        return self._indexes[sections]

    def guess(self, spelling: str, known: Iterable[str]) -> str:
        # Guessing is slow, and only so many problems are shown.
        self._guesses += 1
        if self._guesses > MOST_PROBLEMS:
            return ""
        return next(iter(get_close_matches(spelling[:80], list(known), n=1, cutoff=0.4)), "")


def _resolve(value: Any, index: Mapping[str, str], reading: Reading) -> Any:
    if not isinstance(value, str):
        return value
    spelling, shown = fold(value), one_line(value[:40])
    if index.get(spelling):
        return index[spelling]
    if spelling in index:
        shared = Text(
            "“{name}” names more than one thing. Use its id.",
            "「{name}」に当たるものが複数あります。ID で指定してください。",
        )
        raise Refused(shared.format(name=shown))
    unknown = Text("“{name}” is not known.", "「{name}」は見つかりません。").format(name=shown)
    match = reading.guess(spelling, index)
    raise Refused(
        SPACE.join([unknown, did_you_mean(index[match] if match.isascii() and index[match] else match)])
        if match
        else unknown
    )


class OneOf:
    """Marks a str or Literal as one of fixed ids: `Annotated[Row, OneOf(ROW_NAMES)]`. Display names are accepted."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self._index = _spellings(names)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self._read).__get_pydantic_core_schema__(source, handler)

    def _read(self, value: Any, info: ValidationInfo) -> Any:
        return _resolve(value, self._index, info.context or Reading())


class Ref:
    """Marks a str as an id in the pack: `Annotated[str, Ref("weapons", "armour")]`. Display names are accepted.

    It is resolved by `parse` alone. In a command it is taken as it is, and the command's objections look it up.
    """

    def __init__(self, *sections: str) -> None:
        self.sections = sections

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self._read).__get_pydantic_core_schema__(source, handler)

    def _read(self, value: Any, info: ValidationInfo) -> Any:
        reading: Reading | None = info.context
        return _resolve(value, reading.index(self.sections), reading) if reading and reading.lists else value


def _digits(value: Any) -> Any:
    if isinstance(value, bool):
        raise Refused(Text("A number is needed here.", "数値で指定してください。"))
    return unicodedata.normalize("NFKC", value).replace("−", "-") if isinstance(value, str) else value


def _twice() -> Refused:
    return Refused(
        Text("One key is given twice, spelled in two ways.", "同じキーが、違う書き方で2回指定されています。")
    )


def _distinct(value: Any, handler: ModelWrapValidatorHandler[Any]) -> Any:
    read = handler(value)
    if len(read) < len(value):
        raise _twice()
    return read


Number = Annotated[int, BeforeValidator(_digits)]
Decimal = Annotated[float, BeforeValidator(_digits)]
# For a dict whose keys are `OneOf` or `Ref`, so that two spellings of one key cannot overwrite each other.
DISTINCT_KEYS = WrapValidator(_distinct)


class FileModel(Model):
    """A table in a file that people write."""

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any, info: ValidationInfo) -> Any:
        fields = cls.__pydantic_fields__
        if not isinstance(data, dict) or data.keys() <= fields.keys():
            return data
        known = {fold(info.alias or name): info.alias or name for name, info in fields.items()}
        tidy = {known.get(fold(str(key)), str(key)): value for key, value in data.items()}
        if len(tidy) < len(data):
            raise _twice()
        if isinstance(reading := info.context, Reading):
            for key in tidy:
                if key not in known.values():
                    reading.nearest[key] = known.get(reading.guess(fold(str(key)), known), "")
        return tidy


def parse(model: type[M], data: Any, lists: Mapping[str, Names] | None = None) -> M:
    """Validate `data`, or raise `Problems` that names every fault and its place. `lists` is `Pack.lists`."""
    reading = Reading(lists or {})
    try:
        return model.model_validate(data, context=reading)
    except ValidationError as failure:
        raise explain(failure, reading.nearest) from None


def game_of(data: Mapping[str, Any]) -> str:
    """The id in a file's `game` key."""
    for key, value in data.items():
        if fold(key) == "game" and isinstance(value, str):
            return fold(value)
    raise Refused(
        Text(
            'The file does not say which game it is for. Begin it with a line such as game = "…".',
            'どのゲーム用のファイルか分かりません。先頭に game = "…" の行を書いてください。',
        )
    )
