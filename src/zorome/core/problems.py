"""Pydantic's complaints, in plain words and with their place."""

from collections.abc import Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from zorome.core.model import one_line
from zorome.core.refusal import Problems, Refused
from zorome.core.text import SPACE, Text

MOST_PROBLEMS = 50

_WHOLE = Text("A whole number is needed here.", "整数で指定してください。")
_TABLE = Text("A table of keys and values is needed here.", "「キー = 値」の表で指定してください。")
_LIST = Text("A list is needed here, like [“a”, “b”].", '["a", "b"] のようなリストで指定してください。')
_SWITCH = Text("This must be true or false.", "true か false で指定してください。")
_NUMBER = Text("A number is needed here.", "数値で指定してください。")
_COMPLAINTS = {
    "missing": Text("This is missing.", "指定がありません。"),
    "extra_forbidden": Text("There is no such key.", "このようなキーはありません。"),
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "int_from_float": _WHOLE,
    "float_type": _NUMBER,
    "float_parsing": _NUMBER,
    "bool_type": _SWITCH,
    "bool_parsing": _SWITCH,
    "string_type": Text("Text in quotes is needed here.", "引用符で囲んだ文字列で指定してください。"),
    "list_type": _LIST,
    "tuple_type": _LIST,
    "dict_type": _TABLE,
    "model_type": _TABLE,
    "model_attributes_type": _TABLE,
    "greater_than_equal": Text("This must be {ge} or more.", "{ge}以上にしてください。"),
    "less_than_equal": Text("This must be {le} or less.", "{le}以下にしてください。"),
    "string_too_long": Text("Use at most {max_length} characters.", "{max_length}文字以内にしてください。"),
    "too_long": Text("At most {max_length} are allowed.", "{max_length}個までにしてください。"),
    "too_short": Text("Choose at least {min_length}.", "{min_length}個以上指定してください。"),
    "literal_error": Text("This must be {expected}.", "次のいずれかにしてください：{expected}"),
    "union_tag_invalid": Text("There is no such type as “{tag:.40}”.", "「{tag:.40}」という種類はありません。"),
    "union_tag_not_found": Text("The type is missing.", "種類（type）の指定がありません。"),
    "json_invalid": Text("This is not valid JSON.", "JSON として読めません。"),
}
_UNFIT = Text("This value cannot be used here.", "この値はここでは使えません。")


def did_you_mean(match: str) -> Text:
    return Text("Did you mean “{match}”?", "「{match}」の間違いではありませんか？").format(match=match)


def at(place: str | Text, problem: Text) -> Text:
    return Text("{place}: {problem}", "{place}：{problem}").format(place=place, problem=problem) if place else problem


def _place(error: ErrorDetails, skip: int, labels: Mapping[str, Text] | None) -> str | Text:
    # People count from one.
    path = [
        step + 1 if isinstance(step, int) else one_line(step[:40]) for step in error["loc"][skip:] if step != "[key]"
    ]
    if labels is not None:
        nth = Text("no. {n}", "{n}番目")
        steps = (nth.format(n=step) if isinstance(step, int) else labels.get(step, step) for step in path)
        return Text.same(" › ").join(steps)
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")


def _complaint(error: ErrorDetails, nearest: Mapping[str, str]) -> Text:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), Refused):
        return cause.reason
    complaint = _COMPLAINTS.get(error["type"], _UNFIT).format(**context)
    if error["type"] == "extra_forbidden" and (match := nearest.get(str(error["loc"][-1]))):
        return SPACE.join([complaint, did_you_mean(match)])
    return complaint


def explain(
    failure: ValidationError,
    nearest: Mapping[str, str] | None = None,
    skip: int = 0,
    labels: Mapping[str, Text] | None = None,
) -> Problems:
    return explain_errors(failure.errors(include_url=False, include_input=False), nearest, skip, labels)


def explain_errors(
    errors: Sequence[ErrorDetails],
    nearest: Mapping[str, str] | None = None,
    skip: int = 0,
    labels: Mapping[str, Text] | None = None,
) -> Problems:
    """`nearest` gives, for an unknown key, the known one that it most resembles. `skip` shortens the places.

    With `labels`, a place is told in a form's words rather than a file's keys.
    """
    problems = [at(_place(error, skip, labels), _complaint(error, nearest or {})) for error in errors[:MOST_PROBLEMS]]
    if len(errors) > MOST_PROBLEMS:
        problems.append(Text("…and {n} more.", "…ほか{n}件。").format(n=len(errors) - MOST_PROBLEMS))
    return Problems(problems)
