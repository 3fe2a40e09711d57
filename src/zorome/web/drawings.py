"""A panel is drawn in keyed parts, so that what has not changed is neither drawn nor sent again.

Nothing is kept here but what screens are showing: each screen holds its own drawings, and gives them up when it closes.
"""

from collections.abc import Callable, Hashable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from urllib.parse import quote

from jinja2.runtime import Macro
from markupsafe import Markup


@dataclass(slots=True)
class Drawing:
    views: tuple[object, ...]
    html: str  # with `<!--NAME-->` in the place of each part
    parts: Mapping[str, "Drawing"]  # by name, at any depth


NOTHING = Drawing((), "", {})


class Drawings:
    """What has been drawn for one change, so that screens with equal views share the work."""

    def __init__(self) -> None:
        self._drawn: dict[Hashable, list[Drawing]] = {}

    def draw(
        self,
        kind: Hashable,
        views: tuple[object, ...],
        render: Callable[..., str],
        shown: Drawing = NOTHING,
        shown_parts: Mapping[str, Drawing] = NOTHING.parts,
    ) -> Drawing:
        """`render(*views)`, unless another screen has just had the same, or this one is showing it."""
        alike = self._drawn.setdefault(kind, [])
        for other in alike:
            if other.views == views:
                return other
        if shown.views == views:
            drawing = Drawing(views, shown.html, shown.parts)
        else:
            parts: dict[str, Drawing] = {}
            outer = _under_way.set((self, shown_parts, parts))
            try:
                drawing = Drawing(views, str(render(*views)), parts)
            finally:
                _under_way.reset(outer)
        alike.append(drawing)
        return drawing


# An imported macro cannot see the template's context, so the drawing that a part belongs to is found here.
_under_way: ContextVar[tuple[Drawings, Mapping[str, Drawing], dict[str, Drawing]] | None] = ContextVar(
    "drawing", default=None
)


def keyed(macro: Macro, key: object, *views: object) -> Markup:
    """For templates: `macro(*views)`, as a part of its own. The macro may draw nothing but its arguments.

    `key` tells it from the same macro's other parts in the panel. It is sent, so it must be no secret.
    """
    under_way = _under_way.get()
    if under_way is None:
        return Markup(macro(*views))
    drawings, shown, parts = under_way
    name = f"{macro.name}/{quote(str(key))}"
    drawing = drawings.draw((macro, name), views, macro, shown.get(name, NOTHING), shown)
    for each, one in ((name, drawing), *drawing.parts.items()):
        if parts.setdefault(each, one) is not one:
            raise ValueError(f"Two parts are named {each}.")
    return Markup(f"<!--{name}-->")


def changed_parts(old: Drawing, new: Drawing) -> dict[str, str]:
    if old.parts is new.parts:
        return {}
    return {
        name: one.html for name, one in new.parts.items() if name not in old.parts or old.parts[name].html != one.html
    }
