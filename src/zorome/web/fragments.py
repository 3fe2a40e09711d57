"""Seats see much the same, and a command changes little of it, so what was drawn lately is kept and used again."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable

from markupsafe import Markup
from msgspec.json import Encoder

MOST_KEPT = 8_000_000  # characters, for all tables together
Macro = Callable[..., Markup]
# Several times quicker than pydantic at dataclasses. It leaves only models, such as commands, to `vars`.
_key = Encoder(enc_hook=vars).encode


class Fragments:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Hashable, bytes], Markup] = OrderedDict()
        self._size = 0

    def remembered(self, macro: Macro) -> Macro:
        """For a small macro that draws nothing but its arguments, which are parts of a view."""

        def draw(*views: object) -> Markup:
            key = (macro, _key(views))
            if (html := self._kept.get(key)) is not None:
                self._kept.move_to_end(key)
                return html
            html = self._kept[key] = macro(*views)
            self._size += len(key[1]) + len(html)
            while self._size > MOST_KEPT:
                (_, view), old = self._kept.popitem(last=False)
                self._size -= len(view) + len(old)
            return html

        return draw


def common(macro: Macro) -> Macro:
    """For a macro that draws what `Look.common` built: the players after the first get the same drawing."""
    latest: deque[tuple[tuple[object, ...], Markup]] = deque(maxlen=2)  # the GM's and the players'

    def draw(*views: object) -> Markup:
        for drawn, html in latest:
            if drawn == views:
                return html
        html = macro(*views)
        latest.appendleft((views, html))
        return html

    return draw
