"""A panel is drawn in keyed parts, so that what has not changed is neither drawn nor sent again.

Nothing is kept here but what screens are showing: each screen holds its own drawings, and gives them up when it closes.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass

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
        self._drawn: defaultdict[Hashable, list[Drawing]] = defaultdict(list)

    def draw(
        self,
        kind: Hashable,
        views: tuple[object, ...],
        render: Callable[..., str],
        shown_parts: Mapping[str, Drawing] = NOTHING.parts,
    ) -> Drawing:
        """`render(*views)`, unless that kind of thing has just been drawn from equal views."""
        drawn = self._drawn[kind]
        for other in drawn:
            if other.views == views:
                return other
        parts: dict[str, Drawing] = {}
        outer = _under_way.set((self, shown_parts, parts))
        try:
            drawn.append(Drawing(views, render(*views), parts))
        finally:
            _under_way.reset(outer)
        return drawn[-1]


# An imported macro cannot see the template's context, so the drawing that a part belongs to is found here.
_under_way: ContextVar[tuple[Drawings, Mapping[str, Drawing], dict[str, Drawing]] | None] = ContextVar(
    "drawing", default=None
)


def _add(parts: dict[str, Drawing], more: Iterable[tuple[str, Drawing]]) -> None:
    for name, one in more:
        first = parts.setdefault(name, one)
        if first is not one and first.html != one.html:
            raise ValueError(f"Two parts are named {name}.")


def keyed(macro: Macro, key: object, *views: object) -> str:
    """For templates: `macro(*views)`, as a part of its own. The macro may draw nothing but its arguments.

    `key` tells it from the same macro's other parts in the panel. It is sent, so it must be no secret.
    """
    under_way = _under_way.get()
    if under_way is None:
        return macro(*views)
    drawings, shown, parts = under_way
    name = f"{macro.name}/{key}".replace(">", "%3E")  # nothing else can end a comment
    drawing = shown.get(name, NOTHING)
    if drawing is NOTHING or drawing.views != views:
        drawing = drawings.draw(macro, views, macro, shown)
    _add(parts, ((name, drawing), *drawing.parts.items()))
    return Markup(f"<!--{name}-->")


def once(macro: Macro, *views: object) -> str:
    """For templates: `macro(*views)` in place, drawn once for all who show the same, such as a bar of odds."""
    under_way = _under_way.get()
    if under_way is None:
        return macro(*views)
    drawings, shown, parts = under_way
    drawing = drawings.draw(macro, views, macro, shown)
    _add(parts, drawing.parts.items())
    return drawing.html


def changed_parts(old: Drawing, new: Drawing) -> dict[str, str]:
    had = old.parts
    return {name: str(one.html) for name, one in new.parts.items() if name not in had or had[name].html != one.html}
