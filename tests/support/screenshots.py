"""Takes the README's screenshots again: `uv run python -m tests.support.screenshots`."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import FLAGS, SIZES, Screens, find_chromium, go, roll, send, settled, tap, view
from tests.support.server import ROOT, Server

IMAGES = ROOT / "docs" / "images"
GAP, BACKDROP = 20, "#d9d3c7"
PARTY = {"Aki": "swordswoman", "ちえ": "mage", "Ben": "scout", "Dai": "priest"}
FOES = [{"foe": "orc", "count": 2}, {"foe": "ogre"}, {"foe": "goblin_archer"}]
TITLE = {"en": "Friday night", "ja": "金曜の夜"}
SCENE = {
    "en": {"title": "The old toll bridge", "words": "Shapes rise from behind the parapet."},
    "ja": {"title": "古い関所の橋", "words": "欄干のかげから、いくつもの影が立ち上がる。"},
}


def shot(page):
    return Image.open(BytesIO(settled(page).screenshot()))


def act(server, gm, *faces):
    """Whoever's turn it is does the first thing that they are offered."""
    server.load_dice(faces)
    send(gm, view(gm, "dock")["prompts"][0]["groups"][0]["offers"][0]["command"])


def fantasy(server, screens, lang):
    """The GM in a fight, someone choosing an adventurer, and the player whose turn it is."""
    gm = go(screens.gm(server, "fantasy", lang))
    send(gm, {"type": "retitle", "title": TITLE[lang]})
    players = [screens.join(gm, name, "en" if name.isascii() else "ja") for name in PARTY]
    choosing = shot(players[1])
    for player, ready in zip(players, PARTY.values(), strict=True):
        send(player, {"type": "take_ready", "ready": ready})
    send(gm, {"type": "edit_scene", **SCENE[lang]})
    send(gm, {"type": "muster", "foes": FOES})
    # Toki, an orc and then Rina.
    server.load_dice([5, 5, 3, 2, 6, 4, 2, 2, 6, 6, 2, 1, 2, 2, 1, 1])
    send(gm, {"type": "next_turn"})
    act(server, gm, 4, 3)
    act(server, gm, 3, 2)
    gm.locator("#forecast .odds").wait_for(timeout=180_000)
    return shot(gm), choosing, shot(players[0])


def kult(server, screens):
    """A player who must defend, and another's sheet."""
    gm = go(screens.gm(server, "kult"))
    mara, ren = screens.join(gm, "Bea"), screens.join(gm, "あき", "ja")
    send(mara, {"type": "take_ready", "ready": "mara"})
    send(ren, {"type": "take_ready", "ready": "ren"})
    tap(tap(gm, "Opponents", "#dock"), "Cultist Add", exact=True)
    roll(server, gm, "Begin the fight", 5, 2, 20, within="#drawer")
    roll(server, gm, "Attack Mara", 5)
    return shot(mara), shot(go(ren, "sheet"))


def side_by_side(phones):
    width, height = SIZES["phone"]
    row = Image.new("RGB", (len(phones) * (width + GAP) + GAP, height + 2 * GAP), BACKDROP)
    for n, phone in enumerate(phones):
        row.paste(phone, (GAP + n * (width + GAP), GAP))
    return row


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        screens = Screens(playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS))
        english, *phones = fantasy(server, screens, "en")
        pictures = {
            "gm-desktop": english,
            "gm-desktop.ja": fantasy(server, screens, "ja")[0],
            "player-phones": side_by_side([*phones, *kult(server, screens)]),
        }
        for name, picture in pictures.items():
            picture.save(IMAGES / f"{name}.png", optimize=True)
