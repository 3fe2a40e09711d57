"""A whole map on paper, for the GM."""

from collections.abc import Mapping
from dataclasses import dataclass

from zorome.core.text import Text
from zorome.features.adventure.script.maps import Map
from zorome.features.map.charting import Size, as_written
from zorome.features.map.drawing import Drawing, draw

Box = tuple[int, int, int, int]


@dataclass(slots=True)
class Printed:
    drawing: Drawing
    box: Box
    picture: tuple[str, Box] | None


def printed(chart: Map, titles: Mapping[str, Text], size: Size | None) -> Printed:
    plan, _, frame = as_written("", chart, titles, size)
    drawing = draw(plan)
    if (box := frame.picture_box) is None:
        return Printed(drawing, drawing.box, None)
    # A place with no outline yet may lie beside the picture.
    left, top = (min(box[n], drawing.box[n]) for n in (0, 1))
    right, bottom = (max(one[n] + one[n + 2] for one in (box, drawing.box)) for n in (0, 1))
    return Printed(drawing, (left, top, right - left, bottom - top), (chart.picture, box))
