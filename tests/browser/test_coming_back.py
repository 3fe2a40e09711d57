"""A phone that opens its seat again."""

import re

from playwright.sync_api import expect

from tests.support.browser import live, tap

FETCHED = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .filter((entry) => entry.transferSize).map((entry) => entry.name)"""


def test_it_asks_for_the_page_and_the_socket_and_nothing_that_it_already_has(server, screens):
    ann = tap(screens.join(screens.gm(server, "fantasy"), "Ann"), "Rina")
    seat, sockets = ann.url, []
    ann.wait_for_load_state("networkidle")
    ann.goto("about:blank")
    ann.on("websocket", lambda socket: sockets.append(socket.url))
    ann.goto(seat)
    live(ann).wait_for_load_state("networkidle")
    fetched = ann.evaluate(FETCHED)
    assert seat in fetched and len(fetched + sockets) <= 4, fetched


def test_a_page_from_before_an_upgrade_loads_itself_again(server, screens):
    gm = screens.gm(server, "fantasy")
    version = gm.locator("html").get_attribute("data-version")
    loaded = gm.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert all(f"/static/{version}/" in name for name in loaded if re.search(r"\.(js|css)$", name))
    gm.evaluate("document.documentElement.dataset.version = 'older'; dispatchEvent(new Event('offline'))")
    expect(gm.locator("html")).to_have_attribute("data-version", version)
    live(gm)
