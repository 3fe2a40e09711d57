"""Every panel at the narrowest width, with long names and eight players."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import go, send, view
from tests.support.parties import FOE, READY
from zorome import games
from zorome.web.panels import FRAME
from zorome.web.shared_panels import SHARED

LONG = {"en": "Maximiliana Featherstonehaugh-Cholmondeley", "ja": "寿限無寿限無五劫の擦り切れ海砂利水魚の水行末"}
# Sifted in the page, since carrying the whole report out takes longer than making it.
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"], selectors: false })).violations
  .filter((one) => ["serious", "critical"].includes(one.impact))
  .map((one) => [one.id, one.nodes[0].html.slice(0, 160)])"""
SPILLS = """() => [document.documentElement, ...document.querySelectorAll("#felt, #dock, #drawer, #scroll, #bar")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.id || "page")"""


def faults(page, place):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return [(place, fault) for fault in (*page.evaluate(SERIOUS), *page.evaluate(SPILLS))]


@pytest.mark.parametrize(("game_id", "lang"), [("fantasy", "en"), ("kult", "ja")])
def test_nothing_spills_and_axe_finds_nothing_serious(server, screens, game_id, lang):
    found = faults(screens.open(server.url, lang, "small"), "home")
    gm = screens.gm(server, game_id, lang, "small")
    found += faults(screens.open(gm.invitation, lang, "small"), "join")
    player = screens.join(gm, LONG[lang], lang, "small")
    for number in range(7):
        gm.request.post(gm.invitation, form={"name": f"{LONG[lang]}{number}"})
    found += faults(player, "newcomer")
    for page, ready in zip((player, gm, gm, gm), READY[game_id], strict=False):
        send(page, {"type": "take_ready", "ready": ready})
    who = view(player, "sheet")["tools"]["figure"][0]
    send(gm, {"type": "name_fighter" if game_id == "fantasy" else "adjust", "who": who, "name": LONG[lang]})
    send(gm, {"type": "retitle", "title": LONG[lang]})
    send(gm, {"type": "open_adventure", "adventure": {"fantasy": "drowned_bell", "kult": "night_ferry"}[game_id]})
    send(gm, {"type": "begin_adventure"})
    found += faults(go(gm), "script")
    foes = {"foes": [{"foe": FOE[game_id], "count": 3, "name": LONG[lang]}]}
    send(gm, {"type": "muster", **foes} if game_id == "fantasy" else {"type": "add_foes", "start": True, **foes})
    if game_id == "fantasy":
        send(gm, {"type": "next_turn"})
    send(gm, {"type": "give_turn", "who": who})
    found += faults(go(player), "a turn")
    player.locator("#dock .offer").first.click()
    found += faults(go(player, "log"), "log")

    entry = gm.request.get(f"{gm.url.partition('#')[0]}log").json()[-1]["id"]
    about_someone = ("sheet", "modifier", "shop", "give", "level", "check", "edit", "deed", "harm", "adjust", "past")
    args = dict.fromkeys((*about_someone, "grow", "balance"), who) | {
        "amend": entry,
        "tuning": "hard",
        "pack": "foes/+",
        "builder": "skills",
    }
    for name in dict.fromkeys([*SHARED, *games.load(game_id).panels]).keys() - set(FRAME):
        found += faults(go(gm, f"{name}/{args.get(name, '')}"), name)
    for width in (820, 1440):
        gm.set_viewport_size({"width": width, "height": 900})
        found += faults(go(gm), width)
    assert found == []
