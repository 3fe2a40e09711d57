"""Treasure and companions, by taps."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import go, send, tap
from tests.support.parties import GAMES, READY
from tests.support.vault import vault


def test_a_hoard_is_shared_out_and_its_treasure_is_worn(server, screens):
    gm = go(screens.gm(server, "fantasy"))
    ann, ben = screens.join(gm, "Ann"), screens.join(gm, "べん", "ja", "small")
    for page, ready in zip((ann, ben), READY["fantasy"], strict=False):
        go(send(page, {"type": "take_ready", "ready": ready}))
    tap(go(gm, "pool"), "Add treasure")
    gm.locator("#drawer [name=gold]").fill("31")
    gm.locator("#drawer [name='items[0]']").select_option("owl_monocle")
    tap(gm, "Hand it out")
    tap(ben, "パーティーの財布と荷物")
    tap(ben, "山分けする", "#drawer")
    expect(ann.locator("#log")).to_contain_text("15 gold 5 silver")
    go(ann, "pool").get_by_label("Gold to put in").fill("2")
    ann.get_by_label("Gold to put in").press("Enter")
    expect(ben.locator("#drawer .coin.gold")).to_contain_text("2")
    tap(ann, "Owl’s monocle Take")
    tap(go(ann), "Equip it", "#dock")
    tap(ann, "Perception", "#dock")
    expect(ann.locator("#log .sum").last).to_contain_text("Owl’s monocle")


@pytest.mark.parametrize("game_id", GAMES)
def test_a_friend_takes_one_companion_over_and_the_other_is_dismissed(server, screens, game_id):
    gm = go(screens.gm(server, game_id))
    send(gm, {"type": "open_adventure", "script": vault(game_id)})
    for ready in READY[game_id][:2]:
        send(gm, {"type": "add_companion", "ready": ready})
    ann = screens.join(gm, "Ann")
    tap(ann, "A companion who is with the party")
    expect(gm.locator("#log")).to_contain_text("Ann takes over")
    go(gm, "sheet").locator("#drawer nav .tab").last.click()
    tap(gm, "Dismiss")
    expect(ann.locator("#log")).to_contain_text("separate ways")
