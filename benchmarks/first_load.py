"""What a phone with an empty cache fetches to show a bundled scene with three people on the stage.

uv run python -m benchmarks.first_load
"""

import tempfile
import zlib
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, Screens, find_chromium, live, send, settled, view
from tests.support.parties import READY
from tests.support.server import Server

ADVENTURES = {"fantasy": ("drowned_bell", "village"), "kult": ("night_ferry", "ferry")}


def measure(server: Server, screens: Screens, game_id: str) -> Counter[str]:
    gm, (adventure, backdrop) = screens.gm(server, game_id), ADVENTURES[game_id]
    phone = screens.join(gm, "あき", "ja")
    for page, ready in zip((phone, gm, gm, gm), READY[game_id], strict=False):
        send(page, {"type": "take_ready", "ready": ready})
    send(gm, {"type": "open_adventure", "adventure": adventure})
    send(gm, {"type": "begin_adventure"})
    for name in ("Mina", "Gald", "Tobi"):
        send(gm, {"type": "add_cast", "name": name})
    send(gm, {"type": "edit_scene", "backdrop": backdrop, "present": list(view(gm, "cast"))[-3:]})

    wire, kinds, sizes = phone.context.new_cdp_session(phone), {}, Counter[str]()
    wire.send("Network.enable")
    wire.send("Network.clearBrowserCache")
    wire.on("Network.responseReceived", lambda got: kinds.update({got["requestId"]: got["type"]}))
    wire.on("Network.loadingFinished", lambda got: sizes.update({kinds[got["requestId"]]: got["encodedDataLength"]}))
    address = phone.url
    phone.goto("about:blank")
    phone.heard.clear()
    phone.goto(address)
    settled(live(phone)).wait_for_load_state("networkidle")
    # The browser reports the socket's messages unpacked, so they are deflated again here.
    sizes["Socket"] = len(zlib.compress("".join(phone.heard).encode()))
    return sizes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS))
        for game_id in ADVENTURES:
            sizes = measure(server, screens, game_id)
            parts = ", ".join(f"{kind.lower()} {size / 1000:.0f}" for kind, size in sizes.most_common())
            print(f"{game_id}: {sizes.total() / 1000:.0f} kB with headers ({parts})")


if __name__ == "__main__":
    main()
