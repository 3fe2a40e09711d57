"""Real browsers, each with its own cookies, size and language."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import expect

SIZES = {"small": (360, 640), "phone": (390, 844), "tablet": (820, 1180), "desktop": (1440, 900)}
UNUSED_FEATURES = (
    # Each window would draw its own address bar and toolbar as web pages, which costs more than ours do.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,"
    # Chromium heeds only the last such list, so these repeat Playwright's.
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "OptimizationHints,NetworkTimeServiceQuerying,Translate"
)
FLAGS = [
    f"--disable-features={UNUSED_FEATURES}",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE = 40_000
# The page takes two quick taps for one. So that no test waits, it is told that they are `tapsApart` ms apart.
TAP_CLOCK = """window.tapsApart = 1000;
addEventListener("click", (event) => {
  const time = (sessionStorage.tapClock = Number(sessionStorage.tapClock ?? 0) + window.tapsApart);
  Object.defineProperty(event, "timeStamp", { value: time - performance.timeOrigin });
}, true)"""
expect.set_options(timeout=PATIENCE)


def find_chromium(playwright):
    named = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    found = [*filter(None, map(shutil.which, named)), playwright.chromium.executable_path]
    return next((path for path in found if Path(path).is_file()), None)


def module(name):
    """An expression that imports one of the page's own modules."""
    return f"import(`/static/${{document.documentElement.dataset.version}}/web/static/js/{name}.js`)"


def live(page):
    """Wait until the table is on the screen."""
    page.locator("body[data-live]").wait_for()
    return page


def settled(page):
    """Wait until what was tapped has been answered, and the answer drawn."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.evaluate(f"{module('live')}.then((live) => live.caughtUp())")
    return page


def tap(page, name, within="body", exact=False):
    """Tap the first visible button or link that has these words."""
    place = page.locator(within)
    place.get_by_role("button", name=name, exact=exact).or_(
        place.get_by_role("link", name=name, exact=exact)
    ).first.click()
    return settled(page)


def go(page, drawer=""):
    """Open "panel" or "panel/argument" in the drawer, or with none go back to the table."""
    page.evaluate(
        """(drawer) => new Promise((done) => {
          if (location.hash.slice(1) === drawer) return done();
          addEventListener("hashchange", () => done(), { once: true });
          location.hash = drawer;
        })""",
        drawer,
    )
    return settled(page)


def send(page, command, **how):
    """Send a command from a page without tapping, to set a scene quickly."""
    done = page.evaluate(
        f"(order) => {module('commands')}.then((commands) => commands.send(order))",
        {"command": command, **how},
    )
    assert done, page.locator("#toasts").inner_text()
    return settled(page)


def roll(server, page, name, *faces, within="#dock"):
    """Tap a button, with these as the next dice."""
    server.load_dice(faces)
    return tap(page, name, within)


def view(page, panel, arg=""):
    return page.request.get(f"{page.url.partition('#')[0]}views/{panel}", params={"arg": arg}).json()


class Screens:
    """A script error or a breach of the content security policy, on any page, fails the test."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    def open(self, url, lang="en", size="phone", script=None):
        """`script` runs before the page's own. `page.heard` collects what the socket pushes."""
        width, height = SIZES[size]
        context = self._browser.new_context(
            viewport={"width": width, "height": height}, locale=lang, has_touch=width < 1000, reduced_motion="reduce"
        )
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(TAP_CLOCK)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.heard = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: page.heard.append(frame)))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and self.errors.append(said.text))
        page.goto(url)
        return page

    def gm(self, server, game_id, lang="en", size="desktop", **how):
        """Open a table. `page.invitation` is its link, and the invitation is still open in the drawer."""
        page = self.open(server.url, lang, size, **how)
        page.locator(f"form[action='/tables']:has([name=game][value={game_id}]) button").click()
        page.invitation = live(page).locator("#drawer .copy input").first.input_value()
        return page

    def join(self, gm, name, lang="en", size="phone", **how):
        page = self.open(gm.invitation, lang, size, **how)
        page.locator("[name=name]").fill(name)
        page.locator("[name=name]").press("Enter")
        return live(page)

    def close(self):
        for context in self._contexts:
            context.close()
