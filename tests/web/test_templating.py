import pytest
from jinja2 import DictLoader, UndefinedError
from markupsafe import Markup

from tests.support.parties import GAMES
from zorome import games
from zorome.core.text import Text
from zorome.web.render import hue
from zorome.web.templating import Templates

TYPED = """<b a='1' b="2">&"""
ESCAPED = "&lt;b a=&#x27;1&#x27; b=&quot;2&quot;&gt;&amp;"


def draw(source, lang="en", **values):
    return Templates(DictLoader({"page": source}), lang).get_template("page").render(values)


@pytest.mark.parametrize("value", [TYPED, Text.same(TYPED), ValueError(TYPED)])
@pytest.mark.parametrize(
    "source",
    [
        "<i>{{ x }}</i>",
        "{% macro m(y) %}<i>{{ y }}</i>{% endmacro %}{% for one in [x] %}{{ m(y=one) }}{% endfor %}",
        "{% macro m() %}<i>{{ caller(x) }}</i>{% endmacro %}{% call(y) m() %}{{ y }}{% endcall %}",
        "{% set block %}<i>{{ x }}</i>{% endset %}{{ block }}",
    ],
)
def test_whatever_is_printed_is_escaped_exactly_once(source, value):
    assert draw(source, x=value) == f"<i>{ESCAPED}</i>"


def test_a_text_is_printed_in_the_readers_language_and_markup_as_it_is():
    values = {"words": Text("dice", "ダイス"), "rule": Markup("<hr>")}
    assert [draw("{{ words }}{{ rule }}", lang, **values) for lang in ("en", "ja")] == ["dice<hr>", "ダイス<hr>"]


@pytest.mark.parametrize("game_id", GAMES)
def test_the_ready_characters_differ_in_colour(game_id):
    names = games.part(game_id, "guide").GUIDE.ready(games.load(game_id).default_pack).values()
    assert len({hue(name) for name in names}) == len(names) > 4


def test_a_missing_value_is_an_error():
    with pytest.raises(UndefinedError):
        draw("{{ nothing }}")
