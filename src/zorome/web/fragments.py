"""A command changes little of a screen, so the pieces that were drawn lately are kept and used again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from markupsafe import Markup
from pydantic_core import to_json

MOST_KEPT = 12_000_000  # characters, for all tables together


class Fragments:
    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Hashable, bytes], Markup] = OrderedDict()
        self._size = 0

    def remembered(self, macro: Callable[..., Markup]) -> Callable[..., Markup]:
        """For a macro that draws nothing but its arguments, which are parts of a view."""

        def draw(*views: object) -> Markup:
            key = (macro, to_json(views, serialize_as_any=True, fallback=float))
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
