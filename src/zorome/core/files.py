"""Reading TOML as people save and type it: any letter case, spaces for underscores, display names for ids."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import (
    BeforeValidator,
    SerializerFunctionWrapHandler,
    ValidationError,
    ValidationInfo,
    WrapValidator,
    model_serializer,
    model_validator,
)
from pydantic.functional_validators import ModelWrapValidatorHandler

from zorome.core.model import Model, one_line
from zorome.core.problems import MOST_PROBLEMS, did_you_mean, explain
from zorome.core.refusal import Refused
from zorome.core.text import NEWLINE, SPACE, Text

Data = Mapping[str, Any]  # a file's contents, not yet parsed
FILE_LIMIT = 1_000_000
DOTS_LIMIT = 32

M = TypeVar("M", bound=Model)
Names = Mapping[str, Text]

_NOT_UTF8 = Text(
    "The file is not UTF-8 text. Is it the right one? Save it again as UTF-8 if so.",
    "UTF-8 のテキストファイルではありません。ファイルが合っていれば、UTF-8 で保存し直してください。",
)
# The usual slips, by what the faulty line looks like.
_SLIPS = {
    r"=\s*[“”‘’＂「]": Text('Use straight quotes: "like this".', '引用符は半角の " を使ってください。'),
    r"^[^\"'#]*[\u00a0\u3000＝［］｛｝，０-９]": Text(
        "Outside quotes, use plain half-width spaces, signs and digits.",
        "引用符の外では、空白・記号・数字を半角にしてください。",
    ),
    r"^[^\"'#=]*?(?:\w \w|[^\x00-\x7f])": Text(
        'A key with spaces or Japanese in it needs quotes: "like this" = 1.',
        '空白や日本語を含むキーは、"剣術" = 1 のように引用符で囲んでください。',
    ),
    r"=\s*(?:True|False|TRUE|FALSE)\b": Text(
        "Write true and false in lower case.", "true と false は小文字で書いてください。"
    ),
    r"=\s*\[?\s*(?!true|false)[^\W\d]": Text(
        'Text needs quotes: "like this".', '文字列は "リナ" のように引用符で囲んでください。'
    ),
}


def _not_toml(text: str, error: str) -> Refused:
    broken = Text("The file is not valid TOML: {error}", "TOML として読めません：{error}")
    words = [broken.format(error=one_line(error)[:200])]
    if place := re.search(r"\(at line (\d+), column \d+\)$", error):
        line = text.split("\n")[int(place[1]) - 1][:120]
        words.append(Text("Line {n}: {line}", "{n}行目：{line}").format(n=place[1], line=one_line(line)))
        words += [advice for slip, advice in _SLIPS.items() if re.search(slip, line)][:1]
    return Refused(NEWLINE.join(words))


def read_text(raw: bytes) -> str:
    if len(raw) > FILE_LIMIT:
        raise Refused(Text("The file is over the limit of 1 MB.", "ファイルが上限の 1 MB を超えています。"))
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused(_NOT_UTF8) from None


def read_toml(raw: bytes) -> dict[str, Any]:
    text = read_text(raw)
    deep = Text("The file is nested too deeply.", "ファイルの入れ子が深すぎます。")
    # The parser's work grows with the square of a dotted key's length.
    if re.search(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{DOTS_LIMIT}}}""", text, re.ASCII):
        raise Refused(deep)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused(deep) from None
    except ValueError as error:
        raise _not_toml(text, str(error)) from None


def fold(spelling: str) -> str:
    """The form in which two spellings of one id are equal."""
    return re.sub(r"[\s_\-]+", "_", unicodedata.normalize("NFKC", spelling).strip().casefold())


def spellings(names: Names) -> dict[str, str]:
    """Each folded spelling's id. An id beats a display name, and a name that two ids share gives "".

    An entry keeps its name when a namesake joins under its id and a number.
    """
    found: dict[str, str] = {}
    for key, name in names.items():
        for spelling in {fold(name.en), fold(name.ja)}:
            if spelling not in found:
                found[spelling] = key
            elif found[spelling] != re.sub(r"_\d+$", "", key):
                found[spelling] = ""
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
            self._indexes[sections] = spellings({k: n for s in sections for k, n in self.lists[s].items()})
        return self._indexes[sections]

    def guess(self, spelling: str, known: Iterable[str]) -> str:
        # Guessing is slow, and only so many problems are shown.
        self._guesses += 1
        if self._guesses > MOST_PROBLEMS:
            return ""
        return next(iter(get_close_matches(spelling[:80], list(known), n=1, cutoff=0.4)), "")


def resolve(value: Any, index: Mapping[str, str], reading: Reading) -> Any:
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
        self._index = spellings(names)
        self._blank = spellings({"": names[""]}) if "" in names else {}  # the ways to say "none of them"

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return BeforeValidator(self._read).__get_pydantic_core_schema__(source, handler)

    def _read(self, value: Any, info: ValidationInfo) -> Any:
        if self._blank and isinstance(value, str) and fold(value) in self._blank:
            return ""
        return resolve(value, self._index, info.context or Reading())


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
        return resolve(value, reading.index(self.sections), reading) if reading and reading.lists else value


def _digits(value: Any) -> Any:
    if isinstance(value, bool):
        raise Refused(Text("A number is needed here.", "数値で指定してください。"))
    return unicodedata.normalize("NFKC", value).replace("−", "-") if isinstance(value, str) else value


def twice() -> Refused:
    return Refused(
        Text("One key is given twice, spelled in two ways.", "同じキーが、違う書き方で2回指定されています。")
    )


def _distinct(value: Any, handler: ModelWrapValidatorHandler[Any]) -> Any:
    read = handler(value)
    if len(read) < len(value):
        raise twice()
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
            raise twice()
        if isinstance(reading := info.context, Reading):
            for key in tidy:
                if key not in known.values():
                    reading.nearest[key] = known.get(reading.guess(fold(str(key)), known), "")
        return tidy


class Overriding(FileModel):
    """One whose keys override those of a pack's entry."""

    @model_serializer(mode="wrap")
    def _as_written(self, handler: SerializerFunctionWrapHandler) -> dict[str, Any]:
        # A default written out would override the entry when it is read back.
        return {key: value for key, value in handler(self).items() if key in self.model_fields_set}


def parse(model: type[M], data: Any, lists: Mapping[str, Names] | None = None, labels: Names | None = None) -> M:
    """Validate `data`, or raise `Problems` that names every fault and its place. `lists` is `Pack.lists`."""
    reading = Reading(lists or {})
    try:
        return model.model_validate(data, context=reading)
    except ValidationError as failure:
        raise explain(failure, reading.nearest, labels=labels) from None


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
