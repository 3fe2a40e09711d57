"""A missing translation fails here. Words cannot be written without both halves, so this looks for idle halves."""

import ast
import re
import tomllib
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import zorome

SOURCE = Path(zorome.__file__).parent
JAPANESE = re.compile(r"[ぁ-んァ-ヶ一-龠]")
SAME_IN_BOTH = {"OK", "Kult", "BGM"}


def _in_code(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if (
            isinstance(node, ast.Call)
            and getattr(node.func, "id", "") in ("Text", "t", "Label")
            and len(node.args) == 2
        ) and all(isinstance(arg, ast.Constant) for arg in node.args):
            yield tuple(arg.value for arg in node.args)


def _in_template(path):
    tree = Environment().parse(path.read_text("utf-8"))
    for call in tree.find_all(nodes.Call):
        if getattr(call.node, "name", "") == "t":
            assert len(call.args) == 2
            if all(isinstance(arg, nodes.Const) for arg in call.args):
                yield tuple(arg.value for arg in call.args)


def _in_data(data):
    if isinstance(data, dict) and data.keys() & {"en", "ja"}:
        yield data.get("en", ""), data.get("ja", "")
    elif isinstance(data, dict | list):
        for key, part in data.items() if isinstance(data, dict) else enumerate(data):
            assert not (key in ("name", "about", "title", "words", "label") and isinstance(part, str)), part
            yield from _in_data(part)


READERS = {
    ".py": _in_code,
    ".html": _in_template,
    ".toml": lambda path: _in_data(tomllib.loads(path.read_text("utf-8"))),
}


@pytest.mark.parametrize("suffix", READERS)
def test_every_string_has_its_own_words_in_each_language(suffix):
    pairs = [(path.name, *pair) for path in SOURCE.rglob(f"*{suffix}") for pair in READERS[suffix](path)]
    assert len(pairs) > 300

    def idle(en, ja):
        own_en, own_ja = (re.sub(r"\{.*?\}", "", words) for words in (en, ja))
        untranslated = re.search(r"[A-Za-z]{4}", own_en) and not JAPANESE.search(own_ja) and ja not in SAME_IN_BOTH
        return untranslated or JAPANESE.search(own_en) or bool(en.strip()) != bool(ja.strip())

    assert [pair for pair in pairs if idle(*pair[1:])] == []


def test_no_template_has_words_outside_the_translating_call():
    stray = []
    for path in SOURCE.rglob("*.html"):
        text = "\0".join(
            node.data for node in Environment().parse(path.read_text("utf-8")).find_all(nodes.TemplateData)
        )
        between_tags = re.findall(r">([^<>=]*)<", text)
        stray += [(path.name, words) for words in between_tags if re.search(r"[A-Za-z]{3}|[ぁ-ん一-龠]", words)]
    assert [each for each in stray if "Zorome" not in each[1]] == []
