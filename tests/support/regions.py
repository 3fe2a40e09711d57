"""A screen's regions, put together from the socket's messages as static/js/parts.js does it."""

import re

PLACE = re.compile(r"<!--([^>]*)-->")


class Regions(dict):
    """The whole HTML that is now in each region."""

    def __init__(self):
        self._outlines, self._parts = {}, {}

    def receive(self, message):
        panels, parts = message.get("panels", {}), message.get("parts", {})
        self._outlines |= panels
        for region in panels | parts:
            known, used = self._parts.get(region, {}) | parts.get(region, {}), {}
            self[region] = _filled(self._outlines[region], known, used)
            self._parts[region] = used


def _filled(html, known, used):
    return PLACE.sub(lambda place: _filled(used.setdefault(place[1], known[place[1]]), known, used), html)
