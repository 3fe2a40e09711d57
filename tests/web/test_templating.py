import pytest
from jinja2 import DictLoader, UndefinedError
from markupsafe import Markup

from zorome.core.text import Text
from zorome.web import static_files
from zorome.web.render import new_environment

TYPED = """<b a='1' b="2">&"""
ESCAPED = "&lt;b a=&#39;1&#39; b=&#34;2&#34;&gt;&amp;"


def draw(source, lang="en", **values):
    return new_environment(DictLoader({"page": source}), lang).get_template("page").render(values)


@pytest.mark.parametrize("value", [TYPED, Text.same(TYPED), ValueError(TYPED)])
@pytest.mark.parametrize(
    "source",
    [
        "<i>{{ x }}</i>",
        "{% macro m(y) %}<i>{{ y }}</i>{% endmacro %}{% for one in [x] %}{{ m(y=one) }}{% endfor %}",
        "{% macro m() %}<i>{{ caller(x) }}</i>{% endmacro %}{% call(y) m() %}{{ y }}{% endcall %}",
        "{% set block %}<i>{{ x }}</i>{% endset %}{{ block }}",
        "<i>{{ x if x }}{{ x if not x }}{{ 1 if not x else '' if x else 2 }}</i>",
        "{% macro m(y, class=y) %}<i>{{ class }}</i>{% endmacro %}{{ m(0, class=x) if m(x) }}",
        "<i>{{ t('{y}', '{y}を', y=x) }}</i>",
        "{% set d = {'a': {'b': x}} %}<i>{{ d.a.b }}</i>",
    ],
)
def test_whatever_is_printed_is_escaped_exactly_once(source, value):
    assert draw(source, x=value) == f"<i>{ESCAPED}</i>"


def test_a_text_is_printed_in_the_readers_language_and_markup_as_it_is():
    values = {"words": Text("dice", "ダイス"), "rule": Markup("<hr>")}
    assert [draw("{{ words }}{{ rule }}", lang, **values) for lang in ("en", "ja")] == ["dice<hr>", "ダイス<hr>"]


def test_fixed_words_are_escaped_and_translated_too():
    source = "{{ t('<dice>', '<ダイス>') if on else '&' }}"
    assert [draw(source, lang, on=True) for lang in ("en", "ja")] == ["&lt;dice&gt;", "&lt;ダイス&gt;"]
    assert draw(source, on=False) == "&amp;"


@pytest.mark.parametrize(
    "source", ["{{ nothing }}", "{{ nothing.name }}", "{% macro m(y) %}{{ y }}{% endmacro %}{{ m() }}"]
)
def test_a_missing_value_is_an_error(source):
    with pytest.raises(UndefinedError):
        draw(source)


def test_any_change_to_a_script_moves_every_address_and_the_old_ones_are_gone(site, monkeypatch):
    before, files = static_files.static_files(), dict(static_files._read())
    monkeypatch.setattr(static_files, "_read", lambda: {**files, "web/static/js/live.js": b""}.items())
    after = static_files.static_files.__wrapped__()
    assert after.address("web/static/js/table.js") != before.address("web/static/js/table.js")
    assert "immutable" in site.request("GET", before.address("style.css")).headers["cache-control"]
    assert site.request("GET", after.address("style.css")).status_code == 404
    assert site.request("GET", "/").headers["cache-control"] == "no-store"
