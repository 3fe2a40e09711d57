"""Jinja, once for each language, so that a template prints a Text and gets the reader's words."""

import zlib
from collections.abc import Mapping, MutableMapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import segno
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined
from markupsafe import Markup, escape
from pydantic_core import to_json

from zorome import games
from zorome.core.files import FILE_LIMIT
from zorome.core.offers import Offer
from zorome.core.packs import ORIGINS
from zorome.core.text import Lang, Text, signed
from zorome.exchange import table_import
from zorome.table.preparing import pictures
from zorome.web.fragments import Fragments
from zorome.web.layout import layout

TEMPLATES = Path(__file__).with_name("templates")
HUES = 8
_FRAGMENTS = Fragments()
UPLOAD_LIMITS = {"text": FILE_LIMIT, "picture": pictures.UPLOAD_LIMIT, "table": table_import.FILE_LIMIT}


def _game_template(name: str) -> str | None:
    """`fantasy/stage.html` is `templates/stage.html` in that game's folder."""
    game_id, _, rest = name.partition("/")
    path = games.load(game_id).folder / "templates" / rest if game_id in games.PACKAGES else None
    return path.read_text("utf-8") if path and path.is_file() else None


def _send(what: Offer | Mapping[str, Any]) -> Markup:
    """The attribute that makes a button or a form send an offer, or a command given as a dict."""
    order = {"command": what.command, "at": what.at} if isinstance(what, Offer) else {"command": what}
    return Markup(f'data-send="{escape(to_json(order, by_alias=True, serialize_as_any=True).decode())}"')


def _percent(share: float) -> str:
    """Never rounds a possibility to certainty."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{float(share):.0%}"


@lru_cache(maxsize=64)
def _qr(link: str) -> Markup:
    return Markup(segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr"))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja would chain the two, and then copy that slow chain for every drawing."""
        return {**self.globals, **d} if d else self.globals


@cache
def environment(lang: Lang) -> Environment:
    def local(value: Any) -> Any:
        return value(lang) if type(value) is Text else value

    def t(en: str, ja: str, **values: Any) -> str:
        words = ja if lang == "ja" else en
        return words.format_map({key: local(value) for key, value in values.items()}) if values else words

    def with_names(headline: Text, names: Mapping[str, Text]) -> Markup:
        bold = {key: f"<b>{escape(name(lang))}</b>" for key, name in names.items()}
        return Markup(str(escape(headline(lang))).format_map(bold))

    env = _Environment(
        loader=ChoiceLoader([FileSystemLoader(TEMPLATES), FunctionLoader(_game_template)]),
        autoescape=True,
        auto_reload=False,
        finalize=local,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    env.globals.update(lang=lang, t=t, send=_send, ORIGINS=ORIGINS, UPLOAD_LIMITS=UPLOAD_LIMITS)
    env.filters.update(
        layout=layout,
        local=local,
        remembered=_FRAGMENTS.remembered,
        with_names=with_names,
        signed=signed,
        percent=_percent,
        qr=_qr,
        hue=lambda key: zlib.crc32(key.encode()) % HUES,
    )
    env.globals["ui"] = env.get_template("ui.html").module
    return env


def render(lang: Lang, template: str, **values: Any) -> str:
    return environment(lang).get_template(template).render(values)
