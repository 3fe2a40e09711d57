"""The base of everything that is validated or stored, and the kinds of text that people type."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from zorome.core.refusal import Refused
from zorome.core.text import Text

NAME_LIMIT = 60
LINE_LIMIT = 200
PROSE_LIMIT = 10_000

# Control characters, and the marks that reverse the direction of whatever follows them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return re.sub(r"\s*[\n\t\u2028\u2029]\s*", " ", printable(text)).strip()


def _filled(text: str) -> str:
    if not text:
        raise Refused(Text("This cannot be left empty.", "空欄にはできません。"))
    return text


def _bilingual(value: Any) -> Any:
    """One string stands for both languages, and so does one language alone."""
    if isinstance(value, str):
        return {"en": value, "ja": value}
    if isinstance(value, dict):
        given = {str(key).strip().lower(): words for key, words in value.items()}
        if given.keys() - {"en", "ja"}:
            raise Refused(Text("The languages are “en” and “ja”.", "言語には「en」か「ja」を指定してください。"))
        en, ja = given.get("en", ""), given.get("ja", "")
        return {"en": en or ja, "ja": ja or en}
    return value


def _within(text: Text, limit: int) -> Text:
    if max(len(text.en), len(text.ja)) > limit:
        raise Refused(Text("Use at most {n} characters.", "{n}文字以内にしてください。").format(n=limit))
    return text


def _name(text: Text) -> Text:
    return _within(Text(_filled(one_line(text.en)), _filled(one_line(text.ja))), NAME_LIMIT)


def _prose(text: Text) -> Text:
    return _within(Text(printable(text.en), printable(text.ja)), PROSE_LIMIT)


Id = Annotated[str, Field(max_length=80)]
Name = Annotated[str, StringConstraints(max_length=NAME_LIMIT), AfterValidator(one_line), AfterValidator(_filled)]
Remark = Annotated[str, StringConstraints(max_length=LINE_LIMIT), AfterValidator(one_line)]
Prose = Annotated[str, StringConstraints(max_length=PROSE_LIMIT), AfterValidator(printable)]

# Given as a string or as {en, ja}. For input only: stored state and events use plain `Text`, which loads faster.
NameText = Annotated[Text, BeforeValidator(_bilingual, json_schema_input_type=Text | str), AfterValidator(_name)]
ProseText = Annotated[Text, BeforeValidator(_bilingual, json_schema_input_type=Text | str), AfterValidator(_prose)]
