"""Treasure and companions, by taps."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, send, tap
from tests.support.parties import GAMES, READY
from tests.support.vault import vault


def shot(page, name):
    page.screenshot(path=f"/tmp/lootshots/{name}.png")


def test_a_hoard_is_shared_out_and_its_treasure_is_worn(server, screens):
    gm = go(screens.gm(server, "fantasy"))
    ann, ben = screens.join(gm, "Ann"), screens.join(gm, "べん", "ja", "small")
    for page, ready in zip((ann, ben), READY["fantasy"], strict=False):
        go(send(page, {"type": "take_ready", "ready": ready}))
    tap(go(gm, "pool"), "Add treasure")
    gm.locator("#drawer [name=gold]").fill("31")
    gm.locator("#drawer [name='items[0]']").select_option("owl_monocle")
    shot(gm, "g1")
    tap(gm, "Hand it out")
    shot(gm, "g2")
    shot(ben, "p1")
    tap(ben, "パーティーの財布と荷物")
    shot(ben, "p2")
    tap(ben, "山分けする", "#drawer")
    expect(ann.locator("#log")).to_contain_text("15 gold 5 silver")
    go(ann, "pool").get_by_label("Gold to put in").fill("2")
    ann.get_by_label("Gold to put in").press("Enter")
    expect(ben.locator("#drawer .coin.gold")).to_contain_text("2")
    shot(ann, "p3")
    tap(ann, "Owl’s monocle Take")
    shot(go(ann), "p4")
    tap(go(ann), "Equip it", "#dock")
    tap(ann, "Perception", "#dock")
    expect(ann.locator("#log .sum").last).to_contain_text("Owl’s monocle")
    shot(ann, "p5")
    go(ann, "sheet").locator(".to-pool").scroll_into_view_if_needed()
    shot(ann, "p6")
    shot(go(gm, "pack/items/ogre_bracelet"), "g3")


@pytest.mark.parametrize("game_id", GAMES)
def test_a_friend_takes_one_companion_over_and_the_other_is_dismissed(server, screens, game_id):
    gm = go(screens.gm(server, game_id))
    send(gm, {"type": "open_adventure", "script": vault(game_id)})
    for ready in READY[game_id][:2]:
        send(gm, {"type": "add_companion", "ready": ready})
    ann = screens.join(gm, "Ann")
    shot(ann, f"c1{game_id}")
    tap(ann, "A companion who is with the party")
    expect(gm.locator("#log")).to_contain_text("Ann takes over")
    go(gm, "sheet").locator("#drawer nav .tab").last.click()
    expect(gm.get_by_role("button", name="Dismiss")).to_be_visible()
    shot(gm, f"g4{game_id}")
    tap(gm, "Dismiss")
    expect(ann.locator("#log")).to_contain_text("separate ways")
